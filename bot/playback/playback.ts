import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import { NOBODY, snowflake } from '../ids.js';
import { Cursor } from './cursor.js';

/** Format 2 adds knockouts and the live view, and format 3 has `kind`. A playback uses the oldest format that can hold it. */
const PLAYBACK_FORMAT = 3;

/** A game being played in a channel. */
const Playback = z.object({
  format: z.literal([1, 2, PLAYBACK_FORMAT]),
  /** Not the result's id, which would give the ending away in buttons and logs. */
  id: z.string(),
  /** The bot that posts it. Earlier releases did not store this. */
  applicationId: z.optional(snowflake),
  resultUrl: z.string(),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** `NOBODY` once the host has been forgotten, and in a members' game, whose policy knows its host. */
  hostId: snowflake,
  /** Names the feature that gives it its policy. A game from a file has none. */
  kind: z.optional(z.string()),
  /** In format 2, a members' game held its players' ids. They are no longer read, but `/forget` must find them. */
  formerOwners: z.optional(z.array(z.nullable(snowflake))),
  control: z.enum(['anyone', 'host']),
  canSkip: z.boolean(),
  maxFileBytes: z.number(),
  cursor: Cursor,
  /** The newest message. Before the first round, an id that is older than any. */
  messageId: snowflake,
  /** Catching up has read the channel as far as this message, and need not read it again. */
  searchedTo: z.nullable(snowflake),
  /** Set in the live view, to when the newest message was posted. */
  live: z.optional(z.object({ postedAt: z.number(), isRepost: z.optional(z.boolean()) })),
  /** Rounds that Autoplay may still post; 0 when it is off. In the live view it does not count down. */
  autoplayLeft: z.number(),
  /** In milliseconds since 1970. */
  lastActiveAt: z.number(),
});
export type Playback = z.infer<typeof Playback>;

const Format2 = z.looseObject({ cast: z.optional(z.object({ kind: z.string(), owners: z.unknown() })) });

export const PLAYBACKS: DocumentKind<Playback> = {
  noun: 'playback',
  folder: 'playbacks/',
  format: PLAYBACK_FORMAT,
  open(stored) {
    const { cast, ...rest } = Format2.parse(stored);
    return Playback.parse(cast ? { ...rest, format: 3, kind: cast.kind, formerOwners: cast.owners } : rest);
  },
};

/** What it takes to start one. `messageId` is any id of Discord's from before its first post: a command's, or a message's. */
export type PlaybackPlan = Omit<Playback, 'format' | 'cursor' | 'searchedTo' | 'lastActiveAt' | 'live'> & {
  inLiveView: boolean;
  recordFormat: number;
};

export function newPlayback({ inLiveView, recordFormat, ...plan }: PlaybackPlan, now: number): Playback {
  return {
    format: plan.kind ? 3 : inLiveView || recordFormat > 1 ? 2 : 1,
    ...plan,
    ...(inLiveView && { live: { postedAt: now } }),
    cursor: { at: 'introduction' },
    searchedTo: null,
    lastActiveAt: now,
  };
}

export function holdsMember({ hostId, formerOwners }: Playback, userId: string): boolean {
  return hostId === userId || formerOwners?.includes(userId) === true;
}

/** The playback without a member's id. If they were its host, anyone may now advance it. */
export function playbackWithout(userId: string, stored: Playback): Playback {
  const playback = { ...stored, formerOwners: undefined };
  return playback.hostId === userId ? { ...playback, hostId: NOBODY, control: 'anyone' } : playback;
}
