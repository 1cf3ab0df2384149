import * as z from 'zod/mini';
import type { LiveView, Presentation, RoundsView } from '../games/game.js';

const index = z.int().check(z.nonnegative());

/**
 * What a playback's newest message shows. In the live view a `round` is a step, a `face-off` may come before the first, and
 * `closed` is what a chapter leaves. In the other view, `skipped` is a chapter's last round, reached by Skip battle, and an `interlude` is a chapter that is no fight.
 */
export const Cursor = z.discriminatedUnion('at', [
  z.object({ at: z.literal('introduction') }),
  z.object({ at: z.literal('round'), chapter: index, round: index }),
  z.object({ at: z.enum(['skipped', 'interlude', 'face-off', 'closed']), chapter: index }),
  z.object({ at: z.literal('ending') }),
]);
export type Cursor = z.infer<typeof Cursor>;

export type Advance = 'next' | 'skip' | 'finish' | 'repeat';

/** Where an advance leads, in either view. */
export function cursorAfter(
  cursor: Cursor,
  advance: Advance,
  view: RoundsView | LiveView,
  presentation: Presentation = {},
): Cursor {
  const startOf = (chapter: number): Cursor => {
    if (chapter === view.chapters) return { at: 'ending' };
    if ('closing' in view && view.skips?.(chapter)) return startOf(chapter + 1);
    if ('closing' in view && view.faceOff?.(chapter, presentation)) return { at: 'face-off', chapter };
    return 'isInterlude' in view && view.isInterlude(chapter)
      ? { at: 'interlude', chapter }
      : { at: 'round', chapter, round: 0 };
  };
  if (advance === 'repeat') return cursor;
  if (advance === 'finish' || cursor.at === 'ending') return { at: 'ending' };
  if (cursor.at === 'introduction') return startOf(0);

  const { chapter } = cursor;
  if (cursor.at === 'face-off')
    return advance === 'next' ? { at: 'round', chapter, round: 0 } : { at: 'closed', chapter };
  if (cursor.at !== 'round') return startOf(chapter + 1);
  const hasMore = cursor.round + 1 < view.stepsIn(chapter);
  if (hasMore && advance === 'next') return { at: 'round', chapter, round: cursor.round + 1 };
  if ('closing' in view) return { at: 'closed', chapter };
  return hasMore ? { at: 'skipped', chapter } : startOf(chapter + 1);
}

/**
 * The cursor up to `steps` further on, in the same chapter of the live view, and how many steps that passes. A chapter's
 * opening is never passed. Nor is its last step, which sums up the rounds before it.
 */
export function skippedAhead(
  from: Cursor,
  next: Cursor,
  steps: number,
  view: LiveView,
): { cursor: Cursor; skipped: number } {
  if (next.at !== 'round' || !isSameChapter(from, next)) return { cursor: next, skipped: 0 };
  const round = Math.min(next.round + steps, view.stepsIn(next.chapter) - 1);
  return { cursor: { ...next, round }, skipped: round - next.round };
}

/** The next message follows these without waiting for anyone. */
export function movesOnByItself({ at }: Cursor): boolean {
  return at === 'introduction' || at === 'skipped' || at === 'interlude';
}

export function isSameChapter(one: Cursor, other: Cursor): boolean {
  return 'chapter' in one && 'chapter' in other && one.chapter === other.chapter;
}

export function isSameCursor(one: Cursor, other: Cursor): boolean {
  return encodeCursor(one) === encodeCursor(other);
}

const LETTERS = { skipped: 's', interlude: 'n', 'face-off': 'f', closed: 'c' } as const;

/** At most 10 characters, for nonces and buttons' ids. Buttons outlive a release, so the form is fixed. */
export function encodeCursor(cursor: Cursor): string {
  if (cursor.at === 'round') return `r${cursor.chapter}.${cursor.round}`;
  return 'chapter' in cursor ? LETTERS[cursor.at] + cursor.chapter : cursor.at[0];
}

/** Only the cursors that a button can hold. */
export function decodeCursor(text: string): Cursor | undefined {
  if (text === 'i') return { at: 'introduction' };
  const [, letter, chapter, round] = /^([a-z])(\d{1,5})(?:\.(\d{1,5}))?$/.exec(text) ?? [];
  if (letter === 'r' && round) return { at: 'round', chapter: Number(chapter), round: Number(round) };
  const at = (['skipped', 'interlude', 'face-off', 'closed'] as const).find(
    (kind) => LETTERS[kind] === letter,
  );
  return at && { at, chapter: Number(chapter) };
}
