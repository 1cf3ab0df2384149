import type { Competitor } from '../duel/competitor.js';
import type { Attack, Party } from '../party/party.js';
import { readAttacks } from '../party/read/attacks.js';
import { parseRoster, type RosterOptions } from '../roster/roster.js';
import { DecodedFile, type InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { readUndressing } from '../text/undress.js';
import { lengthFault } from '../text/values.js';
import { cleanText, quote } from '../text/words.js';
import { explainNoKind, explainWrongKind, kindOf } from './file-kind.js';
import { GAME_OPTIONS } from './options.js';
import { readPartyOrEncounter, type Rules } from './read-party.js';

export interface SessionFiles {
  characters: InputFile;
  session?: InputFile;
}

export interface SessionReadOptions {
  strict?: boolean;
  /** Without it, the file decides. */
  rules?: Rules;
}

export interface SessionInput {
  party: Party;
  /** Undefined without a session file. */
  attacks?: Attack[];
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
  if (!session) return { ...party, value: { party: party.value } };

  const attacks = explainWrongKind(
    readUndressing(session, { strict, bringsNames: false }, (file) =>
      readAttacks(file, party.value, { strict }),
    ),
    session,
    'session',
  );
  const notes = [...party.notes, ...attacks.notes];
  return attacks.ok
    ? { ok: true, value: { party: party.value, attacks: attacks.value }, notes }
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

/** A seed is cleaned like a name, so that what is shown with the results replays them on every surface. */
export function readSeed(seed: string): Reading<string> {
  const fault = lengthFault(seed, 'The seed');
  return fault ? refusal('seed', `${fault}.`) : { ok: true, value: cleanText(seed), notes: [] };
}

type ChoiceOf<Name extends 'format' | 'rules' | 'targets'> = (typeof GAME_OPTIONS)[Name]['choices'][number];

/** For callers of the library without types. Every other surface has checked the word already. */
export function readChoice<Name extends 'format' | 'rules' | 'targets'>(
  name: Name,
  word: string | undefined,
): Reading<ChoiceOf<Name> | undefined> {
  const choices: readonly ChoiceOf<Name>[] = GAME_OPTIONS[name].choices;
  const value = choices.find((choice) => choice === word);
  return value || word === undefined
    ? { ok: true, value, notes: [] }
    : refusal(
        name,
        `The ${name} ${name === 'format' ? 'is' : 'are'} ${quote(String(word))}. Give one of: ${choices.join(', ')}.`,
      );
}
