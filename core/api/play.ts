import { seededDice } from '../dice.js';
import { MAX_TOURNAMENT_ROUNDS } from '../limits.js';
import type { SortOrder } from '../party/alive.js';
import { rollAttacks } from '../party/roll-session.js';
import { replayAttacks } from '../party/session.js';
import type { InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { count } from '../text/words.js';
import { playBattles } from '../tournament/tournament.js';
import { readRoster, readSeed, readSession, type SessionFiles } from './read.js';
import { RECORD_FORMAT, RULES_VERSION, type SessionRecord, type TournamentRecord } from './record.js';

export interface PlayOptions {
  seed: string;
  strict?: boolean;
}

export interface SessionOptions extends PlayOptions {
  sort?: SortOrder;
}

const VERSIONS = { format: RECORD_FORMAT, rules: RULES_VERSION };

/** Reads a competitor file and plays its tournament silently. */
export function playTournament(file: InputFile, options: PlayOptions): Reading<TournamentRecord> {
  const { strict = false } = options;
  const roster = readRoster(file, { strict });
  if (!roster.ok) return roster;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const tournament = playBattles({ seed: seed.value, competitors: roster.value });
  if (!tournament) {
    const limit = `the limit of ${count(MAX_TOURNAMENT_ROUNDS, 'round')}, all battles together`;
    return refusal(file.name, `This tournament is over ${limit}. Use fewer competitors, or less HP or DEF.`);
  }
  return { ...roster, value: { ...VERSIONS, game: 'battle', options: { strict }, ...tournament } };
}

/** Reads a party's files and plays the session silently. Without a session file, it is rolled from the seed. */
export function playSession(files: SessionFiles, options: SessionOptions): Reading<SessionRecord> {
  const { strict = false, sort = 'file' } = options;
  const input = readSession(files, { strict });
  if (!input.ok) return input;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const { party, attacks } = input.value;
  const played = attacks
    ? { seed: null, stop: null, attacks }
    : { seed: seed.value, ...rollAttacks(party, seededDice(seed.value, 'session')) };
  const { hp } = replayAttacks(party, played.attacks);
  return {
    ...input,
    value: { ...VERSIONS, game: 'session', options: { strict, sort }, party, ...played, hp },
  };
}
