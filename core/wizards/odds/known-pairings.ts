import type { Competitor, Pairing } from '../duel/competitor.js';
import { Budget } from '../../sampling/budget.js';
import { type Chances, solvePairing } from './solver/solve.js';

// Remembers solved pairings by their numbers. A remembered pairing is charged to the budget as if it were solved again, and is
// used only where solving it would have been allowed. So remembering changes how long an answer takes, and never the answer.

export interface KnownPairing {
  chances: Chances;
  /** What solving it spent, and what it had to be allowed. */
  work: number;
  needed: Budget['needed'];
}

/** By `pairingKey`. A plain map, so that it can be sent to a thread. */
export type KnownPairings = Map<string, KnownPairing>;

/** All that decides a competitor's odds, which is everything but its names and its look. */
export function numbersOf(competitor: Competitor): string {
  return JSON.stringify({ ...competitor, look: undefined }).replace(/"name":"(?:[^"\\]|\\.)*"/g, '');
}

/** From each side's `numbersOf`. It is the same either way round. */
export function pairingKey(a: string, b: string): string {
  return a <= b ? a + b : b + a;
}

/** As `solvePairing`, but it looks in `known` first, and adds what it solves. */
export function solveOrRecall([a, b]: Pairing, budget: Budget, known: KnownPairings): Chances | undefined {
  const numbersA = numbersOf(a);
  const numbersB = numbersOf(b);
  // Always solving in one order makes even the last digits the same for both orders.
  const isSwapped = numbersA > numbersB;
  const key = pairingKey(numbersA, numbersB);
  const chances = budget.lend(Infinity, (own) => {
    const entry = known.get(key);
    if (entry && entry.needed.work <= own.left && own.allowsTable(entry.needed.bytes)) {
      own.spend(entry.work);
      return entry.chances;
    }
    const solved = solvePairing(isSwapped ? [b, a] : [a, b], own);
    if (solved && own.needed.work + own.needed.bytes < Infinity)
      known.set(key, { chances: solved, work: own.spent, needed: own.needed });
    return solved;
  });
  return chances && isSwapped ? { ...chances, winA: chances.winB, winB: chances.winA } : chances;
}
