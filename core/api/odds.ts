import type { EncounterOdds } from '../dnd/fifth/odds.js';
import type { PartyOdds } from '../dnd/odds.js';
import type { RulesetName } from '../dnd/ruleset.js';
import type { TableRule } from '../sampling/budget.js';
import type { InputFile } from '../text/decode.js';
import { type Note, type Reading, refusal } from '../text/problems.js';
import { type Section, writeReport } from '../text/report.js';
import type { PairingsOptions } from '../wizards/odds/every-pairing.js';
import { describeRosterOdds } from '../wizards/odds/narrate.js';
import type { RosterOdds, RosterOddsOptions } from '../wizards/odds/roster-odds.js';
import type { TitleOdds } from '../wizards/odds/title.js';
import type { FormatName } from '../wizards/tournament/formats/formats.js';
import { readRosterOrParty, readSession } from './read.js';
import { readChoice, withSeedRead } from './read-options.js';
import { oddsOfRoster } from './rosters.js';
import { type AnyPartyOdds, rulesetOf, type SessionInput } from './rulesets.js';

export interface OddsOptions extends RosterOddsOptions {
  strict?: boolean;
  format?: 'round-robin';
  rules?: RulesetName;
}

export interface TitleOddsOptions extends PairingsOptions {
  strict?: boolean;
  format: 'knockout' | 'league';
}

export type AnyOddsOptions = Omit<OddsOptions, 'format'> & { format?: FormatName };
export type AnyOdds = RosterOdds | TitleOdds | AnyPartyOdds;

export type PartyOddsOptions = Pick<OddsOptions, 'strict' | 'seed' | 'sample' | 'rules'>;

/**
 * Reads a competitor file, and works out the odds of every pairing in it, or for a knockout or a league each one's title chance.
 * A party's file gets its own odds, with no `pairs` and no `ranking`.
 */
export function odds(file: InputFile, options: TitleOddsOptions): Reading<TitleOdds>;
export function odds(file: InputFile, options?: OddsOptions): Reading<RosterOdds & Partial<PartyOdds>>;
export function odds(file: InputFile, options: AnyOddsOptions = {}): Reading<AnyOdds> {
  const reading = oddsWithin(file, options);
  // The library's `odds` always gives these two lists.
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

const FIGHT_OVER_BUDGET =
  'This fight is over the limit on work for odds. Use fewer creatures, or fewer hit points.';

function oddsOfParty(
  { value: { party }, notes }: { value: SessionInput; notes: Note[] },
  file: InputFile,
  options: Pick<OddsOptions, 'seed' | 'sample'>,
): Reading<AnyPartyOdds> {
  const value = rulesetOf(party).odds(party, options);
  return value ? { ok: true, value, notes } : refusal(file.name, FIGHT_OVER_BUDGET);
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
  return 'party' in read
    ? withSeedRead(options, (seed) => oddsOfParty({ value: read, notes }, file, { ...options, seed }))
    : oddsOfRoster({ value: read, notes }, file, { ...options, format: format.value, allowsTable });
}

export function describeOdds(answer: AnyOdds): Section[] {
  return 'rules' in answer ? rulesetOf(answer).describeOdds(answer) : describeRosterOdds(answer);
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
