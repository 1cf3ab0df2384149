// The solver's entry. docs/solver.md works an example by hand. For one pairing, it:
// - lists the states that each side can be in (side-space.ts);
// - solves it as a race if neither side heals (race.ts), and otherwise:
// - turns each side's possible turns into weighted look-ups of other states (turn-plans.ts);
// - follows the battle forward from its start (flow-table.ts), or, where that is not enough, gives every state a value,
//   working backward (value-table.ts). Both go block by block (blocks.ts, converge.ts, healing-line.ts, settle.ts).
import type { Pairing } from '../../duel/competitor.js';
import type { DuelState } from '../../duel/events.js';
import { isStalemate } from '../../duel/stalemate.js';
import { NO_SPELL } from '../../duel/turn-outcomes.js';
import { MAX_BATTLE_ROUNDS } from '../../../limits.js';
import type { Budget } from '../../../sampling/budget.js';
import { isRace, solveRace } from './race.js';
import { surelyReachesCap } from './round-cap.js';
import { SideSpace } from './side-space.js';
import { TableSolver } from './table-solver.js';
import { type StateValue } from './table.js';

export interface Chances extends StateValue {
  draw: number;
}

/** Closer than this to 0 or 1 is rounding. */
const NOISE = 1e-10;

const snap = (chance: number): number => (chance < NOISE ? 0 : chance > 1 - NOISE ? 1 : chance);

function toChances({ winA, winB, meanRounds }: StateValue): Chances {
  return { winA: snap(winA), winB: snap(winB), draw: snap(1 - winA - winB), meanRounds };
}

/** After how many rounds a battle is drawn, if it surely is. */
function roundsOfSureDraw(pairing: Pairing): number | undefined {
  if (isStalemate(pairing)) return 0;
  return surelyReachesCap(pairing) ? MAX_BATTLE_ROUNDS : undefined;
}

export function spacesOf([a, b]: Pairing): [SideSpace, SideSpace] {
  return [new SideSpace(a, b), new SideSpace(b, a)];
}

const drawnAfter = (meanRounds: number): Chances => ({ winA: 0, winB: 0, draw: 1, meanRounds });

/** The exact chances from each state of a battle, where `states[n]` follows round n. Undefined if over budget. */
export function solveStates(pairing: Pairing, states: DuelState[], budget: Budget): Chances[] | undefined {
  const rounds = roundsOfSureDraw(pairing);
  if (rounds !== undefined) return states.map((_, played) => drawnAfter(rounds - played));
  const [a, b] = spacesOf(pairing);
  return (isRace(a, b) ? solveRace(a, b, states, budget) : new TableSolver(a, b).solve(states, budget))?.map(
    toChances,
  );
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
  const [a, b] = spacesOf(pairing);
  const start = startingState(pairing);
  const value = isRace(a, b)
    ? solveRace(a, b, [start], budget)?.[0]
    : new TableSolver(a, b).solveStart(start, budget);
  return value && toChances(value);
}

/** A cheap measure of a pairing's size. Solving it takes at least about this much work, unless it is a race that ends early. */
export function leastWorkToSolve(pairing: Pairing): number {
  const [a, b] = spacesOf(pairing);
  return isRace(a, b)
    ? a.levels * b.spellCount + b.levels * a.spellCount
    : new TableSolver(a, b).leastWork(1);
}
