import { md, type MessageLine, timestamp } from '../../messages/markdown.js';
import {
  endOfUtcDay,
  entrantsNeeded,
  FEWEST_TO_COUNT,
  isDayFull,
  MOST_UNOFFICIAL_A_DAY,
  RECENT_DAYS,
} from '../../members/counting.js';
import type { Server } from '../../members/server.js';
import { isOfficial, type SignUp } from './sign-up.js';

/** Why only official tournaments count in a server: its setting says so, or it has a running schedule. */
export type OfficialOnlyReason = 'setting' | 'schedule';

export interface CountingContext {
  /** Null if it is in a newer format, so that nothing can count. */
  server: Server | null;
  officialOnly: OfficialOnlyReason | undefined;
  now: number;
}

const OFFICIAL_ONLY: Record<OfficialOnlyReason, string> = {
  setting: "In this server, only scheduled tournaments and moderators' count.",
  schedule: "While this server has a weekly tournament, only scheduled tournaments and moderators' count.",
};

function willCountLine({ entrants }: SignUp, needed: number): MessageLine {
  if (entrants.length >= needed) return md`-# It will count in the standings.`;
  const why =
    needed > FEWEST_TO_COUNT
      ? `, which is half the size of the largest tournament in the last ${RECENT_DAYS} days`
      : '';
  return md`-# It will count in the standings if ${needed} or more play${why}.`;
}

/** Tells an open sign-up's readers whether it will count. */
export function countsLine(signUp: SignUp, { server, officialOnly, now }: CountingContext): MessageLine {
  if (!server)
    return md`-# It cannot count: a newer version of me stored this server's standings, and I cannot read them.`;
  if (isOfficial(signUp)) return willCountLine(signUp, FEWEST_TO_COUNT);
  if (officialOnly) return md`-# It will not count in the standings. ${OFFICIAL_ONLY[officialOnly]}`;
  const start = Math.max(signUp.startsAt ?? now, now);
  if (isDayFull(server, start))
    return md`-# It will not count in the standings unless it starts after ${timestamp(endOfUtcDay(start), 'f')}. Only ${MOST_UNOFFICIAL_A_DAY} tournaments that members host count in a day.`;
  return willCountLine(signUp, entrantsNeeded(server, start));
}
