// The solver's entry. docs/solver.md works an example by hand. For one pairing, it:
// - lists the states that each side can be in (side-space.ts);
// - turns each side's possible turns into weighted look-ups of other states (turn-plans.ts);
// - gives every state a value, from the lowest hit points up (settle.ts, state-table.ts);
// - reads off the values of the states that were asked for.
import type { Pairing } from '../../duel/competitor.js';
import type { DuelState } from '../../duel/events.js';
import { isStalemate } from '../../duel/stalemate.js';
import { NO_SPELL } from '../../duel/turn-outcomes.js';
import { MAX_BATTLE_ROUNDS } from '../../limits.js';
import type { Budget } from '../../sampling/budget.js';
import { reusedMemory } from './reused-memory.js';
import { surelyReachesCap } from './round-cap.js';
import { settle } from './settle.js';
import { SideSpace } from './side-space.js';
import { StateTable, type StateValue, tableLength } from './state-table.js';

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

const tableMemory = reusedMemory();

const snap = (chance: number): number => (chance < NOISE ? 0 : chance > 1 - NOISE ? 1 : chance);

function toChances({ winA, winB, meanRounds }: StateValue): Chances {
  return { winA: snap(winA), winB: snap(winB), draw: snap(1 - winA - winB), meanRounds };
}

/** Solves one pairing backward, as a Markov chain over both sides' hit points and acting spells. */
class Solver {
  private readonly a: SideSpace;
  private readonly b: SideSpace;
  private readonly states: number;
  private readonly workPerState: number;
  private readonly workToBuild: number;

  constructor(
    [a, b]: Pairing,
    private readonly budget: Budget,
  ) {
    const sides = ([this.a, this.b] = [new SideSpace(a, b), new SideSpace(b, a)]);
    const terms = ({ competitor: { attacks, heals, environmentals } }: SideSpace): number =>
      3 + attacks.length + 2 * heals.length + environmentals.length;
    this.states = sides.reduce((states, side) => states * side.levels * side.spellCount, 1);
    this.workPerState = 16 + terms(this.a) + terms(this.b);
    this.workToBuild = sides.reduce(
      (work, side) =>
        work + (side.varyingLevels + 1) * side.spellCount * terms(side) * (60 + 2 * terms(side)),
      2000 + 12 * this.states,
    );
  }

  /** The value of each state, where `states[n]` has had n rounds played. */
  solve(states: DuelState[]): StateValue[] | undefined {
    if (!this.isWorthStarting()) return undefined;
    const table = this.newTable();
    const settled = table && settle(table, (swept) => this.budget.spend(swept * this.workPerState));
    return settled ? states.map((state) => table.valueAt(state)) : this.countRounds(states);
  }

  private isWorthStarting(): boolean {
    const { a, b } = this;
    const cycles = a.healedLevels + b.healedLevels > 0 || a.hasIdleSpell || b.hasIdleSpell;
    // Converging on cycles keeps a copy of the table.
    const bytes = tableLength(a, b) * Float64Array.BYTES_PER_ELEMENT * (cycles ? 2 : 1);
    const plans = (a.varyingLevels + 1) * a.spellCount + (b.varyingLevels + 1) * b.spellCount;
    const leastWork =
      this.workToBuild + (cycles ? FEWEST_SWEEPS_FOR_CYCLES : 1) * this.states * this.workPerState;
    return (
      bytes <= MAX_TABLE_BYTES &&
      plans <= MAX_PLANS &&
      Math.max(a.levels, b.levels) <= MAX_LEVELS &&
      leastWork <= this.budget.left &&
      this.budget.allowsTable(bytes)
    );
  }

  private newTable(): StateTable | undefined {
    return this.budget.spend(this.workToBuild)
      ? new StateTable(this.a, this.b, tableMemory(tableLength(this.a, this.b)))
      : undefined;
  }

  /** Works back from the cap one round at a time, which only small tables can afford. */
  private countRounds(states: DuelState[]): StateValue[] | undefined {
    const table =
      this.budget.spend(2 * MAX_BATTLE_ROUNDS * this.states * this.workPerState) && this.newTable();
    if (!table) return undefined;
    const all = table.whole();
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

/** The exact chances from each state of a battle, where `states[n]` follows round n. Undefined if over budget. */
export function solveStates(pairing: Pairing, states: DuelState[], budget: Budget): Chances[] | undefined {
  const drawnAfter = (rounds: number): Chances[] =>
    states.map((_, played) => ({ winA: 0, winB: 0, draw: 1, meanRounds: rounds - played }));
  if (isStalemate(pairing)) return drawnAfter(0);
  if (surelyReachesCap(pairing)) return drawnAfter(MAX_BATTLE_ROUNDS);
  return new Solver(pairing, budget).solve(states)?.map(toChances);
}

export function startingState([a, b]: Pairing): DuelState {
  return [
    { hp: a.hp, ...NO_SPELL },
    { hp: b.hp, ...NO_SPELL },
  ];
}

export function solvePairing(pairing: Pairing, budget: Budget): Chances | undefined {
  return solveStates(pairing, [startingState(pairing)], budget)?.[0];
}
