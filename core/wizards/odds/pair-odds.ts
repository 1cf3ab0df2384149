import { seededDice } from '../../dice.js';
import type { Competitor } from '../duel/competitor.js';
import type { Budget } from '../../sampling/budget.js';
import type { Fixture } from '../tournament/formats/format.js';
import { pairingAt } from '../tournament/tournament.js';
import { type KnownPairings, solveOrRecall } from './known-pairings.js';
import { type Sample, samplePairing, workPerRound } from './sample.js';
import { type Chances, leastWorkToSolve } from './solver/solve.js';

export type PairOdds = { a: string; b: string } & (
  | (Chances & { method: 'exact' })
  | (Sample & { method: 'sampled' })
);

/** Told what is being done, and how far along it is, from 0 to 1. */
export type Progress = (task: 'solving' | 'sampling' | 'advising' | 'balancing', done: number) => void;

export interface PairingsRequest {
  competitors: Competitor[];
  order: Fixture[];
  seed: string;
  known: KnownPairings;
  progress?: Progress;
}

const MAX_SAMPLES = 1_000_000;
/** Once this much work has gone on pairings that ran out, the larger ones are not tried. */
const MAX_WASTED_WORK = 300e6;
const BATTLES_BETWEEN_REPORTS = 256;

/** Each pairing gets an equal share of what is left, so the smallest go first, and leave more. Those that ran out try again if the rest left plenty. */
export function solveWithin(
  { competitors, order, known, progress }: PairingsRequest,
  budget: Budget,
): (Chances | undefined)[] {
  const solved: (Chances | undefined)[] = order.map(() => undefined);
  const lastShare = order.map(() => 0);
  const sizes = order.map((fixture) => leastWorkToSolve(pairingAt(competitors, fixture)));
  const smallestFirst = [...order.keys()].sort((x, y) => sizes[x] - sizes[y]);
  let wasted = 0;
  for (let pass = 0; pass < 2; pass++) {
    const open = smallestFirst.filter((index) => !solved[index]);
    open.forEach((index, done) => {
      const share = budget.left / (open.length - done);
      if (share < 2 * lastShare[index] || wasted >= MAX_WASTED_WORK) return;
      const before = budget.spent;
      lastShare[index] = share;
      solved[index] = budget.lend(share, (own) =>
        solveOrRecall(pairingAt(competitors, order[index]), own, known),
      );
      if (!solved[index]) wasted += budget.spent - before;
      progress?.('solving', (done + 1) / open.length);
    });
  }
  return solved;
}

/** Samples the pairing at `order[index]` until it has `battles`, or has done `work`. Returns the work done too. */
export function sampleAt(
  { competitors, order, seed }: Omit<PairingsRequest, 'known'>,
  index: number,
  { battles = MAX_SAMPLES, work = Infinity }: { battles?: number; work?: number },
  report: (done: number) => void,
): { sample: Sample; work: number } {
  const { a, b } = order[index];
  const pairing = pairingAt(competitors, order[index]);
  const cost = workPerRound(pairing);
  const sample = samplePairing(pairing, seededDice(seed, 'odds', a, b), (played, rounds) => {
    if (played % BATTLES_BETWEEN_REPORTS === 0) report(Math.max(played / battles, (rounds * cost) / work));
    return played < battles && (rounds + played) * cost < work;
  });
  return { sample, work: sample.samples * (sample.meanRounds + 1) * cost };
}
