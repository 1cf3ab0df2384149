import type { DuelState } from '../../duel/events.js';
import { MAX_BATTLE_ROUNDS } from '../../../limits.js';
import { Budget } from '../../../sampling/budget.js';
import { hasCycles, wholeTable } from './blocks.js';
import { FlowTable } from './flow-table.js';
import { surelyEndsInTime } from './round-cap.js';
import { drainFlow, settleValues } from './settle.js';
import { SideSpace } from './side-space.js';
import { MAX_PLANS, MAX_TABLE_BYTES, type StateValue, tableLength } from './table.js';
import { Measure, ValueTable } from './value-table.js';

/** Longer running sums would round by more than the promised 1e-9 allows. */
const MAX_LEVELS = 20_000;
/** By how many of the two sides make cycles. */
const FEWEST_SWEEPS = [1, 3, 6];

/** Solves any pairing, as a Markov chain over both sides' hit points and acting spells. */
export class TableSolver {
  private readonly states: number;
  /** For each number in a slot. */
  private readonly workPerState: number;
  private readonly workToPlan: number;

  constructor(
    private readonly a: SideSpace,
    private readonly b: SideSpace,
  ) {
    const sides = [a, b];
    const terms = ({ competitor: { attacks, heals, environmentals } }: SideSpace): number =>
      3 + attacks.length + 2 * heals.length + environmentals.length;
    this.states = sides.reduce((states, side) => states * side.levels * side.spellCount, 1);
    this.workPerState = (16 + terms(this.a) + terms(this.b)) / Measure.Count;
    this.workToPlan = sides.reduce(
      (work, side) =>
        work + (side.varyingLevels + 1) * side.spellCount * terms(side) * (60 + 2 * terms(side)),
      2000,
    );
  }

  /** The least that solving can cost, with this many numbers in a slot. */
  leastWork(numbersInSlot: number): number {
    const sweeps = FEWEST_SWEEPS[[this.a, this.b].filter((side) => hasCycles(side, side)).length];
    return this.workToBuild(numbersInSlot) + sweeps * this.workToSweep(this.states, numbersInSlot);
  }

  /** The value of the first state alone. Going forward knows no round cap, and takes healing to be the only way back. */
  solveStart(start: DuelState, budget: Budget): StateValue | undefined {
    const { a, b } = this;
    if (!this.isWorthStarting(1, budget)) return undefined;
    if (a.hasIdleSpell || b.hasIdleSpell || !surelyEndsInTime(a, b)) return this.solve([start], budget)?.[0];
    budget.spend(this.workToBuild(1));
    const table = new FlowTable(a, b);
    return drainFlow(table, (swept) => budget.spend(this.workToSweep(swept, 1))) ? table.value : undefined;
  }

  /** The value of each state, where `states[n]` has had n rounds played. */
  solve(states: DuelState[], budget: Budget): StateValue[] | undefined {
    if (!this.isWorthStarting(Measure.Count, budget)) return undefined;
    budget.spend(this.workToBuild(Measure.Count));
    const table = new ValueTable(this.a, this.b);
    const settled = settleValues(table, (swept) => budget.spend(this.workToSweep(swept, Measure.Count)));
    return settled ? states.map((state) => table.valueAt(state)) : this.countRounds(states, budget);
  }

  private workToBuild(numbersInSlot: number): number {
    return this.workToPlan + 4 * this.states * numbersInSlot;
  }

  private workToSweep(states: number, numbersInSlot: number): number {
    return Math.round(states * this.workPerState * numbersInSlot);
  }

  private isWorthStarting(numbersInSlot: number, budget: Budget): boolean {
    const { a, b } = this;
    // Converging on cycles keeps a copy of the table.
    const bytes =
      tableLength(a, b, numbersInSlot) * Float64Array.BYTES_PER_ELEMENT * (hasCycles(a, b) ? 2 : 1);
    const plans = (a.varyingLevels + 1) * a.spellCount + (b.varyingLevels + 1) * b.spellCount;
    return (
      bytes <= MAX_TABLE_BYTES &&
      plans <= MAX_PLANS &&
      Math.max(a.levels, b.levels) <= MAX_LEVELS &&
      budget.canAfford(this.leastWork(numbersInSlot)) &&
      budget.canHold(bytes)
    );
  }

  /** Works back from the cap one round at a time, which only small tables can afford. */
  private countRounds(states: DuelState[], budget: Budget): StateValue[] | undefined {
    const work = this.workToSweep(2 * MAX_BATTLE_ROUNDS * this.states, Measure.Count);
    if (!budget.spend(this.workToBuild(Measure.Count) + work)) return undefined;
    const table = new ValueTable(this.a, this.b);
    const all = wholeTable(this.a, this.b);
    const values: StateValue[] = [];
    table.sweep(all, 'no rounds left');
    for (let played = MAX_BATTLE_ROUNDS - 1; played >= 0; played--) {
      table.sweep(all, 'second turn');
      if (played < states.length) values.push(table.valueAt(states[played]));
      table.sweep(all, 'first turn');
    }
    return values.reverse();
  }
}
