import { otherSide, SIDES } from '../duel/competitor.js';
import type { BattleReplay } from '../duel/events.js';
import { Budget } from '../sampling/budget.js';
import { replayBattle, type Tournament } from '../tournament/tournament.js';
import { solveStates, startingState } from './solver/solve.js';

/** Each side's exact chance of winning: before round 1, then after each round. */
export type WinChances = [number, number][];

/** Enough for two competitors of 100 hit points who use every field, twice over. */
const WORK_FOR_A_BATTLE = 80e6;
const WORK_FOR_AN_UPSET = 160e6;
const WORK_FOR_A_REPLAYED_ROUND = 60;

/** The chances come from the state alone, so they tell nothing of the dice to come. Undefined if too large. */
export function winChances(
  { pairing, rounds, outcome }: BattleReplay,
  budget = new Budget(WORK_FOR_A_BATTLE),
): WinChances | undefined {
  if (rounds.length === 0) return undefined;
  const states = [startingState(pairing), ...rounds.slice(0, -1).map(({ after }) => after)];
  const chances = solveStates(pairing, states, budget)?.map(({ winA, winB }): [number, number] => [
    winA,
    winB,
  ]);
  const [a, b] = SIDES.map((side) => Number(outcome.winner === side));
  return chances && [...chances, [a, b]];
}

/** A win from the lowest chance. */
export interface Upset {
  /** From 0. */
  battle: number;
  winner: string;
  loser: string;
  chance: number;
  /** 0 for an upset, where the worst moment was before the battle. Later, it is a comeback. */
  afterRound: number;
}

export interface UpsetSearch {
  upset: Upset | null;
  /** Of the battles that had a winner, how many were solved, and how many there were. */
  solved: number;
  decided: number;
}

export function biggestUpset(tournament: Tournament): UpsetSearch {
  const budget = new Budget(WORK_FOR_AN_UPSET);
  const search: UpsetSearch = { upset: null, solved: 0, decided: 0 };
  tournament.battles.forEach(({ winner, rounds }, battle) => {
    if (winner === null) return;
    search.decided++;
    if (!budget.spend(rounds * WORK_FOR_A_REPLAYED_ROUND)) return;
    const replay = replayBattle(tournament, battle);
    const chances = budget.lend(WORK_FOR_A_BATTLE, (share) => winChances(replay, share));
    if (!chances) return;
    search.solved++;

    const loser = otherSide(winner);
    chances.forEach((both, afterRound) => {
      // A margin, or rounding would make an upset of a duel between twins.
      if (both[winner] > both[loser] - 1e-6 || both[winner] >= (search.upset?.chance ?? 1)) return;
      search.upset = {
        battle,
        winner: replay.pairing[winner].name,
        loser: replay.pairing[loser].name,
        chance: both[winner],
        afterRound,
      };
    });
  });
  return search;
}
