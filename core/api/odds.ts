import type { PairingsOptions } from '../odds/every-pairing.js';
import { describeRosterOdds } from '../odds/narrate.js';
import { rosterOdds, type RosterOdds, type RosterOddsOptions } from '../odds/roster-odds.js';
import { type TitleOdds, titleOdds } from '../odds/title.js';
import { describePartyOdds } from '../party/narrate-odds.js';
import { type PartyOdds, samplePartyOdds } from '../party/odds.js';
import type { TableRule } from '../sampling/budget.js';
import type { InputFile } from '../text/decode.js';
import { type Note, type Reading, refusal } from '../text/problems.js';
import { type Section, writeReport } from '../text/report.js';
import type { TournamentFormat } from '../tournament/tournament.js';
import { readFormat, readRosterOrParty, readSeed, readSession } from './read.js';

export interface OddsOptions extends RosterOddsOptions {
  strict?: boolean;
  format?: 'round-robin';
}

export interface TitleOddsOptions extends PairingsOptions {
  strict?: boolean;
  format: 'knockout';
}

export type AnyOddsOptions = Omit<OddsOptions, 'format'> & { format?: TournamentFormat };
export type AnyOdds = RosterOdds | TitleOdds | PartyOdds;

export type PartyOddsOptions = Pick<OddsOptions, 'strict' | 'seed' | 'sample'>;

const OVER_BUDGET =
  'These battles are so many and so long that one of each is over the limit on work for odds. Use fewer competitors, or less HP or DEF.';

/**
 * Reads a competitor file, and works out the odds of every pairing in it, or for a knockout each one's title chance.
 * A party's file gets its own odds, with no `pairs` and no `ranking`.
 */
export function odds(file: InputFile, options: TitleOddsOptions): Reading<TitleOdds>;
export function odds(file: InputFile, options?: OddsOptions): Reading<RosterOdds & Partial<PartyOdds>>;
export function odds(file: InputFile, options: AnyOddsOptions = {}): Reading<AnyOdds> {
  const reading = oddsWithin(file, options);
  // A program that was written when only rosters had odds still finds its lists.
  return reading.ok && 'teams' in reading.value
    ? { ...reading, value: { pairs: [], ranking: [], ...reading.value } }
    : reading;
}

/** Reads a characters file, and samples the session that it would roll. */
export function partyOdds(file: InputFile, options: PartyOddsOptions = {}): Reading<PartyOdds> {
  const input = readSession({ characters: file }, options);
  return input.ok
    ? withSeedRead(options, (seed) => ({
        ...input,
        value: samplePartyOdds(input.value.party, { ...options, seed }),
      }))
    : input;
}

function withSeedRead<T>(
  { seed }: { seed?: string },
  work: (seed: string | undefined) => Reading<T>,
): Reading<T> {
  const read = seed === undefined ? undefined : readSeed(seed);
  return read && !read.ok ? read : work(read?.value);
}

/** For a caller that must watch its memory, or that does not know the format beforehand. */
export function oddsWithin(
  file: InputFile,
  options: AnyOddsOptions,
  allowsTable?: TableRule,
): Reading<AnyOdds> {
  const format = readFormat(options.format);
  if (!format.ok) return format;
  const input = readRosterOrParty(file, options);
  if (!input.ok) return input;
  const { value: read, notes } = input;
  return withSeedRead<AnyOdds>(options, (seed) => {
    if ('party' in read) return { ok: true, notes, value: samplePartyOdds(read.party, { ...options, seed }) };
    const value = (format.value === 'knockout' ? titleOdds : rosterOdds)(
      read,
      { ...options, seed },
      allowsTable,
    );
    return value ? { ok: true, notes, value } : refusal(file.name, OVER_BUDGET);
  });
}

export function describeOdds(answer: AnyOdds): Section[] {
  return 'teams' in answer ? describePartyOdds(answer) : describeRosterOdds(answer);
}

export function writeOdds(answer: AnyOdds): string {
  return writeReport(describeOdds(answer));
}

/** The notes that the described odds do not already show. */
export function notesBeside(answer: AnyOdds, notes: Note[]): Note[] {
  return 'teams' in answer ? notes.filter(({ message }) => !answer.warnings.includes(message)) : notes;
}
