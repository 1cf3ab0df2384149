import { rosterOdds, type RosterOdds, type RosterOddsOptions } from '../odds/roster-odds.js';
import type { TableRule } from '../sampling/budget.js';
import type { InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { readRoster, readSeed } from './read.js';

export interface OddsOptions extends RosterOddsOptions {
  strict?: boolean;
}

const OVER_BUDGET =
  'These battles are so many and so long that one of each is over the limit on work for odds. Use fewer competitors, or less HP or DEF.';

/** Reads a competitor file, and works out the odds of every pairing in it. */
export function odds(file: InputFile, options: OddsOptions = {}): Reading<RosterOdds> {
  return oddsWithin(file, options);
}

/** For a caller that must watch its memory. */
export function oddsWithin(
  file: InputFile,
  options: OddsOptions,
  allowsTable?: TableRule,
): Reading<RosterOdds> {
  const roster = readRoster(file, { strict: options.strict });
  if (!roster.ok) return roster;
  const seed = options.seed === undefined ? undefined : readSeed(options.seed);
  if (seed && !seed.ok) return seed;

  const value = rosterOdds(roster.value, { ...options, seed: seed?.value }, allowsTable);
  return value ? { ...roster, value } : refusal(file.name, OVER_BUDGET);
}
