import type { Documents } from '../../functions/store/documents.js';
import type { ClockWatch } from '../async/clock-watch.js';
import type { Command } from '../discord/command.js';
import type { FixIt } from '../discord/fix-it.js';
import type { Rest } from '../discord/rest.js';
import type { ComponentRoute } from '../discord/router.js';
import type { JobsFor } from '../games/game.js';
import type { FunctionsClient } from '../games/results/functions-client.js';
import type { GameCache } from '../games/results/game-cache.js';
import type { Activity } from '../members/activity.js';
import type { Bans } from '../members/bans.js';
import type { DisplayNames } from '../members/display-names.js';
import type { DuelLog } from '../members/duel-log.js';
import type { MemberChange } from '../members/finished-game.js';
import type { HiddenNames } from '../members/hidden-names.js';
import type { Launcher } from '../members/launcher.js';
import type { Members } from '../members/members.js';
import type { MessageDocument, StoredMessageDeps } from '../members/message-document.js';
import type { PerServer } from '../members/per-server.js';
import type { Quotas } from '../members/quotas.js';
import { Records } from '../members/records.js';
import type { Server } from '../members/server.js';
import type { ServerSettings } from '../members/settings.js';
import type { StoredMessages } from '../members/stored-messages.js';

/** One thing that the bot does for its users. `app.ts` lists them all. */
export interface Feature {
  commands: Command[];
  components: ComponentRoute[];
  /** Its documents that are shown as messages. The app loads them, and starts and stops their timers. */
  messages?: Pick<StoredMessages<MessageDocument>, 'load' | 'begin' | 'stop' | 'all' | 'remove'> & {
    documents: Pick<Documents<never>, 'throwIfNewerHolds'>;
  };
  /** Removes a member's id from the documents that it holds in memory. */
  forgetMember?(userId: string): Promise<void>;
  /** Removes or renames a member in what it stores for one server. For `/forget`, this comes after every `forgetMember`. */
  changeInServer?(guildId: string, change: MemberChange): Promise<void>;
  /** Takes a member who has just been banned out of that server's open sign-ups or challenges. */
  banMember?(userId: string, guildId: string): Promise<void>;
  /** Applies a server's hidden names to its games under way. */
  hideNames?(guildId: string, names: HiddenNames): Promise<void>;
  /** Starts any timers of its own, once Discord is connected. */
  begin?(): void;
  stop?(): Promise<unknown>;
}

/** The parts of the bot that any feature may use. */
export interface Services extends StoredMessageDeps {
  /** For requests other than posts and edits. They wait in the same queue. */
  rest: Rest;
  /** Its requests wait behind what users have just asked for, beside the steps of live games. */
  unhurriedRest: Rest;
  functions: FunctionsClient;
  games: GameCache;
  jobsFor: JobsFor;
  activity: Activity;
  launcher: Launcher;
  members: Members;
  servers: PerServer<Server>;
  settings: PerServer<ServerSettings>;
  bans: Bans;
  clock: ClockWatch;
  displayNames: DisplayNames;
  duelLogs: PerServer<DuelLog>;
  records: Records;
  quotas: Quotas;
  fixIt: FixIt;
  newSeed: () => string;
  /** Resolves once the files that a killed process left half written have been deleted. */
  deleteDraftsOnce: () => Promise<void>;
  /** How users reach the operator. */
  contact?: string;
  /** Where attachments may be downloaded from. */
  fileOrigins: string[];
}
