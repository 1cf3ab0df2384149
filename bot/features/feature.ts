import type { Command } from '../discord/command.js';
import type { FixIt } from '../discord/fix-it.js';
import type { Rest } from '../discord/rest.js';
import type { ComponentRoute } from '../discord/router.js';
import type { JobsFor } from '../games/game.js';
import type { FunctionsClient } from '../games/results/functions-client.js';
import type { GameCache } from '../games/results/game-cache.js';
import type { Activity } from '../members/activity.js';
import type { Launcher } from '../members/launcher.js';
import type { Members } from '../members/members.js';
import type { Quotas } from '../members/quotas.js';
import type { Servers } from '../members/servers.js';
import type { MessageDocument, StoredMessageDeps } from '../members/stored-message.js';
import type { StoredMessages } from '../members/stored-messages.js';

/** One thing that the bot does for its users. `app.ts` lists them all. */
export interface Feature {
  commands: Command[];
  components: ComponentRoute[];
  /** Its documents that are shown as messages. The app loads them, and starts and stops their timers. */
  messages?: Pick<StoredMessages<MessageDocument>, 'load' | 'begin' | 'stop' | 'all' | 'remove'>;
  /** Removes a member's id from the documents that it holds in memory. */
  forgetMember?(userId: string): Promise<void>;
  /** Removes a member's id from what it stores for one server. This comes after every feature's `forgetMember`. */
  forgetInServer?(userId: string, guildId: string): Promise<void>;
}

/** The parts of the bot that any feature may use. */
export interface Services extends StoredMessageDeps {
  /** For requests other than posts and edits. They wait in the same queue. */
  rest: Rest;
  functions: FunctionsClient;
  games: GameCache;
  jobsFor: JobsFor;
  activity: Activity;
  launcher: Launcher;
  members: Members;
  servers: Servers;
  quotas: Quotas;
  fixIt: FixIt;
  newSeed: () => string;
  /** Resolves once the files that a killed process left half written have been deleted. */
  swept: () => Promise<void>;
  /** How users reach the operator. */
  contact?: string;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
}
