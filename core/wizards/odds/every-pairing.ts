import type { Competitor } from '../duel/competitor.js';
import { Budget, type TableRule } from '../../sampling/budget.js';
import { everyPair } from '../tournament/formats/round-robin.js';
import type { KnownPairings } from './known-pairings.js';
import { type PairingsRequest, type PairOdds, type Progress, sampleAt, solveWithin } from './pair-odds.js';
import type { Chances } from './solver/solve.js';

export interface PairingsOptions {
  /** Play this many battles a pairing, in place of solving. It gives no advice. */
  sample?: number;
  /** For sampled pairings. */
  seed?: string;
  progress?: Progress;
  /** Pairings that need not be solved again. Those that are solved are added. */
  known?: KnownPairings;
}

/** A request's budget, in the solver's units. Advice gets what solving and sampling leave of the whole. */
export const ODDS_WORK = { whole: 500e6, solving: 300e6, perPairing: 250e3, sampling: 150e6, refusal: 750e6 };
export const ODDS_SEED = 'odds';

/** It grows with the field, so that 100 fair wizards are solved. */
export function workForSolving(pairings: number): number {
  return ODDS_WORK.solving + ODDS_WORK.perPairing * pairings;
}

function completeBySampling(
  request: PairingsRequest,
  solved: (Chances | undefined)[],
  battles: number | undefined,
): { pairs: PairOdds[]; work: number } | undefined {
  const { competitors, order, progress } = request;
  const open = solved.filter((chances) => !chances).length;
  const limits = battles ? { battles } : { work: ODDS_WORK.sampling / open };
  const pairs: PairOdds[] = [];
  let sampled = 0;
  let work = 0;

  for (const [index, { a, b }] of order.entries()) {
    const names = { a: competitors[a].name, b: competitors[b].name };
    const exact = solved[index];
    if (exact) {
      pairs.push({ ...names, ...exact, method: 'exact' });
      continue;
    }
    const report = (done: number): void => progress?.('sampling', (sampled + done) / open);
    const played = sampleAt(request, index, limits, report);
    pairs.push({ ...names, ...played.sample, method: 'sampled' });
    report(1);
    sampled++;
    work += played.work;
    // Every pairing plays one battle at least, and thousands of endless ones cannot be afforded.
    if (!battles && work > ODDS_WORK.refusal) return undefined;
  }
  return { pairs, work };
}

/** The odds of every pair, in round-robin order. Undefined if even one battle for each would cost more than a request may. */
export function everyPairing(
  competitors: Competitor[],
  { sample, seed = ODDS_SEED, progress, known = new Map() }: PairingsOptions,
  allowsTable?: TableRule,
): { request: PairingsRequest; pairs: PairOdds[]; budgetLeft: Budget } | undefined {
  const request = { competitors, order: everyPair(competitors.length), seed, known, progress };
  const solving = new Budget(workForSolving(request.order.length), allowsTable);
  const solved = sample ? request.order.map(() => undefined) : solveWithin(request, solving);
  const completed = completeBySampling(request, solved, sample);
  return (
    completed && {
      request,
      pairs: completed.pairs,
      budgetLeft: new Budget(ODDS_WORK.whole - solving.spent - completed.work, allowsTable),
    }
  );
}
