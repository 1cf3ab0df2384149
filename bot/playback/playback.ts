import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import { Cast } from '../games/cast.js';
import { NOBODY, snowflake } from '../ids.js';
import { Cursor } from './cursor.js';

/** The newest. Format 2 adds knockouts, the live view and members' games. Any other playback is still format 1. */
const PLAYBACK_FORMAT = 2;

/** A game being played in a channel. */
const Playback = z.object({
  format: z.literal([1, PLAYBACK_FORMAT]),
  /** Not the result's id, which would give the ending away in buttons and logs. */
  id: z.string(),
  resultUrl: z.string(),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** `NOBODY` once the host has been forgotten. */
  hostId: snowflake,
  cast: z.optional(Cast),
  control: z.enum(['anyone', 'host']),
  canSkip: z.boolean(),
  maxFileBytes: z.number(),
  cursor: Cursor,
  /** The newest message. Before the first round, an id that is older than any. */
  messageId: snowflake,
  /** No message up to this one is a round that was posted but not saved. */
  searchedTo: z.nullable(snowflake),
  /** Set in the live view, to when the newest message was posted. */
  live: z.optional(z.object({ postedAt: z.number() })),
  /** Rounds that Autoplay may still post; 0 when it is off. In the live view it does not count down. */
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
export type PlaybackPlan = Omit<Playback, 'format' | 'cursor' | 'searchedTo' | 'lastActiveAt' | 'live'> & {
  inLiveView: boolean;
  recordFormat: number;
};

export function newPlayback({ inLiveView, recordFormat, ...plan }: PlaybackPlan, now: number): Playback {
  return {
    format: inLiveView || recordFormat > 1 ? PLAYBACK_FORMAT : 1,
    ...plan,
    ...(inLiveView && { live: { postedAt: now } }),
    cursor: { at: 'introduction' },
    searchedTo: null,
    lastActiveAt: now,
  };
}

/** A channel has one game playing by itself in each lane. Together they stay inside its limit of 5 messages in 5 seconds. */
export type ChannelLane = 'autoplay' | 'live' | 'tournament';

export function laneOf({ live, cast }: Playback): ChannelLane {
  if (cast?.kind === 'tournament') return 'tournament';
  return live ? 'live' : 'autoplay';
}

/** The playback with no trace of a member. Their wizard fights on, and their game is anyone's to advance. */
export function playbackWithout(userId: string, playback: Playback): Playback {
  const { hostId, cast } = playback;
  return {
    ...playback,
    ...(hostId === userId && { hostId: NOBODY, control: 'anyone' }),
    ...(cast && { cast: { ...cast, owners: cast.owners.map((owner) => (owner === userId ? null : owner)) } }),
  };
}
