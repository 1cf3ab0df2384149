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

const ServerPresence = z.object({
  format: z.literal(1),
  /** By application id: when that bot was first found to be gone from the server, or null while it is there. */
  bots: z.record(snowflake, z.nullable(z.number())),
});
type ServerPresence = z.infer<typeof ServerPresence>;

export const PRESENCE: DocumentKind<ServerPresence> = {
  noun: "list of a server's bots",
  folder: 'presence/',
  format: 1,
  open: (stored) => ServerPresence.parse(stored),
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
  private readonly warnedOf = new Set<string>();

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
      const goneAt = bots[ours];
      const hasOthers = Object.keys(bots).some((id) => id !== ours);
      if (hasOthers || (isIn === false && goneAt === undefined)) this.warnOnce(guildId);
      if (isIn) {
        await this.record(guildId, null);
        if (goneAt)
          this.deps.log.info(
            { guild: guildId },
            `The bot is back in server ${guildId}, so its data is kept.`,
          );
      } else if (isIn === false && goneAt === null) {
        await this.record(guildId, Date.now());
        this.deps.log.warn(
          { guild: guildId },
          `The bot is no longer in server ${guildId}. Its data will be deleted in ${GONE_DAYS} days, unless the bot is back by then.`,
        );
      } else if (isIn === false && goneAt && Date.now() - goneAt >= GONE_DAYS * DAY_MS) {
        await remove(
          (one) => one.guildId === guildId && (one.applicationId ? one.applicationId === ours : !hasOthers),
        );
        if (!hasOthers)
          for (const { documents } of this.tracked) await documents.delete(guildId).catch(unlessNewer);
        await this.record(guildId, undefined);
        this.deps.log.info(
          { guild: guildId },
          `Deleted this bot's data for server ${guildId}, which it left ${GONE_DAYS} days ago.`,
        );
      }
    }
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

  /** Stores when this bot left the server, or null while it is there. Undefined takes it off the server's list. */
  private async record(guildId: string, goneAt: number | null | undefined): Promise<void> {
    const ours = this.applicationId();
    if (goneAt === null && this.documents.peek(guildId)?.bots[ours] === null) return;
    await this.documents.update(guildId, (stored) => {
      const { [ours]: _, ...others } = stored?.bots ?? {};
      const bots = goneAt === undefined ? others : { ...others, [ours]: goneAt };
      return Object.keys(bots).length > 0 ? { format: 1, bots } : undefined;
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
