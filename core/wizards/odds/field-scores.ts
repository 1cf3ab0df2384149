import type { Fixture } from '../tournament/formats/format.js';
import type { Chances } from './solver/solve.js';

/** A competitor's score in a battle: its chance to win, and half its chance to draw. */
export function scoreOfA({ winA, draw }: Chances): number {
  return winA + draw / 2;
}

/** Each competitor's mean score against all the others. `scoreAt` gives A's score in the fixture at an index of `order`. */
export function fieldScores(size: number, order: Fixture[], scoreAt: (index: number) => number): number[] {
  const sums = Array.from({ length: size }, () => 0);
  order.forEach(({ a, b }, index) => {
    const score = scoreAt(index);
    sums[a] += score;
    sums[b] += 1 - score;
  });
  return sums.map((sum) => sum / (size - 1));
}

/** How far from a half the most uneven score is. */
export function largestGap(scores: number[]): number {
  return Math.max(...scores.map((score) => Math.abs(score - 0.5)));
}
