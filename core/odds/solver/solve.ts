// The solver's entry. docs/solver.md works an example by hand. For one pairing, it:
// - lists the states that each side can be in (side-space.ts);
// - turns each side's possible turns into weighted look-ups of other states (turn-plans.ts);
// - follows the battle forward from its start (flow-table.ts), or, where that is not enough, gives every state a value,
//   working backward (value-table.ts). Both go block by block (blocks.ts, converge.ts, settle.ts).
import type { Pairing } from '../../duel/competitor.js';
import type { DuelState } from '../../duel/events.js';
import { isStalemate } from '../../duel/stalemate.js';
import { NO_SPELL } from '../../duel/turn-outcomes.js';
import { MAX_BATTLE_ROUNDS } from '../../limits.js';
import type { Budget } from '../../sampling/budget.js';
import { hasCycles, wholeTable } from './blocks.js';
import { FlowTable } from './flow-table.js';
import { surelyEndsInTime, surelyReachesCap } from './round-cap.js';
import { drainFlow, settleValues } from './settle.js';
import { SideSpace } from './side-space.js';
import { type StateValue, tableLength } from './table.js';
import { Lane, ValueTable } from './value-table.js';

export interface Chances extends StateValue {
  draw: number;
}

const MAX_TABLE_BYTES = 220e6;
/** A plan of a turn takes far more memory than a state. */
const MAX_PLANS = 20_000;
/** Longer running sums would round by more than the promised 1e-9 allows. */
const MAX_LEVELS = 20_000;
/** Closer than this to 0 or 1 is rounding. */
const NOISE = 1e-10;
const FEWEST_SWEEPS_FOR_CYCLES = 6;

const snap = (chance: number): number => (chance < NOISE ? 0 : chance > 1 - NOISE ? 1 : chance);

function toChances({ winA, winB, meanRounds }: StateValue): Chances {
  return { winA: snap(winA), winB: snap(winB), draw: snap(1 - winA - winB), meanRounds };
}

/** Solves one pairing, as a Markov chain over both sides' hit points and acting spells. */
class Solver {
  private readonly a: SideSpace;
  private readonly b: SideSpace;
  private readonly states: number;
  /** For each number in a slot. */
  private readonly workPerState: number;
  private readonly workToPlan: number;

  constructor([a, b]: Pairing) {
    const sides = ([this.a, this.b] = [new SideSpace(a, b), new SideSpace(b, a)]);
    const terms = ({ competitor: { attacks, heals, environmentals } }: SideSpace): number =>
      3 + attacks.length + 2 * heals.length + environmentals.length;
    this.states = sides.reduce((states, side) => states * side.levels * side.spellCount, 1);
    this.workPerState = (16 + terms(this.a) + terms(this.b)) / Lane.Count;
    this.workToPlan = sides.reduce(
      (work, side) =>
        work + (side.varyingLevels + 1) * side.spellCount * terms(side) * (60 + 2 * terms(side)),
      2000,
    );
  }

  /** The least that solving can cost, with this many numbers in a slot. */
  leastWork(numbersInSlot: number): number {
    const sweeps = hasCycles(this.a, this.b) ? FEWEST_SWEEPS_FOR_CYCLES : 1;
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
    if (!this.isWorthStarting(Lane.Count, budget)) return undefined;
    budget.spend(this.workToBuild(Lane.Count));
    const table = new ValueTable(this.a, this.b);
    const settled = settleValues(table, (swept) => budget.spend(this.workToSweep(swept, Lane.Count)));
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
      this.leastWork(numbersInSlot) <= budget.left &&
      budget.allowsTable(bytes)
    );
  }

  /** Works back from the cap one round at a time, which only small tables can afford. */
  private countRounds(states: DuelState[], budget: Budget): StateValue[] | undefined {
    const work = this.workToSweep(2 * MAX_BATTLE_ROUNDS * this.states, Lane.Count);
    if (!budget.spend(this.workToBuild(Lane.Count) + work)) return undefined;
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

/** After how many rounds a battle is drawn, if it surely is. */
function roundsOfSureDraw(pairing: Pairing): number | undefined {
  if (isStalemate(pairing)) return 0;
  return surelyReachesCap(pairing) ? MAX_BATTLE_ROUNDS : undefined;
}

const drawnAfter = (meanRounds: number): Chances => ({ winA: 0, winB: 0, draw: 1, meanRounds });

/** The exact chances from each state of a battle, where `states[n]` follows round n. Undefined if over budget. */
export function solveStates(pairing: Pairing, states: DuelState[], budget: Budget): Chances[] | undefined {
  const rounds = roundsOfSureDraw(pairing);
  if (rounds !== undefined) return states.map((_, played) => drawnAfter(rounds - played));
  return new Solver(pairing).solve(states, budget)?.map(toChances);
}

export function startingState([a, b]: Pairing): DuelState {
  return [
    { hp: a.hp, ...NO_SPELL },
    { hp: b.hp, ...NO_SPELL },
  ];
}

/** The exact chances from the start, for about a third of the work of `solveStates`. Undefined if over budget. */
export function solvePairing(pairing: Pairing, budget: Budget): Chances | undefined {
  const rounds = roundsOfSureDraw(pairing);
  if (rounds !== undefined) return drawnAfter(rounds);
  const value = new Solver(pairing).solveStart(startingState(pairing), budget);
  return value && toChances(value);
}

export function leastWorkToSolve(pairing: Pairing): number {
  return new Solver(pairing).leastWork(1);
}
