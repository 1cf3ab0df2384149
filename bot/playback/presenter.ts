import { md } from '../format/markdown.js';
import { compose, type Post } from '../format/post.js';
import type { GameLibrary } from '../games/library.js';
import type { Logger } from '../log.js';
import type { Chat } from './chat.js';
import { buttonsFor } from './controls.js';
import { type Cursor, cursorAfter, encodeCursor } from './cursor.js';
import type { Playback } from './playback.js';
import { afterPosting, type Posting } from './step.js';

/** Puts one playback's messages in its channel, and keeps their ▶️ and buttons right. */
export class Presenter {
  /** Edits go one at a time, so that the last wins. Neither they nor reactions hold up the next round. */
  private edits: Promise<unknown> = Promise.resolve();
  private reactions: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly chat: Chat,
    private readonly games: GameLibrary,
    private readonly log: Logger,
  ) {}

  /** Posts the message that an advance leads to, and returns the playback as it then is. */
  async post(playback: Playback, { advance, nonce }: Posting): Promise<Playback> {
    const game = await this.games.open(playback.resultUrl);
    const cursor = cursorAfter(playback.cursor, advance, game);
    const post = await this.postFor(cursor, playback);
    const posted = afterPosting(playback, cursor, playback.messageId, Date.now());
    const messageId = await this.chat.post(
      playback.channelId,
      post,
      nonce ?? playback.id + encodeCursor(cursor),
      buttonsFor(posted),
    );
    if ('chapter' in cursor) void game.prepare(cursor.chapter);
    return { ...posted, messageId };
  }

  addArrow({ id, channelId, messageId, cursor }: Playback): void {
    if (cursor.at !== 'round') return;
    this.reactions = this.reactions
      .then(() => this.chat.addArrow(channelId, messageId))
      .catch(this.shrug(id, 'Could not add ▶️.'));
  }

  showButtons(playback: Playback): void {
    this.edit(playback, buttonsFor(playback));
  }

  removeButtons(earlier: Playback): void {
    if (earlier.cursor.at !== 'introduction') this.edit(earlier, []);
  }

  /** For what is no round: an apology, or why a playback ended early. */
  async announce({ id, channelId }: Playback, content: string): Promise<void> {
    await this.chat
      .post(channelId, { content }, `${id}n${Date.now().toString(36)}`)
      .catch(this.shrug(id, 'Could not post a notice.'));
  }

  async settled(): Promise<void> {
    await Promise.all([this.edits, this.reactions]);
  }

  private async postFor(cursor: Cursor, { resultUrl, maxFileBytes }: Playback): Promise<Post> {
    if (!('chapter' in cursor)) return this.games.lastMessage(resultUrl, maxFileBytes);
    const game = await this.games.open(resultUrl);
    if (cursor.at === 'round') return compose(game.round(cursor.chapter, cursor.round));
    const draft = game.round(cursor.chapter, game.roundsIn(cursor.chapter) - 1);
    return compose({
      ...draft,
      head: [md`-# ⏭️ Skipped to the end of the battle`, ...draft.head],
    });
  }

  private edit({ id, channelId, messageId }: Playback, buttons: ReturnType<typeof buttonsFor>): void {
    this.edits = this.edits
      .then(() => this.chat.setButtons(channelId, messageId, buttons))
      .catch(this.shrug(id, 'Could not change the buttons.'));
  }

  /** Play goes on without these: a user can add the ▶️, and a stale button gets an answer. */
  private shrug(playback: string, message: string): (error: unknown) => void {
    return (err) => this.log.warn({ playback, err }, message);
  }
}
