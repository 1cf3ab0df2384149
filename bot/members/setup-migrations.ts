// The parts of a game's setup that older challenges and sign-ups stored in another shape.
import * as z from 'zod/mini';
import type { MatchResult } from '../../core/wizards/tournament/bracket.js';
import { firstSeats, inPairs } from '../../core/wizards/tournament/formats/knockout.js';

/** Version 1 stored the setup as `draw`, and its players as `contenders`. */
export const Version1Setup = z.pipe(
  z.nullable(z.looseObject({ contenders: z.unknown() })),
  z.transform((draw) => draw && { ...draw, players: draw.contenders }),
);

/** Older formats stored only places, and held only knockouts and duels. There, the winner of a match has the better place. */
export function matchesFromPlaces(places: number[]): MatchResult[] {
  const matches: MatchResult[] = [];
  let seats = firstSeats(places.length);
  while (seats.length > 1)
    seats = inPairs(seats).map(([upper, lower]) => {
      if (upper === null || lower === null) return upper ?? lower;
      const better = places[upper] < places[lower] ? upper : lower;
      const winner = places[upper] === places[lower] ? null : better;
      matches.push({ a: Math.min(upper, lower), b: Math.max(upper, lower), winner });
      return winner;
    });
  return matches;
}

const Version2Result = z.pipe(
  z.object({ url: z.string(), tally: z.object({ places: z.array(z.number()) }) }),
  z.transform(({ url, tally: { places } }) => ({ url, places, matches: matchesFromPlaces(places) })),
);

/** Version 2 stored a result's places, and no matches. */
export const Version2Setup = z.nullable(z.looseObject({ result: z.optional(Version2Result) }));
