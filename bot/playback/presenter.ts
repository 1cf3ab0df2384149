import type { Chat } from '../discord/chat.js';
import type { Interaction } from '../discord/interaction.js';
import type { Urgency } from '../discord/request-queue.js';
import { Denied, isOutage } from '../errors.js';
import type { Button } from '../messages/buttons.js';
import { turnIdOf } from '../ids.js';
import type { Post } from '../messages/post.js';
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
import {
  type Cursor,
  cursorAfter,
  encodeCursor,
  isSameChapter,
  movesOnByItself,
  skippedAhead,
  isSameCursor,
} from './cursor.js';
import { arrivedAt, draftFor, viewOf } from './drafts.js';
import { chapterEvents, type PlaybackListener } from './events.js';
import { Lateness } from './lateness.js';
import { buttonsOf, pagesFor, withHighlight } from './pages.js';
import type { Playback } from './playback.js';
import type { PlaybackPolicy } from './policy.js';
import { afterPosting, type Posting } from './step.js';
import { sendStep } from './step-sender.js';
import type { Timing } from './timing.js';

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

/** Puts one playback's messages in its channel, and keeps their ▶️ and buttons right. */
export class Presenter {
  /** Edits go one at a time, so that the last wins. Neither they nor reactions hold up the next round. */
  private edits: Promise<unknown> = Promise.resolve();
  private reactions: Promise<unknown> = Promise.resolve();
  private tidying: Promise<unknown> = Promise.resolve();
  private caller: Caller | undefined;

  private readonly lateness: Lateness;
  /** The latest step, so that writing its message again sums up the same rounds. */
  private lastMove: { from: Cursor; to: Cursor } | undefined;

  constructor(private readonly deps: PresenterDeps & { timing: Timing }) {
    this.lateness = new Lateness(deps.timing.autoplayDelayMs);
  }

  answerThrough(caller: Caller): void {
    this.caller = caller;
  }

  /** Shows what an advance leads to, and returns the playback as it then is. */
  post(playback: Playback, posting: Posting): Promise<Playback> {
    const { games, functions, policyOf } = this.deps;
    const result = this.resultOf(playback);
    if (posting.whyNoResults) {
      const link = policyOf(playback).presentation.renamed
        ? noLinkLine(playback.id)
        : linkLine(functions.lastKnownLinkTo(playback));
      return this.sendEnding(playback, lastMessageWithoutResults(link, posting.whyNoResults), posting);
    }
    const show = (): Promise<Playback> =>
      games.use(result, async (game) => {
        const { presentation } = policyOf(playback);
        const next = cursorAfter(playback.cursor, posting.advance, viewOf(game, playback), presentation);
        if ('chapter' in next) return this.showStep(game, playback, next, posting);
        const ending = await lastMessage(game, { ...playback, ...result }, presentation, functions);
        return this.sendEnding(playback, ending, posting);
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
    // The buttons change on Pause and Continue, after which there is no lost time to make up.
    this.lateness.reset();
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
    const turnId = turnIdOf({ hostId, guildId: playback.guildId });
    return { resultUrl: playback.resultUrl, turnId, renamed: presentation.renamed };
  }

  private buttonsOf(playback: Playback): Button[] {
    return buttonsOf(playback, this.deps.policyOf(playback));
  }

  /** The next step of a game that plays by itself can wait behind what users have just asked for. */
  private chatFor({ autoplayLeft, cursor, live }: Playback, { advance }: Posting): Chat {
    const followsARequest = movesOnByItself(cursor) && (this.caller !== undefined || !live);
    const urgency = advance === 'next' && autoplayLeft > 0 && !followsARequest ? 'step' : 'asked';
    return this.deps.chat.as(urgency, (waitedMs) => this.lateness.noteWait(waitedMs));
  }

  private async publishMove(playback: Playback, to: Cursor): Promise<void> {
    for (const event of chapterEvents(playback.cursor, to)) await this.deps.publish(playback, event);
  }

  private async showStep(
    game: Game,
    before: Playback,
    next: Cursor & { chapter: number },
    posting: Posting,
  ): Promise<Playback> {
    const mayCatchUp = before.live && posting.advance === 'next';
    const { cursor, skipped } = mayCatchUp
      ? skippedAhead(before.cursor, next, this.lateness.stepsBehind, game.live)
      : { cursor: next, skipped: 0 };
    this.lateness.noteSkipped(skipped);
    await this.publishMove(before, cursor);
    const arrived = arrivedAt(cursor, before, game);
    const step = { game, policy: this.deps.policyOf(arrived), before, arrived, posting };
    const shown = await sendStep(this.chatFor(before, posting), step, (later) => {
      later
        .then((edit) => edit && this.inTurn(edit))
        .catch(this.logAndContinue(before.id, 'Could not add the title chances.'));
    });
    this.lastMove = { from: before.cursor, to: cursor };
    void viewOf(game, before).prepare(next.chapter);
    return shown;
  }

  private async sendEnding(playback: Playback, post: Post, posting: Posting): Promise<Playback> {
    const cursor = { at: 'ending' } as const;
    await this.publishMove(playback, cursor);
    const chat = playback.live ? this.chatFor(playback, posting) : this.deps.chat;
    const messageId = await chat
      .post(playback.channelId, post, playback.id + encodeCursor(cursor))
      .catch((error: unknown) => {
        if (posting.advance !== 'finish') throw error;
        return this.orThroughCaller(error, (caller) => caller.announce(post));
      });
    return afterPosting(playback, cursor, messageId, Date.now());
  }

  /** Writes a message again, words and buttons. Failing that, the buttons at least. */
  private rewrite(playback: Playback): Promise<boolean> {
    const { chat, games } = this.deps;
    const buttons = this.buttonsOf(playback);
    const policy = this.deps.policyOf(playback);
    const { lastMove } = this;
    const from = lastMove && isSameCursor(lastMove.to, playback.cursor) ? lastMove.from : playback.cursor;
    const edit = (game: Game): Promise<void> => {
      const draft = draftFor(game, playback, policy.presentation, { ...playback, cursor: from });
      const [post] = pagesFor(draft, playback, policy).slice(-1);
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
