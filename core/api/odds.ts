import { isEncounter } from '../encounter/creature.js';
import { describeEncounterOdds } from '../encounter/narrate-odds.js';
import { type EncounterOdds, sampleEncounterOdds } from '../encounter/odds.js';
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
import type { Rules } from './read-party.js';
import { readChoice, readRosterOrParty, readSeed, readSession, type SessionInput } from './read.js';

export interface OddsOptions extends RosterOddsOptions {
  strict?: boolean;
  format?: 'round-robin';
  rules?: Rules;
}

export interface TitleOddsOptions extends PairingsOptions {
  strict?: boolean;
  format: 'knockout';
}

export type AnyOddsOptions = Omit<OddsOptions, 'format'> & { format?: TournamentFormat };
export type AnyOdds = RosterOdds | TitleOdds | PartyOdds | EncounterOdds;

export type PartyOddsOptions = Pick<OddsOptions, 'strict' | 'seed' | 'sample' | 'rules'>;

export const OVER_BUDGET =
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
export function partyOdds(
  file: InputFile,
  options: PartyOddsOptions = {},
): Reading<PartyOdds & Partial<Omit<EncounterOdds, keyof PartyOdds>>> {
  const input = readSession({ characters: file }, options);
  return input.ok ? withSeedRead(options, (seed) => oddsOfParty(input, file, { ...options, seed })) : input;
}

/** Odds from fewer fights would say nothing. */
const MIN_FIGHTS = 20;

function oddsOfParty(
  { value: { party }, notes }: { value: SessionInput; notes: Note[] },
  file: InputFile,
  options: Pick<OddsOptions, 'seed' | 'sample'>,
): Reading<PartyOdds | EncounterOdds> {
  const value = isEncounter(party) ? sampleEncounterOdds(party, options) : samplePartyOdds(party, options);
  return value.rules === '5e' && value.samples < Math.min(MIN_FIGHTS, options.sample ?? Infinity)
    ? refusal(
        file.name,
        'This fight is over the limit on work for odds. Use fewer creatures, or fewer hit points.',
      )
    : { ok: true, value, notes };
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
  const format = readChoice('format', options.format);
  if (!format.ok) return format;
  const input = readRosterOrParty(file, options);
  if (!input.ok) return input;
  const { value: read, notes } = input;
  return withSeedRead<AnyOdds>(options, (seed) => {
    if ('party' in read) return oddsOfParty({ value: read, notes }, file, { ...options, seed });
    const value = (format.value === 'knockout' ? titleOdds : rosterOdds)(
      read,
      { ...options, seed },
      allowsTable,
    );
    return value ? { ok: true, notes, value } : refusal(file.name, OVER_BUDGET);
  });
}

export function describeOdds(answer: AnyOdds): Section[] {
  if ('weakest' in answer) return describeEncounterOdds(answer);
  return 'teams' in answer ? describePartyOdds(answer) : describeRosterOdds(answer);
}

export function writeOdds(answer: AnyOdds): string {
  return writeReport(describeOdds(answer));
}

/** The notes that the described odds do not already show. */
export function notesBeside(answer: AnyOdds, notes: Note[]): Note[] {
  const shown = new Set([
    ...('warnings' in answer ? answer.warnings : []),
    ...('leftOut' in answer ? answer.leftOut : []),
  ]);
  return notes.filter(({ message }) => !shown.has(message));
}
