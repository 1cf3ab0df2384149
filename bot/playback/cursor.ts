import * as z from 'zod/mini';
import type { Game } from '../games/game.js';

const index = z.int().check(z.nonnegative());

/** What a playback's newest message shows. `skipped` is a chapter's last round, reached by Skip battle. */
export const Cursor = z.discriminatedUnion('at', [
  z.object({ at: z.literal('introduction') }),
  z.object({ at: z.literal('round'), chapter: index, round: index }),
  z.object({ at: z.literal('skipped'), chapter: index }),
  z.object({ at: z.literal('ending') }),
]);
export type Cursor = z.infer<typeof Cursor>;

export type Advance = 'next' | 'skip' | 'finish' | 'repeat';

export function cursorAfter(
  cursor: Cursor,
  advance: Advance,
  game: Pick<Game, 'chapters' | 'roundsIn'>,
): Cursor {
  if (advance === 'repeat') return cursor;
  if (advance === 'finish' || cursor.at === 'ending') return { at: 'ending' };
  if (cursor.at === 'introduction') return { at: 'round', chapter: 0, round: 0 };

  const { chapter } = cursor;
  if (cursor.at === 'round' && cursor.round + 1 < game.roundsIn(chapter)) {
    return advance === 'skip'
      ? { at: 'skipped', chapter }
      : { at: 'round', chapter, round: cursor.round + 1 };
  }
  return chapter + 1 < game.chapters ? { at: 'round', chapter: chapter + 1, round: 0 } : { at: 'ending' };
}

/** The next message follows these without waiting for anyone. */
export function movesOnByItself({ at }: Cursor): boolean {
  return at === 'introduction' || at === 'skipped';
}

/** At most 10 characters, for nonces and buttons' ids. Buttons outlive a release, so the form is fixed. */
export function encodeCursor(cursor: Cursor): string {
  if (cursor.at === 'round') return `r${cursor.chapter}.${cursor.round}`;
  return cursor.at === 'skipped' ? `s${cursor.chapter}` : cursor.at[0];
}

/** Only the cursors that a button can hold. */
export function decodeCursor(text: string): Cursor | undefined {
  if (text === 'i') return { at: 'introduction' };
  const [, chapter, round, skipped] = /^(?:r(\d{1,5})\.(\d{1,5})|s(\d{1,5}))$/.exec(text) ?? [];
  if (skipped) return { at: 'skipped', chapter: Number(skipped) };
  return round ? { at: 'round', chapter: Number(chapter), round: Number(round) } : undefined;
}
