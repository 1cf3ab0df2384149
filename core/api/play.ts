import { seededDice } from '../dice.js';
import { type Encounter, isEncounter, type Targeting } from '../encounter/creature.js';
import { playFight } from '../encounter/play.js';
import { MAX_ATTACKS, MAX_TOURNAMENT_ROUNDS } from '../limits.js';
import type { SortOrder } from '../party/alive.js';
import { rollAttacks } from '../party/roll-session.js';
import { replayAttacks } from '../party/session.js';
import type { InputFile } from '../text/decode.js';
import { type Reading, refusal } from '../text/problems.js';
import { lengthFault } from '../text/values.js';
import { cleanText, count, isBlank } from '../text/words.js';
import { playBattles, type TournamentFormat } from '../tournament/tournament.js';
import type { Rules } from './read-party.js';
import { readChoice, readRoster, readSeed, readSession, type SessionFiles } from './read.js';
import { type FightRecord, RULES_VERSION, type SessionRecord, type TournamentRecord } from './record.js';

export interface PlayOptions {
  seed: string;
  strict?: boolean;
}

export interface SessionOptions extends PlayOptions {
  sort?: SortOrder;
  rules?: Rules;
  targets?: Targeting;
}

export interface TournamentOptions extends PlayOptions {
  format?: TournamentFormat;
  /** The event's name, for its page. */
  title?: string;
}

/** Reads a competitor file and plays its tournament silently. */
export function playTournament(file: InputFile, options: TournamentOptions): Reading<TournamentRecord> {
  const { strict = false } = options;
  const format = readChoice('format', options.format);
  if (!format.ok) return format;
  const roster = readRoster(file, { strict });
  if (!roster.ok) return roster;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const title = cleanText(options.title ?? '').trim();
  const titleFault = lengthFault(title, 'The title');
  if (titleFault) return refusal('title', `${titleFault}.`);

  const isPlain = format.value !== 'knockout';
  const tournament = playBattles({
    ...(!isPlain && { schedule: 'knockout' as const }),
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
      ...(!isBlank(title) && { title }),
      options: { strict },
      ...tournament,
    },
  };
}

function recordFight(
  party: Encounter,
  seed: string,
  options: FightRecord['options'],
): FightRecord | undefined {
  const fight = playFight(party.characters, options.targets, seed);
  return (
    fight && {
      format: 3,
      rules: RULES_VERSION,
      game: 'session',
      options,
      party,
      seed,
      stop: null,
      attacks: [],
      hp: fight.hp,
    }
  );
}

/** Reads a party's files and plays the session silently. Without a session file, it is rolled from the seed. */
export function playSession(files: SessionFiles, options: SessionOptions): Reading<SessionRecord> {
  const { strict = false, sort = 'file', rules } = options;
  const targets = readChoice('targets', options.targets);
  if (!targets.ok) return targets;
  const input = readSession(files, { strict, rules });
  if (!input.ok) return input;
  const seed = readSeed(options.seed);
  if (!seed.ok) return seed;

  const { party, attacks } = input.value;
  if (isEncounter(party)) {
    const record = recordFight(party, seed.value, { strict, sort, targets: targets.value ?? 'random' });
    const limit = `the limit of ${count(MAX_ATTACKS, 'attack')}, saves and other actions`;
    return record
      ? { ...input, value: record }
      : refusal(
          files.characters.name,
          `This fight is over ${limit}. Use fewer creatures, or fewer hit points.`,
        );
  }
  const unused = {
    file: 'targets',
    line: null,
    message: 'Under the simple rules, targets are not chosen by their hit points. Set rules to 5e for that.',
  };
  const played = attacks
    ? { seed: null, stop: null, attacks }
    : { seed: seed.value, ...rollAttacks(party, seededDice(seed.value, 'session')) };
  const { hp } = replayAttacks(party, played.attacks);
  return {
    ...input,
    notes: [...input.notes, ...(targets.value === 'weakest' ? [unused] : [])],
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
