import { rosterOdds, type RosterOdds, type RosterOddsOptions } from '../duel/odds/roster-odds.js';
import { type Reading, refusal } from '../problems.js';
import type { InputFile } from '../text/decode.js';
import { readCompetitors, readSeed } from './read.js';

export interface OddsOptions extends RosterOddsOptions {
  strict?: boolean;
}

const OVER_BUDGET =
  'These battles are so many and so long that one of each is over the limit on work for odds. Use fewer competitors, or less HP or DEF.';

/** Reads a competitor file, and works out the odds of every pairing in it. */
export function odds(file: InputFile, options: OddsOptions = {}): Reading<RosterOdds> {
  const roster = readCompetitors(file, { strict: options.strict });
  if (!roster.ok) return roster;
  const seed = options.seed === undefined ? undefined : readSeed(options.seed);
  if (seed && !seed.ok) return seed;

  const value = rosterOdds(roster.value, { ...options, seed: seed?.value });
  return value ? { ...roster, value } : refusal(file.name, OVER_BUDGET);
}
