import { matchesFromPlaces } from '../../bot/members/setup-migrations.js';

/** A released setup, with its result as it is stored today. */
export function withMatches(setup) {
  if (!setup?.result) return setup;
  const { url, tally } = setup.result;
  return { ...setup, result: { url, places: tally.places, matches: matchesFromPlaces(tally.places) } };
}
