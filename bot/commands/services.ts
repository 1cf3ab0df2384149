import type { FixIt } from '../discord/fix-it.js';
import type { Rest } from '../discord/rest.js';
import type { FunctionsClient } from '../functions-client.js';
import type { JobsFor } from '../games/game.js';
import type { Logger } from '../log.js';
import type { Members } from '../members/members.js';
import type { SignUps } from '../members/tournaments/sign-ups.js';
import type { GameLibrary } from '../playback/library.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { PlayIt } from './play-it.js';
import type { Quotas } from './quotas.js';
import type { UploadTurns } from './uploads.js';

/** What commands work with. */
export interface Services {
  rest: Rest;
  functions: FunctionsClient;
  games: GameLibrary;
  playbacks: Playbacks;
  quotas: Quotas;
  jobsFor: JobsFor;
  uploadTurns: UploadTurns;
  fixIt: FixIt;
  playIt: PlayIt;
  members: Members;
  signUps: SignUps;
  contact?: string;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
  log: Logger;
}
