// Which servers the bot is in. Discord can wrongly report that it has left one, and another bot may share the store, so a
// server's data is deleted only after a week, and only if it is ours alone.
import * as z from 'zod/mini';
import { type DocumentKind, Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import type { Interaction } from '../discord/interaction.js';
import { DAY_MS } from '../durations.js';
import { isOwnDocument, snowflake } from '../ids.js';
import { unlessNewer } from '../load-documents.js';
import type { Logger } from '../log.js';

export const GONE_DAYS = 7;

/** `waitedMs` counts the time that the bot has run since it left, since the wall clock can be wrong. */
const Absence = z.object({ since: z.number(), waitedMs: z.number() });
type Absence = z.infer<typeof Absence>;

const ServerPresence = z.object({
  format: z.literal(2),
  /** By application id. Null while that bot is in the server. */
  bots: z.record(snowflake, z.nullable(Absence)),
});
type ServerPresence = z.infer<typeof ServerPresence>;

function fromVersion1(stored: unknown): object {
  const old = z.object({ bots: z.record(z.string(), z.nullable(z.number())) }).parse(stored);
  const bots = Object.entries(old.bots).map(([id, since]) => [
    id,
    since === null ? null : { since, waitedMs: 0 },
  ]);
  return { format: 2, bots: Object.fromEntries(bots) as object };
}

export const PRESENCE: DocumentKind<ServerPresence> = {
  noun: "list of a server's bots",
  folder: 'presence/',
  storageVersion: 2,
  migrations: [fromVersion1],
  schema: ServerPresence,
  staysInMemory: true,
};

/** A playback, challenge or sign-up. */
export interface GameDocument {
  applicationId?: string;
  guildId: string | null;
}

interface PresenceDeps {
  store: Store;
  log: Logger;
  applicationId: () => string;
  /** Undefined until the gateway has said. */
  isInServer: (guildId: string) => boolean | undefined;
}

interface ServerDocuments {
  documents: Pick<Documents<never>, 'keys' | 'delete' | 'onChange'>;
  tellIfReset(interaction: Interaction): Promise<void>;
}

export class Presence {
  readonly applicationId: () => string;
  /** Called when a server has data that is not yet recorded as ours. */
  onNewServer = (): void => {};
  private readonly documents: Documents<ServerPresence>;
  readonly tracked: ServerDocuments[] = [];
  private readonly removers: ((guildId: string) => Promise<void>)[] = [];
  private readonly warnedOf = new Set<string>();
  /** By server that the bot has left: when its wait would have begun by the monotonic clock, had this process run all along. */
  private readonly waitStarts = new Map<string, { since: number; start: number }>();

  constructor(private readonly deps: PresenceDeps) {
    this.applicationId = deps.applicationId;
    this.documents = new Documents(deps.store, PRESENCE, deps.log);
  }

  /** For a kind of document whose key is a server's id. They are deleted with their server. */
  track(kind: ServerDocuments): void {
    this.tracked.push(kind);
    kind.documents.onChange((guildId) => {
      if (this.deps.isInServer(guildId) && this.documents.peek(guildId)?.bots[this.applicationId()] !== null)
        this.onNewServer();
    });
  }

  /** For documents that a server has many of. `remove` is called before its own documents are deleted. */
  onDeletion(remove: (guildId: string) => Promise<void>): void {
    this.removers.push(remove);
  }

  /** Every server that has a document of its own. */
  async serverIds(): Promise<string[]> {
    const keys = await Promise.all(
      [this.documents, ...this.tracked.map(({ documents }) => documents)].map((documents) =>
        documents.keys(),
      ),
    );
    return [...new Set(keys.flat())].filter((key) => snowflake.safeParse(key).success);
  }

  isOwn(document: GameDocument): boolean {
    return isOwnDocument(document, this.applicationId());
  }

  /** What belongs to another bot, or to a server that this one is not in, is left as it is. */
  mayActOn(document: GameDocument): boolean {
    return (
      this.isOwn(document) && (document.guildId === null || this.deps.isInServer(document.guildId) !== false)
    );
  }

  /** Records which servers the bot is in, and deletes those that it left a week ago. `remove` deletes some of `games`. */
  async review(
    games: GameDocument[],
    remove: (test: (document: GameDocument) => boolean) => Promise<void>,
  ): Promise<void> {
    const ours = this.applicationId();
    for (const [guildId, bots] of await this.botsByServer(games)) {
      const isIn = this.deps.isInServer(guildId);
      const absence = bots[ours];
      const hasOthers = Object.keys(bots).some((id) => id !== ours);
      if (hasOthers || (isIn === false && absence === undefined)) this.warnOnce(guildId);
      if (isIn) await this.notePresent(guildId, absence);
      if (isIn !== false || absence === undefined) continue;
      const { waitedMs } = await this.noteAbsent(guildId, absence);
      if (waitedMs < GONE_DAYS * DAY_MS) continue;
      await remove(
        (one) => one.guildId === guildId && (one.applicationId ? one.applicationId === ours : !hasOthers),
      );
      await this.deleteServer(guildId, { hasOthers });
    }
  }

  private async notePresent(guildId: string, absence: Absence | null | undefined): Promise<void> {
    await this.record(guildId, null);
    this.waitStarts.delete(guildId);
    if (absence)
      this.deps.log.info({ guild: guildId }, `The bot is back in server ${guildId}, so its data is kept.`);
  }

  private async noteAbsent(guildId: string, before: Absence | null): Promise<Absence> {
    const now = performance.now();
    const { since, waitedMs } = before ?? { since: Date.now(), waitedMs: 0 };
    const known = this.waitStarts.get(guildId);
    const start = known?.since === since ? known.start : now - waitedMs;
    this.waitStarts.set(guildId, { since, start });
    // Another process may count the same hours, so the larger count is taken, and not the sum.
    const absence = { since, waitedMs: Math.max(waitedMs, Math.round(now - start)) };
    await this.record(guildId, absence);
    if (!before)
      this.deps.log.warn(
        { guild: guildId },
        `The bot is no longer in server ${guildId}. Its data will be deleted in ${GONE_DAYS} days, unless the bot is back by then.`,
      );
    return absence;
  }

  private async deleteServer(guildId: string, { hasOthers }: { hasOthers: boolean }): Promise<void> {
    if (!hasOthers) {
      for (const remove of this.removers) await remove(guildId);
      for (const { documents } of this.tracked) await documents.delete(guildId).catch(unlessNewer);
    }
    await this.record(guildId, undefined);
    this.waitStarts.delete(guildId);
    this.deps.log.info(
      { guild: guildId },
      `Deleted this bot's data for server ${guildId}, which it left ${GONE_DAYS} days ago.`,
    );
  }

  /** Every server that has data, with the bots that are known to have stored some. */
  private async botsByServer(games: GameDocument[]): Promise<Map<string, Partial<ServerPresence['bots']>>> {
    const servers = new Map((await this.serverIds()).map((id) => [id, {}]));
    for (const { guildId, applicationId } of games)
      if (guildId)
        servers.set(guildId, { ...servers.get(guildId), ...(applicationId && { [applicationId]: null }) });
    for (const [guildId, bots] of servers) {
      // Before anything is deleted, what other bots have recorded is read afresh.
      const reading = this.deps.isInServer(guildId)
        ? this.documents.recall(guildId)
        : this.documents.get(guildId);
      const recorded = await reading.catch((error: unknown) => unlessNewer(error) ?? null);
      if (recorded === null) servers.delete(guildId);
      else servers.set(guildId, { ...bots, ...recorded?.bots });
    }
    return servers;
  }

  /** Null means that this bot is in the server. Undefined takes it off the server's list. */
  private async record(guildId: string, absence: Absence | null | undefined): Promise<void> {
    const ours = this.applicationId();
    if (absence === null && this.documents.peek(guildId)?.bots[ours] === null) return;
    await this.documents.update(guildId, (stored) => {
      const { [ours]: _, ...others } = stored?.bots ?? {};
      const bots = absence === undefined ? others : { ...others, [ours]: absence };
      return Object.keys(bots).length > 0 ? { format: 2, bots } : undefined;
    });
  }

  private warnOnce(guildId: string): void {
    if (this.warnedOf.has(guildId)) return;
    this.warnedOf.add(guildId);
    this.deps.log.warn(
      { guild: guildId },
      `The store has data for server ${guildId} from another Discord application, or an unknown one. This bot will not delete it. If this is a test bot, give it a store of its own.`,
    );
  }
}
