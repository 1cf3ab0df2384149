// Fills either kind of table, as if there were no round cap, to within the error that is promised.
import { type Block, blocksOf, hasCycles, statesIn } from './blocks.js';
import { converge, type Sweeper } from './converge.js';
import type { FlowTable } from './flow-table.js';
import { MEAN_ROUNDS_CLEAR_OF_CAP, surelyEndsInTime } from './round-cap.js';
import type { ValueTable } from './value-table.js';

/**
 * A block of values is settled when a sweep moves nothing by more than this over M, the most rounds to come from it.
 * A battle spends at most M rounds, of two turns, in such blocks, so the errors add up to under
 * 2 × 6e-11 × (1 + ln 300), which is below 1e-9.
 */
const LEAST_MOVE = 6e-11;

/** The chance that may be left in a flow table, which is the most that any result can be out by. */
const LEFT_OVER = 5e-10;

/** Pays for sweeping this many states. False when the budget has run out. */
export type Pay = (states: number) => boolean;

/** False if the cap turns out to matter, or the budget runs out. */
export function settleValues(table: ValueTable, pay: Pay): boolean {
  const { a, b } = table;
  const sweeper: Sweeper = {
    sweep(block) {
      if (!pay(statesIn(block))) return undefined;
      const moved = table.sweep(block, 'settle');
      if (table.mostRounds <= MEAN_ROUNDS_CLEAR_OF_CAP) return moved;
      return !hasCycles(a, b) && surelyEndsInTime(a, b) ? moved : undefined;
    },
    isSettled: (moved) => moved * table.mostRounds <= LEAST_MOVE,
    leap: (block, ratio) => table.leap(block, ratio),
  };
  for (const block of blocksOf(a, b)) if (!converge(block, sweeper)) return false;
  return true;
}

/** False if the budget runs out. */
export function drainFlow(table: FlowTable, pay: Pay): boolean {
  const blocks = [...blocksOf(table.a, table.b)].reverse();
  const statesInCycles = blocks.reduce(
    (states: number, block: Block) => states + (block.hasCycles ? statesIn(block) : 0),
    0,
  );
  let allowance = 0;
  const sweeper: Sweeper = {
    sweep: (block) => (pay(statesIn(block)) ? table.sweep(block) : undefined),
    isSettled(left) {
      if (left > allowance) return false;
      allowance -= left;
      return true;
    },
    leap: (block, ratio) => table.leap(block, ratio),
  };
  return blocks.every((block) => {
    // A larger block may keep more, since its sweeps cost more. What it does not use goes to the next.
    if (block.hasCycles) allowance += (LEFT_OVER * statesIn(block)) / statesInCycles;
    return converge(block, sweeper);
  });
}
