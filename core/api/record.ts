import { type Encounter, isEncounter, type Targeting } from '../encounter/creature.js';
import type { SortOrder } from '../party/alive.js';
import type { Stop } from '../party/melee.js';
import type { Attack, Party } from '../party/party.js';
import { replayAttacks, type Session } from '../party/session.js';
import type { Tournament } from '../tournament/tournament.js';

/**
 * The newest shape of record.json. A record gets the lowest format whose readers understand it, so a round robin or a plain
 * free-for-all is still format 1. Format 2 adds knockouts and encounters, and format 3 fifth-edition fights.
 */
export const RECORD_FORMAT = 3;
/** Raise it when a corrected rule changes what any seed gives. */
export const RULES_VERSION = 1;

interface Versioned {
  format: number;
  rules: number;
}

export interface TournamentRecord extends Versioned, Tournament {
  game: 'battle';
  /** The event's name, for its page. */
  title?: string;
  options: { strict: boolean };
}

export interface SessionRecord extends Versioned {
  game: 'session';
  options: { strict: boolean; sort: SortOrder };
  party: Party;
  attacks: Attack[];
  /** Everyone's hit points at the end. */
  hp: number[];
  /** Null unless the session was rolled. So is `stop`, which only the simple rules have. */
  seed: string | null;
  stop: Stop | null;
}

/** A fifth-edition fight. Its rounds are derived from its seed, so `attacks` is empty, and `stop` is null. */
export interface FightRecord extends SessionRecord {
  options: SessionRecord['options'] & { targets: Targeting };
  party: Encounter;
  seed: string;
}

export function isFight(record: GameRecord): record is FightRecord {
  return record.game === 'session' && isEncounter(record.party);
}

/** Whether the dice played the session, as against a session file. */
export function wasRolled(record: SessionRecord): record is SessionRecord & { seed: string } {
  return record.seed !== null;
}

/** A game's validated input and its outcomes: all that is needed to derive any round. */
export type GameRecord = TournamentRecord | SessionRecord;

/** Something was stored by a later release, and must be left as it is. */
export class NewerFormatError extends Error {
  override readonly name = 'NewerFormatError';

  constructor(
    readonly what: string,
    { of, found, known }: { of: string; found: number; known: number },
  ) {
    super(
      `This ${what} has ${of} ${found}, which is newer than ${of} ${known}. Upgrade Spellbrawl to open it.`,
    );
  }
}

/**
 * Parses the text of record.json. Throws if it is no record, or is from a later release: one with a format that this one
 * would misread, or with corrected rules, under which this one would derive other rounds than were played.
 */
export function openRecord(json: string): GameRecord {
  const record = JSON.parse(json) as GameRecord | null;
  if (record && record.format > RECORD_FORMAT)
    throw new NewerFormatError('result', { of: 'format', found: record.format, known: RECORD_FORMAT });
  if (record && record.rules > RULES_VERSION)
    throw new NewerFormatError('result', { of: 'rules version', found: record.rules, known: RULES_VERSION });
  if (record && record.format >= 1 && ['battle', 'session'].includes(record.game)) return record;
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
