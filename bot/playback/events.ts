import type { Cursor } from './cursor.js';
import type { Playback } from './playback.js';

/** `finished`: its last message is posted. `refused`: Discord would not take its first. `dropped`: it ended any other way. */
export type PlaybackEnd = 'finished' | 'refused' | 'dropped';

export type PlaybackEvent =
  | { kind: 'chapter opens' | 'chapter ends'; chapter: number }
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
  if (was[0] === now[0]) return [];
  return [
    ...was.map((chapter) => ({ kind: 'chapter ends', chapter }) as const),
    ...now.map((chapter) => ({ kind: 'chapter opens', chapter }) as const),
  ];
}
