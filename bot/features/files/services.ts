import type { FixIt } from '../../discord/fix-it.js';
import type { Rest } from '../../discord/rest.js';
import type { JobsFor } from '../../games/game.js';
import type { FunctionsClient } from '../../games/results/functions-client.js';
import type { GameCache } from '../../games/results/game-cache.js';
import type { Logger } from '../../log.js';
import type { Members } from '../../members/members.js';
import type { Quotas } from '../../members/quotas.js';
import type { Playbacks } from '../../playback/playbacks.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import type { PlayIt } from './play-it.js';
import type { UploadTurns } from './uploads.js';

/** What commands work with. */
export interface Services {
  rest: Rest;
  functions: FunctionsClient;
  games: GameCache;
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
