import { seededDice } from '../dice.js';
import { MAX_TOURNAMENT_ROUNDS } from '../limits.js';
import type { SortOrder } from '../party/alive.js';
import { rollAttacks } from '../party/roll-session.js';
import { replayAttacks } from '../party/session.js';
import type { InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { count } from '../text/words.js';
import { playBattles, type TournamentFormat } from '../tournament/tournament.js';
import { readFormat, readRoster, readSeed, readSession, type SessionFiles } from './read.js';
import { RULES_VERSION, type SessionRecord, type TournamentRecord } from './record.js';

export interface PlayOptions {
  seed: string;
  strict?: boolean;
}

export interface SessionOptions extends PlayOptions {
  sort?: SortOrder;
}

export interface TournamentOptions extends PlayOptions {
  format?: TournamentFormat;
}

/** Reads a competitor file and plays its tournament silently. */
export function playTournament(file: InputFile, options: TournamentOptions): Reading<TournamentRecord> {
  const { strict = false } = options;
  const format = readFormat(options.format);
  if (!format.ok) return format;
  const roster = readRoster(file, { strict });
  if (!roster.ok) return roster;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const isPlain = format.value === 'round-robin';
  const tournament = playBattles({
    ...(!isPlain && { schedule: format.value }),
    seed: seed.value,
    competitors: roster.value,
  });
  if (!tournament) {
    const limit = `the limit of ${count(MAX_TOURNAMENT_ROUNDS, 'round')}, all battles together`;
    return refusal(file.name, `This tournament is over ${limit}. Use fewer competitors, or less HP or DEF.`);
  }
  return {
    ...roster,
    value: {
      format: isPlain ? 1 : 2,
      rules: RULES_VERSION,
      game: 'battle',
      options: { strict },
      ...tournament,
    },
  };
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
    value: {
      format: party.isEncounter ? 2 : 1,
      rules: RULES_VERSION,
      game: 'session',
      options: { strict, sort },
      party,
      ...played,
      hp,
    },
  };
}
