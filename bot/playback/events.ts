import { type Cursor, isSameCursor } from './cursor.js';
import type { Playback } from './playback.js';

/** `finished`: its last message is posted. `refused`: Discord would not take its first. `dropped`: it ended any other way. */
export type PlaybackEnd = 'finished' | 'refused' | 'dropped';

export type PlaybackEvent =
  | { kind: 'chapter opens' | 'face-off opens' | 'face-off ends' | 'chapter ends'; chapter: number }
  | { kind: 'game ends'; how: PlaybackEnd };

/**
 * Awaited before a chapter's message is sent, and before an ended playback leaves the store. After a crash or an outage it is
 * called again with the same event, so it must be idempotent.
 */
export type PlaybackListener = (playback: Playback, event: PlaybackEvent) => Promise<void>;

/** What happens to chapters when a playback moves from one cursor to another. */
export function chapterEvents(from: Cursor, to: Cursor): PlaybackEvent[] {
  const [was, now] = [from, to].map((cursor) =>
    'chapter' in cursor && cursor.at !== 'closed' ? [cursor.chapter] : [],
  );
  const isSame = was[0] === now[0];
  const events = (
    kind: Exclude<PlaybackEvent['kind'], 'game ends'>,
    chapters: number[],
    applies: boolean,
  ): PlaybackEvent[] => (applies ? chapters.map((chapter) => ({ kind, chapter })) : []);
  return [
    ...events('face-off ends', was, from.at === 'face-off' && !isSameCursor(from, to)),
    ...events('chapter ends', was, !isSame),
    ...events('chapter opens', now, !isSame),
    // A face-off that is posted again opens again.
    ...events('face-off opens', now, to.at === 'face-off'),
  ];
}
