// A challenge and a sign-up are each a stored document that one message shows, and that has things to do at certain times.
// Everything follows from the document, so after a crash or an outage the board simply looks at it again.
import * as z from 'zod/mini';
import { type DocumentKind, Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import { RetryingTask } from '../async/retrying-task.js';
import type { Chat } from '../discord/chat.js';
import { Denied, isOutage } from '../errors.js';
import type { Post } from '../format/post.js';
import { snowflake } from '../ids.js';
import { loadAll } from '../load-documents.js';
import type { Logger } from '../log.js';

export const MESSAGE_FIELDS = {
  format: z.literal(1),
  id: z.string(),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** Null until its message is posted. */
  messageId: z.nullable(snowflake),
};
export type MessageDocument = z.infer<z.ZodMiniObject<typeof MESSAGE_FIELDS>>;

export interface StoredMessageRules<T> {
  kind: DocumentKind<T>;
  render(document: T): Post;
  /** When `onDue` is next to be called, in milliseconds since 1970. */
  dueAt(document: T): number | undefined;
  /** If it leaves the document as it was, or throws, it is called again in a while. */
  onDue(document: T): Promise<void>;
  /** It is deleted once its message says so. */
  isOver(document: T): boolean;
}

export interface StoredMessageDeps {
  store: Store;
  chat: Chat;
  log: Logger;
  /** Between two edits of one message. */
  editGapMs: number;
}

interface Entry<T> {
  document: T;
  /** A write failed, and may have landed. */
  isStale: boolean;
  /** What its message is known to say, and when it came to. */
  shown: { text: string; at: number } | undefined;
  isBeingPosted: boolean;
  duty: RetryingTask;
  upkeep: RetryingTask;
}

const LOOK_AGAIN_MS = 15_000;
const FAILURES_BEFORE_TELLING = 4;
const DELAYED = '\n⏳ I cannot reach a service that I need. I will keep trying.';

export class StoredMessages<T extends MessageDocument> {
  private readonly documents: Documents<T>;
  private readonly entries = new Map<string, Entry<T>>();

  constructor(
    private readonly rules: StoredMessageRules<T>,
    private readonly tools: StoredMessageDeps,
  ) {
    this.documents = new Documents(tools.store, rules.kind);
  }

  async load(): Promise<void> {
    for (const document of await loadAll(this.documents, this.tools.log)) this.add(document);
  }

  /** Looks at everything that was loaded. */
  begin(): void {
    for (const entry of this.entries.values()) this.review(entry);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.entries.values()].flatMap(({ duty, upkeep }) => [duty.stop(), upkeep.stop()]));
  }

  get(id: string): T | undefined {
    return this.entries.get(id)?.document;
  }

  where(test: (document: T) => boolean): T[] {
    return [...this.entries.values()].map(({ document }) => document).filter(test);
  }

  /** Stores a document, and then posts its message. `where` finds it from the moment of the call. If this throws, it is gone. */
  async open(document: T, pings: string[] = []): Promise<void> {
    const entry = this.add(document);
    entry.isBeingPosted = true;
    try {
      await this.documents.create(document.id, document);
      await this.post(entry, document.id, pings);
    } catch (error) {
      await this.remove(document.id).catch(() => this.drop(entry));
      throw error;
    } finally {
      entry.isBeingPosted = false;
      this.review(entry);
    }
  }

  /** Posts its message afresh, and takes the buttons off the old one. */
  async repost(id: string, nonce: string): Promise<void> {
    const entry = this.entries.get(id);
    if (!entry) return;
    const { channelId, messageId } = entry.document;
    await this.post(entry, nonce, []);
    if (messageId)
      await this.tools.chat
        .edit(channelId, messageId, { content: '-# Moved further down.', buttons: [] })
        .catch(() => undefined);
  }

  /** Resolves with the document once the change is stored. As with any document, a change may meet its own result. */
  async change(id: string, change: (document: T) => T): Promise<T | undefined> {
    const entry = this.entries.get(id);
    if (!entry) return undefined;
    try {
      const changed = await this.documents.update(id, (document) => document && change(document));
      if (changed) entry.document = changed;
      else this.drop(entry);
      return changed;
    } catch (error) {
      entry.isStale = true;
      throw error;
    } finally {
      this.review(entry);
    }
  }

  /** Changes every document that it applies to, and waits for any duty that set out from one as it was before. */
  async changeWhere(test: (document: T) => boolean, change: (document: T) => T): Promise<void> {
    for (const { id } of this.where(test)) {
      await this.change(id, change);
      await this.entries.get(id)?.duty.idle();
    }
  }

  /** Deletes a document, and leaves its message as it is. */
  async remove(id: string): Promise<void> {
    await this.documents.delete(id);
    const entry = this.entries.get(id);
    if (entry) this.drop(entry);
  }

  /** Deletes the documents that pass the test, and returns their ids. */
  async removeWhere(test: (document: MessageDocument) => boolean): Promise<string[]> {
    const ids = this.where(test).map(({ id }) => id);
    for (const id of ids) await this.remove(id);
    return ids;
  }

  private add(document: T): Entry<T> {
    const report = (err: unknown): void =>
      this.tools.log[isOutage(err) ? 'warn' : 'error'](
        { playback: document.id, err },
        `A ${this.rules.kind.noun} is waiting to try again.`,
      );
    const entry: Entry<T> = {
      document,
      isStale: false,
      shown: undefined,
      isBeingPosted: false,
      duty: new RetryingTask(
        () => this.doDuty(entry),
        (error) => {
          report(error);
          entry.upkeep.run();
        },
      ),
      upkeep: new RetryingTask(() => this.keepShown(entry), report),
    };
    this.entries.set(document.id, entry);
    return entry;
  }

  private drop({ document, duty, upkeep }: Entry<T>): void {
    this.entries.delete(document.id);
    void Promise.all([duty.stop(), upkeep.stop()]);
  }

  private review({ duty, upkeep }: Entry<T>): void {
    duty.run();
    upkeep.run();
  }

  private async doDuty(entry: Entry<T>): Promise<number | undefined> {
    if (entry.isStale) {
      entry.isStale = false;
      await this.change(entry.document.id, (document) => document);
    }
    const { document } = entry;
    const dueAt = entry.isBeingPosted ? undefined : this.rules.dueAt(document);
    if (dueAt === undefined) return undefined;
    if (dueAt > Date.now()) return dueAt - Date.now();
    await this.rules.onDue(document);
    return LOOK_AGAIN_MS;
  }

  private async keepShown(entry: Entry<T>): Promise<number | undefined> {
    const { document, shown } = entry;
    const { id, channelId, messageId } = document;
    if (entry.isBeingPosted) return undefined;
    // The process died between storing it and saving its message's id. Whoever asked for it was never told that it is open.
    if (messageId === null) return this.remove(id).then(() => undefined);

    const post = this.render(entry);
    const text = JSON.stringify(post);
    if (text !== shown?.text) {
      const wait = shown ? shown.at + this.tools.editGapMs - Date.now() : 0;
      if (wait > 0) return wait;
      entry.shown = { text: '', at: Date.now() };
      await this.tools.chat.edit(channelId, messageId, post).catch((err: unknown) => {
        if (!(err instanceof Denied)) throw err;
        this.tools.log.warn({ playback: id, err }, 'Could not bring a message up to date.');
      });
      entry.shown = { text, at: Date.now() };
    }
    if (this.rules.isOver(document)) await this.remove(id);
    return undefined;
  }

  private render({ document, duty }: Entry<T>): Post {
    const post = this.rules.render(document);
    return {
      ...post,
      buttons: post.buttons ?? [],
      content: post.content + (duty.failures >= FAILURES_BEFORE_TELLING ? DELAYED : ''),
    };
  }

  private async post(entry: Entry<T>, nonce: string, pings: string[]): Promise<void> {
    const post = this.render(entry);
    const messageId = await this.tools.chat.post(entry.document.channelId, { ...post, pings }, nonce);
    // The first change is shown at once.
    entry.shown = { text: JSON.stringify(post), at: 0 };
    await this.change(entry.document.id, (document) => ({ ...document, messageId }));
  }
}
