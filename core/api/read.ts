import type { RulesetName } from '../dnd/ruleset.js';
import { readAttacks } from '../dnd/simple/read/attacks.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { readUndressing } from '../text/undress.js';
import type { Competitor } from '../wizards/duel/competitor.js';
import { parseRoster, type RosterOptions } from '../wizards/roster/roster.js';
import { explainNoKind, explainWrongKind, kindOf } from './file-kind.js';
import { readChoice } from './read-options.js';
import { readPartyOrEncounter } from './read-party.js';
import type { SessionInput } from './rulesets.js';

export interface SessionFiles {
  characters: InputFile;
  session?: InputFile;
}

export interface SessionReadOptions {
  strict?: boolean;
  /** Without it, the file decides. */
  rules?: RulesetName;
}

/** Reads and validates a competitor file, or gives every problem in it. */
export function readRoster(file: InputFile, options: RosterOptions = {}): Reading<Competitor[]> {
  return rosterIn(new DecodedFile(file), options);
}

export function rosterIn(
  file: DecodedFile,
  options: Parameters<typeof parseRoster>[1],
): Reading<Competitor[]> {
  return explainWrongKind(parseRoster(file, options), file, 'roster');
}

/** Reads and validates a characters file, with its session file if there is one. */
export function readSession(
  { characters, session }: SessionFiles,
  options: SessionReadOptions = {},
): Reading<SessionInput> {
  return sessionIn(new DecodedFile(characters), session && new DecodedFile(session), options);
}

export function sessionIn(
  characters: DecodedFile,
  session: DecodedFile | undefined,
  { strict = false, rules }: SessionReadOptions,
): Reading<SessionInput> {
  const chosen = readChoice('rules', rules);
  if (!chosen.ok) return chosen;
  const party = readPartyOrEncounter(characters, {
    strict,
    rules: chosen.value,
    hasSession: session !== undefined,
  });
  if (!party.ok && session && kindOf(session) === 'characters' && kindOf(characters) === 'session') {
    const message =
      'The two files are the wrong way round: this one is the session, and the other holds the characters. Swap them.';
    return refusal(characters.name, message);
  }
  if (!party.ok) return explainWrongKind<SessionInput>(party, characters, 'characters');
  const { value } = party;
  if (value.rules === '5e') return { ...party, value: { party: value } };
  if (!session) return { ...party, value: { party: value } };

  const attacks = explainWrongKind(
    readUndressing(session, { strict, bringsNames: false }, (file) => readAttacks(file, value, { strict })),
    session,
    'session',
  );
  const notes = [...party.notes, ...attacks.notes];
  return attacks.ok
    ? { ok: true, value: { party: value, attacks: attacks.value }, notes }
    : { ...attacks, notes };
}

/** For odds, which take either game's file. The look of a file is only a guess, so one that reads as a party is one. */
export function readRosterOrParty(
  input: InputFile,
  { strict, rules }: SessionReadOptions,
): Reading<Competitor[] | SessionInput> {
  const file = new DecodedFile(input);
  const kind = kindOf(file);
  const party = kind === 'roster' ? undefined : sessionIn(file, undefined, { strict, rules });
  return party && (party.ok || kind === 'characters')
    ? party
    : explainNoKind(rosterIn(file, { strict }), file);
}
