// Fills either kind of table, as if there were no round cap, to within the error that is promised.
import { otherSide, type Side } from '../../duel/competitor.js';
import { type Block, blocksOf, hasCycles, statesIn } from './blocks.js';
import { converge, type Sweeper } from './converge.js';
import type { FlowTable } from './flow-table.js';
import { HealingLine } from './healing-line.js';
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

/** The equations of a larger line take longer to solve than it takes to sweep the line again and again. */
const MAX_STATES_IN_LINE = 300;

/** What solving a line costs, as a number of sweeps over it. */
function sweepsForLine(states: number, isFactored: boolean): number {
  return 1.3 + states / 100 + (isFactored ? 0 : 5 + states ** 2 / 800);
}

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
  const isSmallLine = (block: Block): block is Block & { healer: Side } =>
    block.healer !== undefined && statesIn(block) <= MAX_STATES_IN_LINE;
  const statesInCycles = blocks.reduce(
    (states: number, block: Block) => states + (block.hasCycles && !isSmallLine(block) ? statesIn(block) : 0),
    0,
  );
  const sides = [table.a, table.b];
  const lines: (HealingLine | undefined)[] = [];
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
    if (isSmallLine(block)) {
      const line =
        lines[block.healer] ?? new HealingLine(sides[block.healer], sides[otherSide(block.healer)]);
      lines[block.healer] = line;
      if (!pay(sweepsForLine(line.size, line.isFactoredFor(table.foeStaysIn(block))) * line.size))
        return false;
      table.drainLine(block, line);
      return true;
    }
    // A larger block may keep more, since its sweeps cost more. What it does not use goes to the next.
    if (block.hasCycles) allowance += (LEFT_OVER * statesIn(block)) / statesInCycles;
    return converge(block, sweeper);
  });
}
