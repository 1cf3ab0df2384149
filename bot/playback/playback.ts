import { randomBytes } from 'node:crypto';
import * as z from 'zod/mini';
import { NewerFormatError } from '../../core/result/record.js';
import { Cursor } from './cursor.js';

/** Raise it, with a migration in `openPlayback`, when old code could misread a stored playback. */
export const PLAYBACK_FORMAT = 1;

const snowflake = z.string().check(z.regex(/^\d+$/));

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
  /** The newest message. Before the first round, the command's id, which is older than any. */
  messageId: snowflake,
  /** No message up to this one is a round that was posted but not saved. */
  searchedTo: z.nullable(snowflake),
  /** Rounds that Autoplay may still post; 0 when it is off. */
  autoplayLeft: z.number(),
  /** In milliseconds since 1970. */
  lastActiveAt: z.number(),
});
export type Playback = z.infer<typeof Playback>;

export function newPlaybackId(): string {
  return randomBytes(6).toString('hex');
}

export function openPlayback(json: string): Playback {
  const stored: unknown = JSON.parse(json);
  const { format } = z.object({ format: z.number() }).parse(stored);
  if (format > PLAYBACK_FORMAT) throw new NewerFormatError('playback', format, PLAYBACK_FORMAT);
  return Playback.parse(stored);
}

export function isLaterId(id: string, than: string): boolean {
  return BigInt(id) > BigInt(than);
}
