import type { Chat } from '../discord/chat.js';
import type { Interaction } from '../discord/interaction.js';
import type { Urgency } from '../discord/request-queue.js';
import { Denied, isOutage } from '../errors.js';
import type { Button } from '../messages/buttons.js';
import { type Draft, pagesOf, type Post } from '../messages/post.js';
import type { Game } from '../games/game.js';
import type { FunctionsClient } from '../games/results/functions-client.js';
import type { GameCache, GameSource } from '../games/results/game-cache.js';
import {
  lastMessage,
  lastMessageWithoutResults,
  linkLine,
  noLinkLine,
} from '../games/results/last-message.js';
import type { Logger } from '../log.js';
import { actionsFor, buttonFor } from './controls.js';
import { type Cursor, cursorAfter, encodeCursor, isSameChapter, movesOnByItself } from './cursor.js';
import { arrivedAt, draftFor, viewOf } from './drafts.js';
import { chapterEvents, type PlaybackListener } from './events.js';
import type { Playback } from './playback.js';
import type { PlaybackPolicy } from './policy.js';
import { afterPosting, type Posting } from './step.js';

/** The command or press that last asked something of a playback. Its answers get through when posts do not. */
export type Caller = Pick<Interaction, 'isReachable' | 'announce' | 'setButtons'>;

export interface PresenterDeps {
  chat: Chat;
  games: GameCache;
  functions: FunctionsClient;
  log: Logger;
  policyOf: (playback: Playback) => PlaybackPolicy;
  publish: PlaybackListener;
}

/** Discord limits edits of a message that is over an hour old, so after a long pause the battle goes on in a new one. */
const EDITABLE_MS = 50 * 60_000;

/** The next step of a game that plays by itself can wait behind what users have just asked for. */
function urgencyOf({ autoplayLeft, cursor }: Playback, advance: Posting['advance']): Urgency {
  return advance === 'next' && autoplayLeft > 0 && !movesOnByItself(cursor) ? 'step' : 'asked';
}

/** An edit keeps the highlight on those whom the message pinged. A repost pinged nobody. */
function withHighlight(post: Post, { live }: Playback): Post {
  return live?.isRepost ? { ...post, pings: [] } : post;
}

/** Puts one playback's messages in its channel, and keeps their ▶️ and buttons right. */
export class Presenter {
  /** Edits go one at a time, so that the last wins. Neither they nor reactions hold up the next round. */
  private edits: Promise<unknown> = Promise.resolve();
  private reactions: Promise<unknown> = Promise.resolve();
  private tidying: Promise<unknown> = Promise.resolve();
  private caller: Caller | undefined;

  constructor(private readonly deps: PresenterDeps) {}

  answerThrough(caller: Caller): void {
    this.caller = caller;
  }

  /** Shows what an advance leads to, and returns the playback as it then is. */
  post(playback: Playback, posting: Posting): Promise<Playback> {
    const { games, functions, policyOf } = this.deps;
    if (posting.whyNoResults) {
      const link = policyOf(playback).presentation.renamed
        ? noLinkLine(playback.id)
        : linkLine(functions.lastKnownLinkTo(playback));
      return this.sendEnding(playback, lastMessageWithoutResults(link, posting.whyNoResults), posting);
    }
    const show = (): Promise<Playback> =>
      games.use(this.resultOf(playback), async (game) => {
        const view = viewOf(game, playback);
        const cursor = cursorAfter(playback.cursor, posting.advance, view, policyOf(playback).presentation);
        if (!('chapter' in cursor))
          return this.sendEnding(
            playback,
            await lastMessage(game, playback, policyOf(playback).presentation, functions),
            posting,
          );
        const shown = await this.showStep(game, playback, arrivedAt(cursor, playback, game), posting);
        void view.prepare(cursor.chapter);
        return shown;
      });
    // A live step is an edit like any other, so nothing older can land after it.
    return playback.live ? this.inTurn(show) : show();
  }

  addArrow({ id, channelId, messageId, cursor, live, autoplayLeft }: Playback): void {
    if (cursor.at !== 'round' || live) return;
    this.reactions = this.reactions
      .then(() => this.deps.chat.as(autoplayLeft > 0 ? 'step' : 'arrow').addArrow(channelId, messageId))
      .catch(this.logAndContinue(id, 'Could not add ▶️.'));
  }

  /** Brings the newest message's buttons up to date. False if Discord did not answer. */
  showButtons(playback: Playback): Promise<boolean> {
    // A message with buttons of the game's own is written whole, so that it keeps them.
    return playback.cursor.at === 'closed' || this.deps.policyOf(playback).presentation.stageButtons
      ? this.rewrite(playback)
      : this.setButtons(playback, this.buttonsOf(playback));
  }

  /** Tidies the message that `earlier` had as its newest, now that `playback` has another, or has ended. */
  retire(earlier: Playback, playback: Playback): void {
    const { cursor } = earlier;
    if (
      cursor.at === 'introduction' ||
      this.buttonsOf(earlier).length === 0 ||
      (earlier.messageId === playback.messageId && playback.cursor.at !== 'ending')
    )
      return;
    const isCutShort = earlier.live && 'chapter' in cursor && !isSameChapter(cursor, playback.cursor);
    if (isCutShort)
      void this.rewrite({ ...earlier, cursor: { at: 'closed', chapter: cursor.chapter }, autoplayLeft: 1 });
    // This waits for earlier edits. Later ones do not wait for it, since they are for a newer message.
    else
      this.tidying = Promise.all([
        this.tidying,
        this.edits.then(() => this.editButtons(earlier, [], 'tidying')),
      ]).then(() => undefined);
  }

  removeButtons(playback: Playback): void {
    void this.setButtons(playback, []);
  }

  /** Posts a notice, such as why a playback has stopped. After a refusal the channel is tried last, since it would refuse again. */
  async announce({ id, channelId }: Playback, notice: Post, cause: unknown): Promise<void> {
    // In the channel it has no buttons, or catching up would take it for a round.
    const inChannel = (): Promise<string> =>
      this.deps.chat.post(channelId, { content: notice.content }, `${id}n${Date.now().toString(36)}`);
    const throughCaller = (error: unknown): Promise<string> =>
      this.orThroughCaller(error, (caller) => caller.announce(notice));
    const sent =
      cause instanceof Denied ? throughCaller(cause).catch(inChannel) : inChannel().catch(throughCaller);
    await sent.catch(this.logAndContinue(id, 'Could not post a notice.'));
  }

  async settled(): Promise<void> {
    await Promise.all([this.edits, this.reactions, this.tidying]);
  }

  private resultOf(playback: Playback): GameSource {
    const { hostId, presentation } = this.deps.policyOf(playback);
    return { resultUrl: playback.resultUrl, hostId, renamed: presentation.renamed };
  }

  private buttonsOf(playback: Playback): Button[] {
    return actionsFor(playback, this.deps.policyOf(playback)).map((action) => buttonFor(action, playback));
  }

  /** The last page has the draft's own buttons, and in a row below them, playback's. */
  private pagesFor(draft: Draft, playback: Playback): Post[] {
    const controls = this.buttonsOf(playback).map((button, at) => ({ ...button, startsRow: at === 0 }));
    return pagesOf({ ...draft, buttons: [...(draft.buttons ?? []), ...controls] });
  }

  private async publishMove(playback: Playback, to: Cursor): Promise<void> {
    for (const event of chapterEvents(playback.cursor, to)) await this.deps.publish(playback, event);
  }

  private async showStep(
    game: Game,
    before: Playback,
    arrived: Playback,
    { advance, nonce }: Posting,
  ): Promise<Playback> {
    const chat = this.deps.chat.as(urgencyOf(before, advance));
    const { id, channelId, cursor, live } = arrived;
    await this.publishMove(before, cursor);
    const draft = draftFor(game, arrived, this.deps.policyOf(arrived).presentation, before);
    const pages = this.pagesFor(draft, arrived);
    const post = pages[pages.length - 1];
    const canEdit = live && (cursor.at === 'closed' || Date.now() - live.postedAt < EDITABLE_MS);
    if (canEdit && advance !== 'repeat' && isSameChapter(cursor, before.cursor)) {
      await chat.edit(channelId, arrived.messageId, withHighlight(post, arrived));
      return arrived;
    }

    // A chapter that is posted again has pinged already.
    const isRepost = isSameChapter(cursor, before.cursor);
    const pings = isRepost ? [] : post.pings;
    const key = nonce ?? id + encodeCursor(cursor);
    // The page with the buttons goes last, so that once catching up finds it, the others are there too.
    for (const [page, earlier] of pages.slice(0, isRepost ? 0 : -1).entries())
      await chat.post(channelId, earlier, `${key}p${page}`);
    const messageId = await chat.post(channelId, { ...post, pings }, key);
    void draft.later
      ?.then(
        (fuller) =>
          fuller &&
          this.inTurn(() =>
            chat.edit(channelId, messageId, { ...pagesOf(fuller).slice(-1)[0], buttons: undefined }),
          ),
      )
      .catch(this.logAndContinue(id, 'Could not add the title chances.'));
    return {
      ...arrived,
      messageId,
      ...(live && { live: { postedAt: Date.now(), ...(isRepost && { isRepost }) } }),
    };
  }

  private async sendEnding(playback: Playback, post: Post, { advance }: Posting): Promise<Playback> {
    const cursor = { at: 'ending' } as const;
    await this.publishMove(playback, cursor);
    const messageId = await this.deps.chat
      .post(playback.channelId, post, playback.id + encodeCursor(cursor))
      .catch((error: unknown) => {
        if (advance !== 'finish') throw error;
        return this.orThroughCaller(error, (caller) => caller.announce(post));
      });
    return afterPosting(playback, cursor, messageId, Date.now());
  }

  /** Writes a message again, words and buttons. Failing that, the buttons at least. */
  private rewrite(playback: Playback): Promise<boolean> {
    const { chat, games } = this.deps;
    const buttons = this.buttonsOf(playback);
    const { presentation } = this.deps.policyOf(playback);
    const edit = (game: Game): Promise<void> => {
      const [post] = this.pagesFor(draftFor(game, playback, presentation), playback).slice(-1);
      return chat.edit(playback.channelId, playback.messageId, withHighlight(post, playback));
    };
    return this.inTurn(() =>
      games.use(this.resultOf(playback), edit).then(
        () => true,
        () => this.editButtons(playback, buttons),
      ),
    );
  }

  private async setButtons(playback: Playback, buttons: Button[]): Promise<boolean> {
    return playback.cursor.at === 'introduction' || this.inTurn(() => this.editButtons(playback, buttons));
  }

  private async editButtons(
    { id, channelId, messageId }: Playback,
    buttons: Button[],
    urgency: Urgency = 'asked',
  ): Promise<boolean> {
    try {
      await this.deps.chat
        .as(urgency)
        .setButtons(channelId, messageId, buttons)
        .catch((error: unknown) =>
          this.orThroughCaller(error, (caller) => caller.setButtons(messageId, buttons)),
        );
      return true;
    } catch (error) {
      this.logAndContinue(id, 'Could not change the buttons.')(error);
      return !isOutage(error);
    }
  }

  private inTurn<T>(edit: () => Promise<T>): Promise<T> {
    const done = this.edits.then(edit);
    this.edits = done.catch(() => undefined);
    return done;
  }

  private async orThroughCaller<T>(error: unknown, send: (caller: Caller) => Promise<T>): Promise<T> {
    if (error instanceof Denied && this.caller?.isReachable) return send(this.caller);
    throw error;
  }

  /** Play goes on without these: a user can add the ▶️, and a stale button gets an answer. */
  private logAndContinue(playback: string, message: string): (error: unknown) => void {
    return (err) => this.deps.log.warn({ playback, err }, message);
  }
}
