import { createHash } from 'node:crypto';
import { RESTJSONErrorCodes } from 'discord.js';
import type { Documents } from '../../functions/store/documents.js';
import { backOffMs } from '../async/back-off.js';
import { RetryingTask } from '../async/retrying-task.js';
import type { Urgency } from '../discord/request-queue.js';
import { isDenied } from '../discord/rest.js';
import { HOUR_MS, MINUTE_MS } from '../durations.js';
import { Denied, isOutage, unlessDenied } from '../errors.js';
import type { Post } from '../messages/post.js';
import type { MessageDocument, StoredMessageDeps, StoredMessageHooks } from './message-document.js';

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

const isMessageGone = (error: unknown): boolean =>
  isDenied(error, RESTJSONErrorCodes.UnknownMessage) || isDenied(error, RESTJSONErrorCodes.UnknownChannel);

/** One document, with its timer and its message. */
export class StoredMessage<T extends MessageDocument> {
  /** A write failed, but may have been stored, so the document must be read again. */
  isStale = false;
  /** When its turn came among those that were loaded at the start. Infinity while it waits for that. */
  turnCameAt = -Infinity;
  readonly work: RetryingTask;
  readonly edit: RetryingTask;
  private shown: { hash: string | undefined; at: number };
  private isBeingPosted = false;
  private isGone = false;
  /** Someone has just done something, and is watching for the edit. */
  private isUrgent = false;
  private refusals = 0;
  /** After a refusal, nothing but `refresh` brings an edit before this time. */
  private retryAt = -Infinity;

  constructor(
    public document: T,
    private readonly hooks: StoredMessageHooks<T>,
    private readonly deps: StoredMessageDeps & { documents: Documents<T>; onGone: (id: string) => void },
  ) {
    this.shown = { hash: document.postingAfter ? undefined : document.shown, at: -Infinity };
    const report = (err: unknown): void =>
      deps.log[isOutage(err) ? 'warn' : 'error'](
        { playback: document.id, err },
        `A ${hooks.kind.noun} is waiting to try again.`,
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

  /** Brings the message up to date, even soon after a refusal. If `isUrgent`, that goes ahead of edits that nobody is waiting for. */
  refresh({ isUrgent }: { isUrgent: boolean }): void {
    this.isUrgent ||= isUrgent;
    this.retryAt = -Infinity;
    this.edit.run();
  }

  async change(change: (document: T) => T): Promise<T | undefined> {
    const { id } = this.document;
    try {
      const changed = await this.deps.documents.update(id, (stored) => stored && change(stored));
      this.isStale = false;
      if (changed) this.document = changed;
      else this.deps.onGone(id);
      this.isGone = !changed;
      this.edit.run();
      return changed;
    } catch (error) {
      this.isStale ||= isOutage(error);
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
  async post(save: () => Promise<unknown>, urgency: Urgency = 'asked'): Promise<void> {
    this.isBeingPosted = true;
    try {
      await save();
      if (!this.document.postingAfter) return;
      const post = await this.render();
      const { id, channelId, postingAfter = '' } = this.document;
      const messageId = await this.deps.chat.as(urgency).post(channelId, post, id + postingAfter.slice(-10));
      // The post is there for all to see, so a failure to save its id is no failure to whoever asked for it.
      await this.adopt(messageId, hashOf(post), urgency).catch(() => undefined);
    } catch (error) {
      if (error instanceof Denied) await this.hooks.onRefused?.(this.document, error).catch(() => undefined);
      if (error instanceof Denied) await this.giveUpPost().catch(() => undefined);
      throw error;
    } finally {
      this.isBeingPosted = false;
      this.work.run();
      this.edit.run();
    }
  }

  private async adopt(messageId: string, hash: string | undefined, urgency: Urgency): Promise<void> {
    const { channelId, messageId: old, postingAfter } = this.document;
    this.shown = { hash, at: -Infinity };
    if (old && old !== messageId)
      await this.deps.chat
        .as(urgency)
        .edit(channelId, old, { content: '-# Moved further down.', buttons: [] })
        .catch(unlessDenied);
    await this.change((stored) =>
      stored.postingAfter === postingAfter
        ? { ...stored, messageId, postingAfter: undefined, shown: hash }
        : stored,
    );
  }

  private giveUpPost(): Promise<unknown> {
    return this.document.messageId
      ? this.change((stored) => ({ ...stored, postingAfter: undefined }))
      : this.remove();
  }

  /** Looks in the channel for a message that may have been posted, but whose id was never saved. */
  private async recoverPost(): Promise<void> {
    // Another bot on this store may have got further, so the document is read again first.
    const latest = await this.change((stored) => stored);
    if (!latest || (latest.messageId && !latest.postingAfter)) return;
    const { id, channelId, postingAfter } = latest;
    const { content } = await this.render();
    const messages = await this.deps.chat
      .as('step')
      .messagesAfter(channelId, postingAfter)
      .catch((error: unknown) => {
        if (error instanceof Denied) return [];
        throw error;
      });
    const found = messages.find(
      (message) =>
        message.author.id === this.deps.botId() &&
        !message.webhook_id &&
        (message.content === content || JSON.stringify(message.components ?? []).includes(`:${id}`)),
    );
    if (found) await this.adopt(found.id, undefined, 'step');
    else if (!this.hooks.mustPost?.(this.document)) await this.giveUpPost();
    else await this.post(async () => {}, 'step').catch(unlessDenied);
  }

  private async doWork(): Promise<number | undefined> {
    if (!this.deps.presence.mayActOn(this.document)) return CHECK_MS;
    if (this.isStale) await this.change((stored) => stored);
    const { document } = this;
    const dueAt = document.messageId === null ? undefined : this.hooks.dueAt(document);
    if (dueAt === undefined) return undefined;
    if (dueAt > Date.now()) return Math.min(CHECK_MS, dueAt - Date.now());
    await this.hooks.onDue(document);
    // Work that had to wait leaves the document as it was, and the message says why.
    this.edit.run();
    return RETRY_WORK_MS;
  }

  private async updateMessage(): Promise<number | undefined> {
    // After a failed edit, another bot on this store may have taken the document further.
    if (this.edit.failures > 0) await this.change((stored) => stored).catch(() => undefined);
    const { document } = this;
    const { id, channelId, messageId } = document;
    if (this.isBeingPosted || this.isGone) return undefined;
    if (!this.deps.presence.mayActOn(document)) return CHECK_MS;
    if (document.postingAfter || messageId === null) return this.recoverPost().then(() => undefined);

    const post = await this.render();
    const hash = hashOf(post);
    const isOver = this.hooks.isOver(document);
    if (hash !== this.shown.hash) {
      const wait = Math.max(this.shown.at + this.deps.editGapMs, this.retryAt) - performance.now();
      if (wait > 0) return wait;
      const chat = this.deps.chat.as(this.isUrgent ? 'asked' : 'background');
      this.shown = { hash: undefined, at: performance.now() };
      try {
        await chat.edit(channelId, messageId, post);
      } catch (err) {
        if (!(err instanceof Denied)) throw err;
        this.refusals++;
        if (this.refusals === 1)
          this.deps.log.warn({ playback: id, err }, 'Could not bring a message up to date.');
        const { firstMs, mostMs, triesWhenOver } = REFUSED_EDITS;
        const retryMs = backOffMs(this.refusals - 1, firstMs, mostMs);
        this.retryAt = performance.now() + retryMs;
        this.isUrgent = false;
        if (!isMessageGone(err) && !(isOver && this.refusals >= triesWhenOver)) return retryMs;
      }
      this.shown = { hash, at: performance.now() };
      this.refusals = 0;
      this.retryAt = -Infinity;
      this.isUrgent = false;
    }
    if (isOver) await this.remove();
    else if (document.shown !== hash) await this.change((stored) => ({ ...stored, shown: hash }));
    return undefined;
  }

  private async render(): Promise<Post> {
    const post = await this.hooks.render(this.document);
    const delayed = this.work.failures >= FAILURES_BEFORE_TELLING ? DELAYED : '';
    return { ...post, buttons: post.buttons ?? [], content: post.content + delayed };
  }
}
