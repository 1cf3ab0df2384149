import { SIDES } from '../duel/competitor.js';
import type { BattleReplay } from '../duel/events.js';
import { Budget, type TableRule } from '../../sampling/budget.js';
import { solveStates, startingState } from './solver/solve.js';

/** Each side's exact chance of winning: before round 1, then after each round. */
export type WinChances = [number, number][];

/** Enough for two competitors of 100 hit points who use every field, twice over. */
export const WORK_FOR_A_BATTLE = 80e6;
/** Live chances are an extra, and many are worked out at once. This holds about 500 plain hit points a side. */
const SMALL_TABLE_BYTES = 60e6;

export const isSmallTable: TableRule = (bytes) => bytes <= SMALL_TABLE_BYTES;

/** The chances come from the state alone, so they tell nothing of the dice to come. Undefined if too large. */
export function winChances(
  { pairing, rounds, outcome }: BattleReplay,
  budget = new Budget(WORK_FOR_A_BATTLE, isSmallTable),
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
