import type { JobsFor } from '../games/game.js';
import type { FunctionsClient } from '../games/results/functions-client.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { Launcher } from './launcher.js';
import type { Members } from './members.js';
import type { StoredMessageDeps } from './stored-messages.js';

/** What every part of the members' games works with. */
export interface MemberServices extends StoredMessageDeps {
  members: Members;
  launcher: Launcher;
  playbacks: Playbacks;
  functions: FunctionsClient;
  jobsFor: JobsFor;
  botId: () => string;
  newSeed: () => string;
}
