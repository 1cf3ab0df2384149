import type { FunctionsClient } from '../functions-client.js';
import type { JobsFor } from '../games/game.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { BoardTools } from './board.js';
import type { Launcher } from './launcher.js';
import type { Members } from './members.js';

/** What every part of the members' games works with. */
export interface Club extends BoardTools {
  members: Members;
  launcher: Launcher;
  playbacks: Playbacks;
  functions: FunctionsClient;
  jobsFor: JobsFor;
  botId: () => string;
  newSeed: () => string;
}
