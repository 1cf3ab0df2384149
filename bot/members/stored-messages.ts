// A challenge and a sign-up are each a stored document that is shown as one message, and has work to do at certain times.
// Both the message and the work follow from the document alone, so after a crash or an outage they are simply worked out again.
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
  id: z.string(),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** Null until its message is posted. */
  messageId: z.nullable(snowflake),
};
export type MessageDocument = z.infer<z.ZodMiniObject<typeof MESSAGE_FIELDS>> & { format: number };

export interface StoredMessageRules<T> {
  kind: DocumentKind<T>;
  render(document: T): Post | Promise<Post>;
  /** When `onDue` is next to be called, in milliseconds since 1970. */
  dueAt(document: T): number | undefined;
  /** If it leaves the document as it was, or throws, it is called again in a while. */
  onDue(document: T): Promise<unknown>;
  /** A document that is over is deleted, once its message has been brought up to date. */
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
  /** A write failed, but may have been stored, so the document must be read again. */
  isStale: boolean;
  /** What its message says, and when it was last edited. */
  shown: { text: string; at: number } | undefined;
  isBeingPosted: boolean;
  work: RetryingTask;
  edit: RetryingTask;
}

const LOOK_AGAIN_MS = 15_000;
const FAILURES_BEFORE_TELLING = 4;
const DELAYED = '\n⏳ I cannot reach a service that I need. I will keep trying.';

export class StoredMessages<T extends MessageDocument> {
  private readonly documents: Documents<T>;
  private readonly entries = new Map<string, Entry<T>>();

  constructor(
    private readonly rules: StoredMessageRules<T>,
    private readonly deps: StoredMessageDeps,
  ) {
    this.documents = new Documents(deps.store, rules.kind);
  }

  async load(): Promise<void> {
    for (const document of await loadAll(this.documents, this.deps.log)) this.add(document);
  }

  /** Starts the timers and edits of everything that was loaded. */
  begin(): void {
    for (const entry of this.entries.values()) this.review(entry);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.entries.values()].flatMap(({ work, edit }) => [work.stop(), edit.stop()]));
  }

  get(id: string): T | undefined {
    return this.entries.get(id)?.document;
  }

  where(test: (document: T) => boolean): T[] {
    return [...this.entries.values()].map(({ document }) => document).filter(test);
  }

  /** Renders these documents' messages again, after a change to something else that they show. */
  refreshWhere(test: (document: T) => boolean): void {
    for (const entry of this.entries.values()) if (test(entry.document)) entry.edit.run();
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
      await this.deps.chat
        .edit(channelId, messageId, { content: '-# Moved further down.', buttons: [] })
        .catch(() => undefined);
  }

  /** Resolves with the document once the change is stored. `change` may be retried, so it must be idempotent. */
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

  /** Changes every document that passes the test, and waits for any `onDue` that began with the old version. */
  async changeWhere(test: (document: T) => boolean, change: (document: T) => T): Promise<void> {
    for (const { id } of this.where(test)) {
      await this.change(id, change);
      await this.entries.get(id)?.work.idle();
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
      this.deps.log[isOutage(err) ? 'warn' : 'error'](
        { playback: document.id, err },
        `A ${this.rules.kind.noun} is waiting to try again.`,
      );
    const entry: Entry<T> = {
      document,
      isStale: false,
      shown: undefined,
      isBeingPosted: false,
      work: new RetryingTask(
        () => this.doWork(entry),
        (error) => {
          report(error);
          entry.edit.run();
        },
      ),
      edit: new RetryingTask(() => this.updateMessage(entry), report),
    };
    this.entries.set(document.id, entry);
    return entry;
  }

  private drop({ document, work, edit }: Entry<T>): void {
    this.entries.delete(document.id);
    void Promise.all([work.stop(), edit.stop()]);
  }

  private review({ work, edit }: Entry<T>): void {
    work.run();
    edit.run();
  }

  private async doWork(entry: Entry<T>): Promise<number | undefined> {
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

  private async updateMessage(entry: Entry<T>): Promise<number | undefined> {
    const { document, shown } = entry;
    const { id, channelId, messageId } = document;
    if (entry.isBeingPosted) return undefined;
    // The process died between storing it and saving its message's id. Whoever asked for it was never told that it is open.
    if (messageId === null) return this.remove(id).then(() => undefined);

    const post = await this.render(entry);
    const text = JSON.stringify(post);
    if (text !== shown?.text) {
      const wait = shown ? shown.at + this.deps.editGapMs - Date.now() : 0;
      if (wait > 0) return wait;
      entry.shown = { text: '', at: Date.now() };
      await this.deps.chat.edit(channelId, messageId, post).catch((err: unknown) => {
        if (!(err instanceof Denied)) throw err;
        this.deps.log.warn({ playback: id, err }, 'Could not bring a message up to date.');
      });
      entry.shown = { text, at: Date.now() };
    }
    if (this.rules.isOver(document)) await this.remove(id);
    return undefined;
  }

  private async render({ document, work }: Entry<T>): Promise<Post> {
    const post = await this.rules.render(document);
    return {
      ...post,
      buttons: post.buttons ?? [],
      content: post.content + (work.failures >= FAILURES_BEFORE_TELLING ? DELAYED : ''),
    };
  }

  private async post(entry: Entry<T>, nonce: string, pings: string[]): Promise<void> {
    const post = await this.render(entry);
    const messageId = await this.deps.chat.post(entry.document.channelId, { ...post, pings }, nonce);
    // The first change is shown at once.
    entry.shown = { text: JSON.stringify(post), at: 0 };
    await this.change(entry.document.id, (document) => ({ ...document, messageId }));
  }
}
