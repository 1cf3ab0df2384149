import { seededDice } from '../dice.js';
import { Arena } from '../duel/battle.js';
import { type Competitor, type Pairing, type Side, SIDES } from '../duel/competitor.js';
import type { BattleReplay, DuelRound, Outcome } from '../duel/events.js';
import { MAX_TOURNAMENT_ROUNDS } from '../limits.js';
import { knockout } from './knockout.js';
import { roundRobin } from './round-robin.js';
import type { Battle, Fixture, Places, Schedule } from './schedule.js';

const SCHEDULES = { 'round-robin': roundRobin, knockout } satisfies Record<string, Schedule>;

export type TournamentFormat = keyof typeof SCHEDULES;

export interface Tournament {
  /** Absent for a round robin. */
  schedule?: TournamentFormat;
  seed: string;
  competitors: Competitor[];
  battles: Battle[];
}

export function pairingAt(competitors: Competitor[], { a, b }: Fixture): Pairing {
  return [competitors[a], competitors[b]];
}

function playAt(competitors: Competitor[], seed: string, at: Fixture, log?: DuelRound[]): Outcome {
  // Without its number, a refight would repeat the draw.
  const number = at.refight ? [at.refight + 1] : [];
  return new Arena(pairingAt(competitors, at)).play(seededDice(seed, at.a, at.b, ...number), log);
}

function scheduleOf({ schedule = 'round-robin' }: Pick<Tournament, 'schedule'>): Schedule {
  return SCHEDULES[schedule];
}

/** Plays every battle silently. Undefined as soon as the rounds pass the tournament's limit. */
export function playBattles(entry: Omit<Tournament, 'battles'>): Tournament | undefined {
  const { competitors, seed } = entry;
  const toss = (drawn: Battle): Side =>
    (drawn.toss = SIDES[seededDice(seed, drawn.a, drawn.b, 'toss').roll(2) - 1]);
  const fixtures = scheduleOf(entry)(competitors.length, toss);
  const battles: Battle[] = [];
  let rounds = 0;
  for (let next = fixtures.next(); !next.done; next = fixtures.next(battles[battles.length - 1])) {
    const outcome = playAt(competitors, seed, next.value);
    rounds += outcome.rounds;
    if (rounds > MAX_TOURNAMENT_ROUNDS) return undefined;
    battles.push({ ...next.value, ...outcome });
  }
  return { ...entry, battles };
}

/** The places that the schedule gives, when it is told the stored outcomes. */
export function placesIn(tournament: Tournament): Places {
  const fixtures = scheduleOf(tournament)(tournament.competitors.length, ({ toss = 0 }) => toss);
  let next = fixtures.next();
  for (const battle of tournament.battles) next = fixtures.next(battle);
  if (!next.done) throw new Error('The tournament has fewer battles than its schedule.');
  return next.value;
}

/** Derives the rounds of one battle of a tournament. `index` is from 0. */
export function replayBattle({ competitors, seed, battles }: Tournament, index: number): BattleReplay {
  const stored = battles[index];
  const rounds: DuelRound[] = [];
  const derived = playAt(competitors, seed, stored, rounds);
  const facts = (of: Outcome): string => [of.winner, of.ending, of.rounds, of.attacks, of.hits].join();
  const rulesChanged = facts(derived) !== facts(stored);
  return {
    pairing: pairingAt(competitors, stored),
    outcome: stored,
    rounds: rulesChanged ? [] : rounds,
    rulesChanged,
  };
}
