import { Interaction } from '../discord/interaction.js';
import { Denied, isOutage } from '../errors.js';
import type { Button } from '../format/buttons.js';
import { BLANK, md } from '../format/markdown.js';
import { compose, type Post } from '../format/post.js';
import { FunctionsClient } from '../functions-client.js';
import type { Game } from '../games/game.js';
import { lastMessage, lastMessageWithoutResults } from '../games/last-message.js';
import { GameLibrary } from '../games/library.js';
import type { Logger } from '../log.js';
import { Chat } from './chat.js';
import { buttonsFor } from './controls.js';
import { Cursor, cursorAfter, encodeCursor } from './cursor.js';
import type { Playback } from './playback.js';
import { afterPosting, AUTOPLAY_ROUNDS, type Posting } from './step.js';

/** The command or press that last asked something of a playback. Its answers get through when posts do not. */
export type Caller = Pick<Interaction, 'isReachable' | 'announce' | 'setButtons'>;

export interface Stagehands {
  chat: Chat;
  games: GameLibrary;
  functions: FunctionsClient;
  log: Logger;
}

const AUTOPLAY_PAUSED = md`⏸️ Autoplay has paused, as it does after ${AUTOPLAY_ROUNDS} rounds. Press **Autoplay** to go on.`;

/** Puts one playback's messages in its channel, and keeps their ▶️ and buttons right. */
export class Presenter {
  /** Edits go one at a time, so that the last wins. Neither they nor reactions hold up the next round. */
  private edits: Promise<unknown> = Promise.resolve();
  private reactions: Promise<unknown> = Promise.resolve();
  private caller: Caller | undefined;

  constructor(private readonly hands: Stagehands) {}

  answerThrough(caller: Caller): void {
    this.caller = caller;
  }

  /** Posts the message that an advance leads to, and returns the playback as it then is. */
  post(playback: Playback, posting: Posting): Promise<Playback> {
    const { games, functions } = this.hands;
    if (posting.without) {
      const link = functions.lastKnownLinkTo(playback);
      return this.send(playback, { at: 'ending' }, lastMessageWithoutResults(link, posting.without), posting);
    }
    return games.use(playback, async (game) => {
      const cursor = cursorAfter(playback.cursor, posting.advance, game);
      if (!('chapter' in cursor))
        return this.send(playback, cursor, await lastMessage(game, playback, functions), posting);
      const posted = await this.send(playback, cursor, roundPost(game, cursor, playback), posting);
      void game.prepare(cursor.chapter);
      return posted;
    });
  }

  addArrow({ id, channelId, messageId, cursor }: Playback): void {
    if (cursor.at !== 'round') return;
    this.reactions = this.reactions
      .then(() => this.hands.chat.addArrow(channelId, messageId))
      .catch(this.shrug(id, 'Could not add ▶️.'));
  }

  showButtons(playback: Playback): void {
    this.setButtons(playback, buttonsFor(playback));
  }

  removeButtons(earlier: Playback): void {
    this.setButtons(earlier, []);
  }

  /** For what is no round: why a playback has stopped. After a refusal the channel is tried last, as it would refuse again. */
  async announce({ id, channelId }: Playback, notice: Post, cause: unknown): Promise<void> {
    // In the channel it has no buttons, or catching up would take it for a round.
    const inChannel = (): Promise<string> =>
      this.hands.chat.post(channelId, { content: notice.content }, `${id}n${Date.now().toString(36)}`);
    const throughCaller = (error: unknown): Promise<string> =>
      this.orThroughCaller(error, (caller) => caller.announce(notice));
    const sent =
      cause instanceof Denied ? throughCaller(cause).catch(inChannel) : inChannel().catch(throughCaller);
    await sent.catch(this.shrug(id, 'Could not post a notice.'));
  }

  async settled(): Promise<void> {
    await Promise.all([this.edits, this.reactions]);
  }

  private async send(
    playback: Playback,
    cursor: Cursor,
    post: Post,
    { advance, nonce }: Posting,
  ): Promise<Playback> {
    const posted = afterPosting(playback, cursor, playback.messageId, Date.now());
    const messageId = await this.hands.chat
      .post(
        playback.channelId,
        { ...post, buttons: buttonsFor(posted) },
        nonce ?? playback.id + encodeCursor(cursor),
      )
      .catch((error: unknown) => {
        if (advance !== 'finish' || isOutage(error)) throw error;
        return this.orThroughCaller(error, (caller) => caller.announce(post));
      });
    return { ...posted, messageId };
  }

  private setButtons({ id, channelId, messageId, cursor }: Playback, buttons: Button[]): void {
    if (cursor.at === 'introduction') return;
    this.edits = this.edits
      .then(() => this.hands.chat.setButtons(channelId, messageId, buttons))
      .catch((error: unknown) =>
        this.orThroughCaller(error, (caller) => caller.setButtons(messageId, buttons)),
      )
      .catch(this.shrug(id, 'Could not change the buttons.'));
  }

  private async orThroughCaller<T>(error: unknown, send: (caller: Caller) => Promise<T>): Promise<T> {
    if (error instanceof Denied && this.caller?.isReachable) return send(this.caller);
    throw error;
  }

  /** Play goes on without these: a user can add the ▶️, and a stale button gets an answer. */
  private shrug(playback: string, message: string): (error: unknown) => void {
    return (err) => this.hands.log.warn({ playback, err }, message);
  }
}

function roundPost(game: Game, cursor: Cursor & { chapter: number }, before: Playback): Post {
  const draft = game.round(
    cursor.chapter,
    cursor.at === 'round' ? cursor.round : game.roundsIn(cursor.chapter) - 1,
  );
  const pauses = before.autoplayLeft > 0 && afterPosting(before, cursor, '', 0).autoplayLeft === 0;
  return compose({
    ...draft,
    head: [...(cursor.at === 'skipped' ? [md`-# ⏭️ Skipped to the end of the battle`] : []), ...draft.head],
    foot: [...(draft.foot ?? []), ...(pauses ? [BLANK, AUTOPLAY_PAUSED] : [])],
  });
}
