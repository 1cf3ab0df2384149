import { type Block, newBlock } from './blocks.js';

/** A table, as `converge` drives it. */
export interface Sweeper {
  /** Returns a measure of what is still to do in the block, or undefined when solving must be given up. */
  sweep(block: Block): number | undefined;
  isSettled(unsettled: number): boolean;
  /** Makes the next pass count as the whole series of passes, each `ratio` times the last. Returns what to call after it. */
  leap(block: Block, ratio: number): () => void;
}

/** Below this ratio, passes shrink so fast that a leap's copying would cost more than it saves. */
const WORTH_A_LEAP = 0.3;
/** A leap multiplies by 1 / (1 - ratio), and rounding errors with the rest. */
const LONGEST_LEAP = 0.999;

/** Healing drags on longest while no spell is acting. Those states are few, so they get extra sweeps. */
function extraSweeps(block: Block): Block[] {
  const oneSpell = block.spells.filter(({ a, b }) => a === 0 || b === 0);
  if (oneSpell.length === block.spells.length) return [];
  const calm = newBlock(block.a, block.b, block.spells.slice(0, 1), true);
  return [calm, calm, newBlock(block.a, block.b, oneSpell, true), calm, calm];
}

/** Sweeps a block until it is settled. False if that was given up. */
export function converge(block: Block, sweeper: Sweeper): boolean {
  if (!block.hasCycles) return sweeper.sweep(block) !== undefined;
  const extras = extraSweeps(block);
  let unsettled = NaN;
  let ratio = NaN;
  let earlierRatio = NaN;
  let atLastLeap = Infinity;
  for (;;) {
    const isSteady = Math.abs(ratio - earlierRatio) < 0.3 * (1 - ratio) && ratio < LONGEST_LEAP;
    // A leap can land further off than it began. Plain passes must make that good first, or such leaps would feed each other.
    const leaps = isSteady && unsettled < atLastLeap / 2 && (extras.length > 0 || ratio > WORTH_A_LEAP);
    if (leaps) atLastLeap = unsettled;
    const land = leaps ? sweeper.leap(block, ratio) : undefined;
    const now = extras.every((extra) => sweeper.sweep(extra) !== undefined)
      ? sweeper.sweep(block)
      : undefined;
    if (now === undefined) return false;
    // Only a plain pass shows how much is left.
    if (!land && sweeper.isSettled(now)) return true;

    land?.();
    earlierRatio = land ? NaN : ratio;
    ratio = land ? NaN : now / unsettled;
    unsettled = land ? NaN : now;
  }
}
