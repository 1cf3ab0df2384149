import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import { NOBODY, snowflake } from '../ids.js';
import { Cursor } from './cursor.js';

const PLAYBACK_FORMAT = 3;

/** A game being played in a channel. */
const Playback = z.object({
  format: z.literal(PLAYBACK_FORMAT),
  /** Not the result's id, which would give the ending away in buttons and logs. */
  id: z.string(),
  /** The bot that posts it. Older documents may lack it. */
  applicationId: z.optional(snowflake),
  resultUrl: z.string(),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** `NOBODY` once the host has been forgotten, and in a members' game, whose policy knows its host. */
  hostId: snowflake,
  /** Names the feature that gives it its policy. A game from a file has none. */
  kind: z.optional(z.string()),
  /** The players' ids in a migrated members' game. Only `/forget` reads them. */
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

const Version2 = z.looseObject({ cast: z.optional(z.object({ kind: z.string(), owners: z.unknown() })) });

/** Format 2 only added knockouts and the live view. */
function fromVersion1(stored: unknown): unknown {
  return stored;
}

function fromVersion2(stored: unknown): object {
  const { cast, ...rest } = Version2.parse(stored);
  return { ...rest, format: 3, ...(cast && { kind: cast.kind, formerOwners: cast.owners }) };
}

export const PLAYBACKS: DocumentKind<Playback> = {
  noun: 'playback',
  folder: 'playbacks/',
  storageVersion: PLAYBACK_FORMAT,
  migrations: [fromVersion1, fromVersion2],
  schema: Playback,
};

/** What it takes to start one. `messageId` is any id of Discord's from before its first post: a command's, or a message's. */
export type PlaybackPlan = Omit<Playback, 'format' | 'cursor' | 'searchedTo' | 'lastActiveAt' | 'live'> & {
  inLiveView: boolean;
};

export function newPlayback({ inLiveView, ...plan }: PlaybackPlan, now: number): Playback {
  return {
    format: PLAYBACK_FORMAT,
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
