import { seededDice } from '../dice.js';
import { MAX_TOURNAMENT_ROUNDS } from '../limits.js';
import { Arena } from './battle.js';
import type { Competitor, Pairing } from './competitor.js';
import type { DuelRound, Outcome } from './events.js';

/** Two positions in the roster, from 0. */
export interface Positions {
  a: number;
  b: number;
}

export interface Battle extends Positions, Outcome {}

export interface Tournament {
  seed: string;
  competitors: Competitor[];
  battles: Battle[];
}

export interface BattleReplay {
  pairing: Pairing;
  outcome: Outcome;
  rounds: DuelRound[];
  /** A corrected rule gives another outcome than the stored one, which stands. There are no rounds then. */
  rulesChanged: boolean;
}

/** Neighbours first, then those two apart, and so on. */
export function roundRobin(size: number): Positions[] {
  const order: Positions[] = [];
  for (let distance = 1; distance < size; distance++) {
    for (let a = 0; a + distance < size; a++) order.push({ a, b: a + distance });
  }
  return order;
}

export function pairingAt(competitors: Competitor[], { a, b }: Positions): Pairing {
  return [competitors[a], competitors[b]];
}

function playAt(competitors: Competitor[], seed: string, at: Positions, log?: DuelRound[]): Outcome {
  return new Arena(pairingAt(competitors, at)).play(seededDice(seed, at.a, at.b), log);
}

/** Plays every battle silently. Undefined as soon as the rounds pass the tournament's limit. */
export function playRoundRobin(competitors: Competitor[], seed: string): Tournament | undefined {
  const battles: Battle[] = [];
  let rounds = 0;
  for (const positions of roundRobin(competitors.length)) {
    const outcome = playAt(competitors, seed, positions);
    rounds += outcome.rounds;
    if (rounds > MAX_TOURNAMENT_ROUNDS) return undefined;
    battles.push({ ...positions, ...outcome });
  }
  return { seed, competitors, battles };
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

/** The winner's position in the roster, or null for a draw. */
export function winnerOf({ a, b, winner }: Battle): number | null {
  return winner === null ? null : [a, b][winner];
}
