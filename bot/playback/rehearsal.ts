import { compose, type Draft, type Post } from '../format/post.js';
import type { Game } from '../games/game.js';
import { cursorAfter, encodeCursor, isSameChapter } from './cursor.js';
import { arrivedAt, draftFor } from './drafts.js';
import type { Playback } from './playback.js';

/** All that a round's words depend on, outside the live view. */
function keyOf(arrived: Playback, before: Playback): string {
  return [encodeCursor(arrived.cursor), arrived.autoplayLeft, before.autoplayLeft].join();
}

/** The next round's message, written while nobody is waiting. Writing it is half of what the bot adds to the wait for a round. */
export class Rehearsal {
  private ready: { key: string; post: Post } | undefined;
  /** A game whose rounds overflow into files is too large to write twice. */
  private hasFiles = false;

  /** Call it once the chapter's extras are ready, or the message would lack them. */
  writeAfter(playback: Playback, game: Game): void {
    if (playback.live || this.hasFiles) return;
    const next = cursorAfter(playback.cursor, 'next', game.rounds);
    if (!isSameChapter(next, playback.cursor)) return;
    const arrived = arrivedAt(next, playback, game);
    const post = compose(draftFor(game, arrived, playback));
    // Files can be large, and thousands of games may be waiting.
    this.ready = post.files?.length ? undefined : { key: keyOf(arrived, playback), post };
  }

  /** The message that was written early, if it is for this very step, and otherwise a fresh one. */
  messageFor(game: Game, arrived: Playback, before: Playback): Post & Pick<Draft, 'later'> {
    if (this.ready?.key === keyOf(arrived, before)) return this.ready.post;
    const draft = draftFor(game, arrived, before);
    const post = compose(draft);
    this.hasFiles = Boolean(post.files?.length);
    return { ...post, later: draft.later };
  }
}
