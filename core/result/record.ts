import type { Tournament } from '../duel/tournament.js';
import type { SortOrder } from '../party/alive.js';
import type { Attack, Party } from '../party/party.js';
import type { Stop } from '../party/roll-session.js';
import { replayAttacks, type Session } from '../party/session.js';

/** The shape of record.json. Raise it, with a migration in `openRecord`, when old code could misread it. */
export const RECORD_FORMAT = 1;
/** Raise it when a corrected rule changes what any seed gives. */
export const RULES_VERSION = 1;

interface Versioned {
  format: number;
  rules: number;
}

export interface TournamentRecord extends Versioned, Tournament {
  game: 'battle';
  options: { strict: boolean };
}

export interface SessionRecord extends Versioned {
  game: 'session';
  options: { strict: boolean; sort: SortOrder };
  /** Null unless the session was rolled, as is `stop`. */
  seed: string | null;
  stop: Stop | null;
  party: Party;
  attacks: Attack[];
  /** Everyone's hit points at the end. */
  hp: number[];
}

/** A game's validated input and its outcomes: all that is needed to derive any round. */
export type GameRecord = TournamentRecord | SessionRecord;

/** Something was stored by a later release, and must be left as it is. */
export class NewerFormatError extends Error {
  override readonly name = 'NewerFormatError';

  constructor(what: string, format: number, known: number) {
    super(
      `This ${what} has format ${format}, which is newer than format ${known}. Upgrade Spellbrawl to open it.`,
    );
  }
}

/** Parses the text of record.json. Throws if it is from a later release, or is no record. */
export function openRecord(json: string): GameRecord {
  const record = JSON.parse(json) as GameRecord | null;
  if (record && record.format > RECORD_FORMAT)
    throw new NewerFormatError('result', record.format, RECORD_FORMAT);
  if (record?.format === RECORD_FORMAT && ['battle', 'session'].includes(record.game)) return record;
  throw new Error('This is not the record of a Spellbrawl result.');
}

export interface SessionReplay extends Session {
  /** A corrected rule gives other hit points than the stored ones, which stand. There are no rounds then. */
  rulesChanged: boolean;
}

export function replaySession({ party, attacks, hp }: SessionRecord): SessionReplay {
  const derived = replayAttacks(party, attacks);
  const rulesChanged = derived.hp.join() !== hp.join();
  return { characters: party.characters, rounds: rulesChanged ? [] : derived.rounds, hp, rulesChanged };
}
