import type { Command } from '../discord/command.js';
import type { FixIt } from '../discord/fix-it.js';
import type { Rest } from '../discord/rest.js';
import type { ComponentRoute } from '../discord/router.js';
import type { JobsFor } from '../games/game.js';
import type { FunctionsClient } from '../games/results/functions-client.js';
import type { GameCache } from '../games/results/game-cache.js';
import type { Launcher } from '../members/launcher.js';
import type { Member, Members } from '../members/members.js';
import type { Quotas } from '../members/quotas.js';
import type { Servers } from '../members/servers.js';
import type { MessageDocument, StoredMessageDeps, StoredMessages } from '../members/stored-messages.js';
import type { Playbacks } from '../playback/playbacks.js';

/** One thing that the bot does for its users. `app.ts` lists them all. */
export interface Feature {
  commands: Command[];
  components: ComponentRoute[];
  /** Its documents that are shown as messages. The app loads them, and starts and stops their timers. */
  messages?: Pick<StoredMessages<MessageDocument>, 'load' | 'begin' | 'stop' | 'removeWhere'>;
  /** Removes a member's id from all that it stores. `member` is their own document, which says where else to look. */
  forgetMember?(userId: string, member: Member | undefined): Promise<void>;
  deleteServer?(guildId: string): Promise<void>;
}

/** The parts of the bot that any feature may use. */
export interface Services extends StoredMessageDeps {
  /** For requests that are no message. They wait in the same queue. */
  rest: Rest;
  functions: FunctionsClient;
  games: GameCache;
  jobsFor: JobsFor;
  playbacks: Playbacks;
  launcher: Launcher;
  members: Members;
  servers: Servers;
  quotas: Quotas;
  fixIt: FixIt;
  botId: () => string;
  newSeed: () => string;
  /** How users reach the operator. */
  contact?: string;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
}
