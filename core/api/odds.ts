import type { PairingsOptions } from '../odds/every-pairing.js';
import { rosterOdds, type RosterOdds, type RosterOddsOptions } from '../odds/roster-odds.js';
import { type TitleOdds, titleOdds } from '../odds/title.js';
import type { TableRule } from '../sampling/budget.js';
import type { InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import type { TournamentFormat } from '../tournament/tournament.js';
import { readFormat, readRoster, readSeed } from './read.js';

export interface OddsOptions extends RosterOddsOptions {
  strict?: boolean;
  format?: 'round-robin';
}

export interface TitleOddsOptions extends PairingsOptions {
  strict?: boolean;
  format: 'knockout';
}

export type AnyOddsOptions = Omit<OddsOptions, 'format'> & { format?: TournamentFormat };
export type AnyOdds = RosterOdds | TitleOdds;

const OVER_BUDGET =
  'These battles are so many and so long that one of each is over the limit on work for odds. Use fewer competitors, or less HP or DEF.';

/** Reads a competitor file, and works out the odds of every pairing in it, or for a knockout each one's title chance. */
export function odds(file: InputFile, options: TitleOddsOptions): Reading<TitleOdds>;
export function odds(file: InputFile, options?: OddsOptions): Reading<RosterOdds>;
export function odds(file: InputFile, options: AnyOddsOptions = {}): Reading<AnyOdds> {
  return oddsWithin(file, options);
}

/** For a caller that must watch its memory, or that does not know the format beforehand. */
export function oddsWithin(
  file: InputFile,
  options: AnyOddsOptions,
  allowsTable?: TableRule,
): Reading<AnyOdds> {
  const format = readFormat(options.format);
  if (!format.ok) return format;
  const roster = readRoster(file, { strict: options.strict });
  if (!roster.ok) return roster;
  const seed = options.seed === undefined ? undefined : readSeed(options.seed);
  if (seed && !seed.ok) return seed;

  const value = (format.value === 'knockout' ? titleOdds : rosterOdds)(
    roster.value,
    { ...options, seed: seed?.value },
    allowsTable,
  );
  return value ? { ...roster, value } : refusal(file.name, OVER_BUDGET);
}
