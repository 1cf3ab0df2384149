// Which tournaments count in the standings. An official one is scheduled, or hosted by a moderator. The limits on all others keep
// a few friends from outscoring a whole server.
import { DAY_MS } from '../durations.js';
import { type Claim, isCounted, type Server } from './server.js';

export const FEWEST_TO_COUNT = 3;
export const MOST_UNOFFICIAL_A_DAY = 5;
export const RECENT_DAYS = 30;

export function endOfUtcDay(at: number): number {
  return (Math.floor(at / DAY_MS) + 1) * DAY_MS;
}

function claimsNotVoided({ claims, tournaments }: Server): Claim[] {
  return claims.filter(({ id }) => !tournaments.some((one) => one.id === id && one.isVoid));
}

/** How many entrants an unofficial tournament needs: half as many as the largest that has counted lately. */
export function entrantsNeeded(server: Server, at: number): number {
  const isRecent = (one: { at: number }): boolean => at - one.at < RECENT_DAYS * DAY_MS;
  const finished = server.tournaments.filter((one) => isCounted(one) && isRecent(one));
  const started = [...claimsNotVoided(server), ...(server.older?.sizes ?? [])].filter(isRecent);
  const sizes = [...finished.map((one) => one.entrants.length), ...started.map((claim) => claim.entrants)];
  return Math.max(FEWEST_TO_COUNT, ...sizes.map((size) => Math.ceil(size / 2)));
}

/** True if no more unofficial tournaments can count on that UTC day. */
export function isDayFull(server: Server, at: number): boolean {
  const sameDay = claimsNotVoided(server).filter((claim) => endOfUtcDay(claim.at) === endOfUtcDay(at));
  return sameDay.filter((claim) => !claim.isOfficial).length >= MOST_UNOFFICIAL_A_DAY;
}

export function hasClaim({ claims }: Server, id: string): boolean {
  return claims.some((claim) => claim.id === id);
}

function qualifies(server: Server, { at, entrants, isOfficial }: Claim): boolean {
  if (isOfficial) return entrants >= FEWEST_TO_COUNT;
  return entrants >= entrantsNeeded(server, at) && !isDayFull(server, at);
}

/** Adds a tournament that is starting to `claims`, if it counts. */
export function withClaim(server: Server, claim: Claim): Server {
  if (hasClaim(server, claim.id) || !qualifies(server, claim)) return server;
  const lastDay = server.claims.filter(({ at }) => claim.at - at < DAY_MS);
  return { ...server, claims: [...lastDay, claim] };
}

export function withoutClaim(server: Server, id: string): Server {
  return { ...server, claims: server.claims.filter((claim) => claim.id !== id) };
}
