import { chanceToStay } from '../../duel/turn-outcomes.js';
import { type Block, statesIn } from './blocks.js';
import { Part, type Strides } from './cell.js';
import { reusedMemory } from './reused-memory.js';
import type { SideSpace } from './side-space.js';
import { type Plan, turnPlans } from './turn-plans.js';

export interface StateValue {
  winA: number;
  winB: number;
  meanRounds: number;
}

export const MAX_TABLE_BYTES = 220e6;
/** A plan of a turn takes far more memory than a state. */
export const MAX_PLANS = 20_000;

const tableMemory = reusedMemory();
const copyMemory = reusedMemory();

/** Level 0 of each side is a border, where the running sums end. */
export function tableLength(a: SideSpace, b: SideSpace, numbersInSlot: number): number {
  return (a.levels + 1) * (b.levels + 1) * a.spellCount * b.spellCount * Part.CellWidth * numbersInSlot;
}

/** A cell for every state of a duel, and each side's turns as steps from cell to cell. Only the newest table may be used. */
export abstract class Table {
  protected readonly cells: Float64Array;
  protected readonly strides: Strides;
  protected readonly plansA: Plan[][];
  protected readonly plansB: Plan[][];
  /** By level, the chance that a side does not flee. */
  protected readonly staysA: Float64Array;
  protected readonly staysB: Float64Array;

  constructor(
    readonly a: SideSpace,
    readonly b: SideSpace,
    numbersInSlot: number,
  ) {
    const spellB = Part.CellWidth * numbersInSlot;
    const spellA = b.spellCount * spellB;
    const levelB = a.spellCount * spellA;
    this.strides = { levelA: (b.levels + 1) * levelB, levelB, spellA, spellB, slot: numbersInSlot };
    this.cells = tableMemory(tableLength(a, b, numbersInSlot)).fill(0);
    this.plansA = turnPlans(0, a, this.strides);
    this.plansB = turnPlans(1, b, this.strides);
    const chancesToStay = (side: SideSpace): Float64Array =>
      new Float64Array(side.levels + 1).map((_, level) => chanceToStay(side.competitor, side.hpAt(level)));
    this.staysA = chancesToStay(a);
    this.staysB = chancesToStay(b);
  }

  protected cellAt(a: number, b: number, spellA: number, spellB: number): number {
    const { strides } = this;
    return a * strides.levelA + b * strides.levelB + spellA * strides.spellA + spellB * strides.spellB;
  }

  /** Copies a block's cells, and then multiplies them. */
  protected copyAndScale(block: Block, times: number): Float64Array {
    const { cells } = this;
    const width = this.strides.spellB;
    const copy = copyMemory(statesIn(block) * width);
    let to = 0;
    for (const [start, end] of this.runsOf(block))
      for (let at = start; at < end; at++) {
        copy[to++] = cells[at];
        cells[at] *= times;
      }
    return copy;
  }

  /** Sets each of a block's numbers to `now` times itself, plus `then` times what it was in the copy. */
  protected mix(block: Block, now: number, copy: Float64Array, then: number): void {
    const { cells } = this;
    let from = 0;
    for (const [start, end] of this.runsOf(block))
      for (let at = start; at < end; at++) cells[at] = now * cells[at] + then * copy[from++];
  }

  /** The stretches of the table that a block takes up. */
  private runsOf(block: Block): [start: number, end: number][] {
    const runs: [number, number][] = [];
    const width = this.strides.spellB;
    for (let a = block.a[0]; a <= block.a[1]; a++)
      for (let b = block.b[0]; b <= block.b[1]; b++)
        for (const spells of block.spells) {
          const cell = this.cellAt(a, b, spells.a, spells.b);
          const last = runs.at(-1);
          if (last?.[1] === cell) last[1] += width;
          else runs.push([cell, cell + width]);
        }
    return runs;
  }
}
