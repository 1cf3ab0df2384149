import type { PlayedEncounter } from '../dnd/fifth/replay.js';
import { FIGHT_RECORD_VERSION } from '../dnd/fifth/ruleset.js';
import { encounterFromVersion3 } from '../dnd/fifth/version-3.js';
import { FORMATS } from '../wizards/tournament/formats/formats.js';
import type { Tournament } from '../wizards/tournament/tournament.js';
import { RULES_VERSION } from './rules-version.js';
import type { AnyPlayedSession } from './rulesets.js';

/**
 * The newest shape of record.json. A record gets the lowest version whose readers understand it, which its tournament
 * format or its ruleset gives.
 */
export const RECORD_VERSION = Math.max(
  FIGHT_RECORD_VERSION,
  ...Object.values(FORMATS).map(({ recordVersion }) => recordVersion),
);

interface Versioned {
  /** The record's version. */
  format: number;
  /** The rules' version. */
  rules: number;
}

export interface TournamentRecord extends Versioned, Tournament {
  game: 'battle';
  /** The event's name, for its page. */
  title?: string;
  options: { strict: boolean };
}

export type SessionRecord = Versioned & { game: 'session' } & AnyPlayedSession;
export type FightRecord = SessionRecord & PlayedEncounter;

/** Whether the dice played the session, as against a session file. */
export function wasRolled(record: SessionRecord): record is SessionRecord & { seed: string } {
  return record.seed !== null;
}

/** A game's validated input and its outcomes: all that is needed to derive any round. */
export type GameRecord = TournamentRecord | SessionRecord;

/** Something was stored by a later release, and must be left as it is. */
export class NewerVersionError extends Error {
  override readonly name = 'NewerVersionError';

  constructor(
    readonly what: string,
    { of, found, known }: { of: string; found: number; known: number },
  ) {
    super(
      `This ${what} has ${of} ${found}, which is newer than ${of} ${known}. Upgrade Spellbrawl to open it.`,
    );
  }
}

/** A record in the shape that the rest of the code reads. Only a fifth-edition fight has had another. */
export function upgraded(record: GameRecord): GameRecord {
  if (record.game !== 'session' || record.party.rules !== '5e' || 'statistics' in record.party) return record;
  const { rules, options, seed, hp } = record as FightRecord;
  return {
    format: FIGHT_RECORD_VERSION,
    rules,
    game: 'session',
    options,
    party: encounterFromVersion3(record.party),
    seed,
    hp,
  };
}

/**
 * Parses the text of record.json. Throws if it is no record, or is from a later release: one with a format that this one
 * would misread, or with corrected rules, under which this one would derive other rounds than were played.
 */
export function openRecord(json: string): GameRecord {
  const record = JSON.parse(json) as GameRecord | null;
  if (record && record.format > RECORD_VERSION)
    throw new NewerVersionError('result', { of: 'format', found: record.format, known: RECORD_VERSION });
  if (record && record.rules > RULES_VERSION)
    throw new NewerVersionError('result', { of: 'rules version', found: record.rules, known: RULES_VERSION });
  if (record && record.format >= 1 && ['battle', 'session'].includes(record.game)) return upgraded(record);
  throw new Error('This is not the record of a Spellbrawl result.');
}
