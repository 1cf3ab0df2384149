// The order in which states get their values. Damage only lowers hit points, so one sweep from the lowest up would
// do. Healing leads back up, and makes states depend on each other in cycles. So the table is cut into blocks, and a
// block with cycles is swept again and again, until its values stop moving.
import { reusedMemory } from './reused-memory.js';
import { MEAN_ROUNDS_CLEAR_OF_CAP, surelyFellsInTime } from './round-cap.js';
import type { SideSpace } from './side-space.js';
import type { Block, StateTable } from './state-table.js';

/**
 * A block is settled when a sweep moves nothing by more than this over M, the most rounds to come from it.
 * A battle spends at most M rounds, of two turns, in such blocks, so the errors add up to under
 * 2 × 6e-11 × (1 + ln 300), which is below 1e-9.
 */
const TOLERANCE = 6e-11;

/** Pays for sweeping this many states. False when the budget has run out. */
type Pay = (states: number) => boolean;

/** How far a sweep moved the block. Undefined when solving must be given up. */
type Sweep = (block: Block) => number | undefined;

/** The levels among which healing makes cycles, then each level above by itself. */
function levelRanges({ healedLevels, levels }: SideSpace): [number, number][] {
  const single = Array.from({ length: levels - healedLevels }, (_, index): [number, number] => {
    const level = healedLevels + index + 1;
    return [level, level];
  });
  return healedLevels > 0 ? [[1, healedLevels], ...single] : single;
}

/** Healing drags on longest while no spell is acting. Those states are few, so they get extra sweeps. */
function extraSweeps(block: Block): Block[] {
  const oneSpell = block.spells.filter(({ a, b }) => a === 0 || b === 0);
  if (oneSpell.length === block.spells.length) return [];
  const calm = { ...block, spells: block.spells.slice(0, 1) };
  return [calm, calm, { ...block, spells: oneSpell }, calm, calm];
}

const markMemory = reusedMemory();

/** Remembers some rows. The function that it returns moves each number on by `times` its change since then. */
function mark(rows: Float64Array[]): (times: number) => void {
  const { length } = rows[0];
  const before = markMemory(rows.length * length);
  rows.forEach((row, index) => before.set(row, index * length));
  return (times) => rows.forEach((row, index) => extrapolate(row, before.subarray(index * length), times));
}

function extrapolate(row: Float64Array, before: Float64Array, times: number): void {
  for (let at = 0; at < row.length; at++) row[at] += times * (row[at] - before[at]);
}

function converge(table: StateTable, block: Block, sweep: Sweep): boolean {
  const extras = extraSweeps(block);
  let [moved, ratio, earlierRatio] = [NaN, NaN, NaN];
  for (;;) {
    // Once each pass moves a steady fraction of the last, leap to the sum of that series.
    const steady = Math.abs(ratio - earlierRatio) < 0.3 * (1 - ratio);
    // A leap copies whole rows, which costs more than it saves when passes are both small and quick to converge.
    const leap = steady && (extras.length > 0 || ratio > 0.6) ? mark(table.rowsOf(block)) : undefined;
    const movedNow = extras.every((extra) => sweep(extra) !== undefined) ? sweep(block) : undefined;
    if (movedNow === undefined) return false;
    if (movedNow * table.mostRounds <= TOLERANCE) return true;

    leap?.(ratio / (1 - ratio));
    [moved, ratio, earlierRatio] = leap ? [NaN, NaN, NaN] : [movedNow, movedNow / moved, ratio];
  }
}

/** Fills the table as if there were no round cap. False if the cap turns out to matter, or the budget runs out. */
export function settle(table: StateTable, pay: Pay): boolean {
  const { a, b } = table;
  const whole = table.whole();
  const idles = a.hasIdleSpell || b.hasIdleSpell;
  const onlyFalls = !idles && a.healedLevels + b.healedLevels === 0;

  const sweep: Sweep = (block) => {
    if (!pay((block.a[1] - block.a[0] + 1) * (block.b[1] - block.b[0] + 1) * block.spells.length))
      return undefined;
    const moved = table.sweep(block, 'settle');
    if (table.mostRounds <= MEAN_ROUNDS_CLEAR_OF_CAP) return moved;
    return onlyFalls && (surelyFellsInTime(a) || surelyFellsInTime(b)) ? moved : undefined;
  };
  if (onlyFalls) return sweep(whole) !== undefined;

  // A state can come round again only if each side that a spell is hurting can heal.
  const splitSpells = (aHeals: boolean, bHeals: boolean): Record<'cyclic' | 'direct', Block['spells']> => {
    const cycles = (spells: Block['spells'][number]): boolean =>
      idles || ((aHeals || bHeals) && (aHeals || spells.b === 0) && (bHeals || spells.a === 0));
    return { cyclic: whole.spells.filter(cycles), direct: whole.spells.filter((spells) => !cycles(spells)) };
  };
  const splits = [false, true].map((aHeals) => [false, true].map((bHeals) => splitSpells(aHeals, bHeals)));
  const rangesOfB = levelRanges(b);
  return levelRanges(a).every((rangeA) =>
    rangesOfB.every((rangeB) => {
      const { cyclic, direct } =
        splits[Number(rangeA[0] <= a.healedLevels)][Number(rangeB[0] <= b.healedLevels)];
      if (sweep({ a: rangeA, b: rangeB, spells: direct }) === undefined) return false;
      return cyclic.length === 0 || converge(table, { a: rangeA, b: rangeB, spells: cyclic }, sweep);
    }),
  );
}
