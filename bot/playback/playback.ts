import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import { snowflake } from '../ids.js';
import { Cursor } from './cursor.js';

/** Raise it, with a migration in `PLAYBACKS.open`, when old code could misread a stored playback. */
export const PLAYBACK_FORMAT = 1;

/** A game being played in a channel. */
const Playback = z.object({
  format: z.literal(PLAYBACK_FORMAT),
  /** Not the result's id, which would give the ending away in buttons and logs. */
  id: z.string(),
  resultUrl: z.string(),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  hostId: snowflake,
  control: z.enum(['anyone', 'host']),
  canSkip: z.boolean(),
  maxFileBytes: z.number(),
  cursor: Cursor,
  /** The newest message. Before the first round, an id that is older than any. */
  messageId: snowflake,
  /** No message up to this one is a round that was posted but not saved. */
  searchedTo: z.nullable(snowflake),
  /** Rounds that Autoplay may still post; 0 when it is off. */
  autoplayLeft: z.number(),
  /** In milliseconds since 1970. */
  lastActiveAt: z.number(),
});
export type Playback = z.infer<typeof Playback>;

export const PLAYBACKS: DocumentKind<Playback> = {
  noun: 'playback',
  folder: 'playbacks/',
  format: PLAYBACK_FORMAT,
  open: (stored) => Playback.parse(stored),
};

/** What it takes to start one. `messageId` is any id of Discord's from before its first post: a command's, or a message's. */
export type PlaybackPlan = Omit<Playback, 'format' | 'cursor' | 'searchedTo' | 'lastActiveAt'>;

export function newPlayback(plan: PlaybackPlan, now: number): Playback {
  return {
    format: PLAYBACK_FORMAT,
    ...plan,
    cursor: { at: 'introduction' },
    searchedTo: null,
    lastActiveAt: now,
  };
}
