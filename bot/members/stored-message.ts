// A challenge and a sign-up are each a stored document that is shown as one message, and has work to do at certain times.
// Both the message and the work follow from what is stored, so after a crash or an outage they are simply worked out again.
import { createHash } from 'node:crypto';
import { RESTJSONErrorCodes } from 'discord.js';
import * as z from 'zod/mini';
import type { DocumentKind, Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import { backOffMs } from '../async/back-off.js';
import { RetryingTask } from '../async/retrying-task.js';
import type { Chat } from '../discord/chat.js';
import { isDenied } from '../discord/rest.js';
import { HOUR_MS, MINUTE_MS } from '../durations.js';
import { Denied, isOutage } from '../errors.js';
import type { Post } from '../format/post.js';
import { snowflake } from '../ids.js';
import type { Logger } from '../log.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { Presence } from './presence.js';

export const MESSAGE_FIELDS = {
  id: z.string(),
  /** The bot that posts it. Earlier releases did not store this. */
  applicationId: z.optional(snowflake),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** Null until its message is posted. */
  messageId: z.nullable(snowflake),
  /** Set while a message is being posted, to an id from just before. After a crash, the message is looked for from there. */
  postingAfter: z.optional(snowflake),
  /** A hash of what its message says, so that a restart edits only what has changed. */
  shown: z.optional(z.string()),
};
export type MessageDocument = z.infer<z.ZodMiniObject<typeof MESSAGE_FIELDS>> & { format: number };

export interface StoredMessageRules<T> {
  kind: DocumentKind<T>;
  /** Its `pings` are pinged by a post, and stay highlighted in an edit. */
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
  presence: Presence;
  playbacks: Playbacks;
  botId: () => string;
  /** Between two edits of one message. */
  editGapMs: number;
}

/** Due times are by the wall clock, which can be set, and timers stand still during a suspend. So no wait is longer than this. */
const CHECK_MS = 30_000;
const RETRY_WORK_MS = 15_000;
const FAILURES_BEFORE_TELLING = 4;
const DELAYED = '\n⏳ I cannot reach a service that I need. I will keep trying.';
/** Discord bans a bot for too many refused requests, so a refused edit is tried again after a minute, and then less and less often. */
const REFUSED_EDITS = { firstMs: MINUTE_MS, mostMs: HOUR_MS, triesWhenOver: 30 };

const hashOf = ({ content, buttons }: Post): string =>
  createHash('sha256')
    .update(JSON.stringify([content, buttons]))
    .digest('base64url')
    .slice(0, 16);

const isGone = (error: unknown): boolean =>
  isDenied(error, RESTJSONErrorCodes.UnknownMessage) || isDenied(error, RESTJSONErrorCodes.UnknownChannel);

/** One document, with its timer and its message. */
export class StoredMessage<T extends MessageDocument> {
  /** A write failed, but may have been stored, so the document must be read again. */
  isStale = false;
  readonly work: RetryingTask;
  readonly edit: RetryingTask;
  private shown: { hash: string | undefined; at: number };
  private isBeingPosted = false;
  /** Someone has just done something, and is watching for the edit. */
  private isWatched = false;
  private refusals = 0;

  constructor(
    public document: T,
    private readonly rules: StoredMessageRules<T>,
    private readonly deps: StoredMessageDeps & { documents: Documents<T>; onGone: (id: string) => void },
  ) {
    this.shown = { hash: document.postingAfter ? undefined : document.shown, at: -Infinity };
    const report = (err: unknown): void =>
      deps.log[isOutage(err) ? 'warn' : 'error'](
        { playback: document.id, err },
        `A ${rules.kind.noun} is waiting to try again.`,
      );
    this.edit = new RetryingTask(() => this.updateMessage(), report);
    this.work = new RetryingTask(
      () => this.doWork(),
      (error) => {
        report(error);
        if (this.work.failures === FAILURES_BEFORE_TELLING) this.edit.run();
      },
    );
  }

  /** Brings the message up to date, ahead of edits that nobody is watching for. */
  refresh(): void {
    this.isWatched = true;
    this.edit.run();
  }

  async change(change: (document: T) => T): Promise<T | undefined> {
    const { id } = this.document;
    try {
      const changed = await this.deps.documents.update(id, (stored) => stored && change(stored));
      this.isStale = false;
      if (changed) this.document = changed;
      else this.deps.onGone(id);
      this.edit.run();
      return changed;
    } catch (error) {
      this.isStale = true;
      throw error;
    } finally {
      this.work.run();
    }
  }

  async remove(): Promise<void> {
    await this.deps.documents.delete(this.document.id);
    this.deps.onGone(this.document.id);
  }

  /** Posts its message, once `save` has stored `postingAfter`. If any step fails, the next edit finds out how far it got. */
  async post(save: () => Promise<unknown>): Promise<void> {
    this.isBeingPosted = true;
    try {
      await save();
      const post = await this.render();
      const { id, channelId, postingAfter = '' } = this.document;
      const messageId = await this.deps.chat.post(channelId, post, id + postingAfter.slice(-10));
      // The post is there for all to see, so a failure to save its id is no failure to whoever asked for it.
      await this.adopt(messageId, hashOf(post)).catch(() => undefined);
    } catch (error) {
      if (error instanceof Denied) await this.giveUpPost().catch(() => undefined);
      throw error;
    } finally {
      this.isBeingPosted = false;
      this.work.run();
      this.edit.run();
    }
  }

  private async adopt(messageId: string, hash: string | undefined): Promise<void> {
    const { channelId, messageId: old } = this.document;
    this.shown = { hash, at: -Infinity };
    if (old && old !== messageId)
      await this.deps.chat
        .edit(channelId, old, { content: '-# Moved further down.', buttons: [] })
        .catch(() => undefined);
    await this.change((stored) => ({ ...stored, messageId, postingAfter: undefined, shown: hash }));
  }

  private giveUpPost(): Promise<unknown> {
    return this.document.messageId
      ? this.change((stored) => ({ ...stored, postingAfter: undefined }))
      : this.remove();
  }

  /** Looks in the channel for a message that may have been posted, but whose id was never saved. */
  private async recoverPost(): Promise<void> {
    const { id, channelId, postingAfter } = this.document;
    const { content } = await this.render();
    const messages = await this.deps.chat.messagesAfter(channelId, postingAfter).catch((error: unknown) => {
      if (error instanceof Denied) return [];
      throw error;
    });
    const found = messages.find(
      (message) =>
        message.author.id === this.deps.botId() &&
        !message.webhook_id &&
        (message.content === content || JSON.stringify(message.components ?? []).includes(`:${id}`)),
    );
    await (found ? this.adopt(found.id, undefined) : this.giveUpPost());
  }

  private async doWork(): Promise<number | undefined> {
    if (!this.deps.presence.mayActOn(this.document)) return CHECK_MS;
    if (this.isStale) await this.change((stored) => stored);
    const { document } = this;
    const dueAt = document.messageId === null ? undefined : this.rules.dueAt(document);
    if (dueAt === undefined) return undefined;
    if (dueAt > Date.now()) return Math.min(CHECK_MS, dueAt - Date.now());
    await this.rules.onDue(document);
    // Work that had to wait leaves the document as it was, and the message says why.
    this.edit.run();
    return RETRY_WORK_MS;
  }

  private async updateMessage(): Promise<number | undefined> {
    const { document } = this;
    const { id, channelId, messageId } = document;
    if (this.isBeingPosted) return undefined;
    if (!this.deps.presence.mayActOn(document)) return CHECK_MS;
    if (document.postingAfter || messageId === null) return this.recoverPost().then(() => undefined);

    const post = await this.render();
    const hash = hashOf(post);
    const isOver = this.rules.isOver(document);
    if (hash !== this.shown.hash) {
      const wait = this.shown.at + this.deps.editGapMs - performance.now();
      if (wait > 0) return wait;
      const chat = this.deps.chat.as(this.isWatched ? 'asked' : 'background');
      this.shown = { hash: undefined, at: performance.now() };
      try {
        await chat.edit(channelId, messageId, post);
      } catch (err) {
        if (!(err instanceof Denied)) throw err;
        if (this.refusals++ === 0)
          this.deps.log.warn({ playback: id, err }, 'Could not bring a message up to date.');
        const { firstMs, mostMs, triesWhenOver } = REFUSED_EDITS;
        if (!isGone(err) && !(isOver && this.refusals >= triesWhenOver))
          return backOffMs(this.refusals - 1, firstMs, mostMs);
      }
      [this.shown, this.refusals, this.isWatched] = [{ hash, at: performance.now() }, 0, false];
    }
    if (isOver) await this.remove();
    else if (document.shown !== hash) await this.change((stored) => ({ ...stored, shown: hash }));
    return undefined;
  }

  private async render(): Promise<Post> {
    const post = await this.rules.render(this.document);
    const delayed = this.work.failures >= FAILURES_BEFORE_TELLING ? DELAYED : '';
    return { ...post, buttons: post.buttons ?? [], content: post.content + delayed };
  }
}
