import type { Competitor } from '../duel/competitor.js';
import { MAX_NUMBER } from '../../limits.js';
import { Budget } from '../../sampling/budget.js';
import { everyPair } from '../tournament/formats/round-robin.js';
import type { Fixture } from '../tournament/formats/format.js';
import { pairingAt } from '../tournament/tournament.js';
import { ODDS_SEED } from './every-pairing.js';
import { fieldScores, largestGap, scoreOfA } from './field-scores.js';
import { type KnownPairings, solveOrRecall } from './known-pairings.js';
import { type Progress, sampleAt } from './pair-odds.js';
import { workToSetUpSampling } from './sample.js';
import type { Chances } from './solver/solve.js';
import { isSmallTable } from './win-chances.js';

// Finds hit points that bring every field score near to a half. It:
// - moves everyone's hit points at once, each by its own gap from even, and scales them back to their old sum;
// - then tries one point more or less for each competitor;
// - and answers with the most even field that it met, which may be the one that it was given.

export interface Balance {
  /** In the roster's order. A score is a field score, from 0 to 1. */
  competitors: (Competitor & { score: number; before: { hp: number; score: number } })[];
  /** `sampled` if any pairing was too large to solve. */
  method: 'exact' | 'sampled';
  /** False if the budget ended the search early. */
  complete: boolean;
}

/** In the solver's units: for the whole search, and for scoring the field once. */
const WORK = { whole: 1000e6, perScoring: 160e6 };
const MOST_STEPS = 30;
const MOST_PASSES = 8;
/** The share by which the sum of all hit points may change. */
const SUM_LEEWAY = 0.1;
/** A gap this small is even, and gaps this close are equal. */
const EVEN_ENOUGH = 0.001;
const SAME_GAP = 0.0001;
const NEARLY_EVEN = 0.025;
/** The log-odds of a score rise by about this for each unit of log(hit points). It is only a first guess. */
const FIRST_SLOPE = 3;

interface Trial {
  hps: number[];
  scores: number[];
}

const sumOf = (numbers: number[]): number => numbers.reduce((sum, one) => sum + one, 0);
const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));
const logOdds = (score: number): number => -Math.log(1 / clamp(score, 0.02, 0.98) - 1);
/** The fourth power makes the worst gaps count most, while every gap still counts. */
const unevenness = ({ scores }: Trial): number => sumOf(scores.map((score) => (score - 0.5) ** 4));

class BalanceSearch {
  readonly start: Trial;
  best: Trial;
  isExact = true;
  isOutOfWork = false;
  private isFixed: boolean[] = [];
  private spent = 0;
  private readonly order: Fixture[];
  private readonly pairScores = new Map<string, number>();
  private readonly known: KnownPairings = new Map();

  constructor(
    private readonly competitors: Competitor[],
    private readonly limit: number,
    private readonly progress: Progress | undefined,
  ) {
    this.order = everyPair(competitors.length);
    this.start = this.score(competitors.map(({ hp }) => hp));
    this.best = this.start;
  }

  /** Every pairing plays one battle at least, and thousands of endless ones cannot be afforded. No field is scored after that. */
  get isTooLarge(): boolean {
    return this.spent > WORK.whole + 2 * WORK.perScoring;
  }

  private get isOver(): boolean {
    if (largestGap(this.best.scores) < EVEN_ENOUGH) return true;
    this.isOutOfWork = this.spent > this.limit;
    return this.isOutOfWork;
  }

  run(): void {
    // A little more or less of everything can suit a field better, where the same sum will not even it.
    for (const scale of [1, 1 + 0.9 * SUM_LEEWAY, 1 - 0.9 * SUM_LEEWAY]) {
      if (scale !== 1 && largestGap(this.best.scores) < NEARLY_EVEN) return;
      this.moveAllAtOnce(scale);
      this.moveOnePointAtATime();
    }
  }

  /** Starts again, leaving alone those whose score no hit points moved, such as one whom nobody can hurt. False if there are none. */
  restartWithoutStuck(): boolean {
    const { start, best } = this;
    const isStuck = (score: number, at: number): boolean =>
      Math.abs(score - 0.5) > NEARLY_EVEN &&
      Math.abs(score - start.scores[at]) < SAME_GAP &&
      best.hps[at] !== start.hps[at];
    this.isFixed = best.scores.map(isStuck);
    if (!this.isFixed.includes(true)) return false;
    this.best = start;
    return true;
  }

  private moveAllAtOnce(scale: number): void {
    const sumOfFree = (hps: number[]): number => sumOf(hps.filter((_, at) => !this.isFixed[at]));
    const total = scale * sumOfFree(this.start.hps);
    const slopes = this.start.hps.map(() => FIRST_SLOPE);
    let last = this.start;
    let wanted = this.start.hps;
    for (let step = 0; step < MOST_STEPS && !this.isOver; step++) {
      const moved = wanted.map((hp, at) => hp * Math.exp(-logOdds(last.scores[at]) / slopes[at]));
      wanted = moved.map((hp, at) =>
        this.isFixed[at] ? this.start.hps[at] : clamp((hp * total) / sumOfFree(moved), 1, MAX_NUMBER),
      );
      if (wanted.every((hp, at) => Math.round(hp) === last.hps[at])) return;
      const next = this.try(wanted.map(Math.round));
      slopes.forEach((slope, at) => {
        const rise = logOdds(next.scores[at]) - logOdds(last.scores[at]);
        const run = Math.log(next.hps[at] / last.hps[at]);
        const hasPassedEven = (next.scores[at] - 0.5) * (last.scores[at] - 0.5) < 0;
        // Others' moves change a score too, so one measurement may not change the slope by much.
        const measured = run === 0 ? slope : clamp(rise / run, slope / 1.3, 2 * slope);
        slopes[at] = Math.max(1, hasPassedEven ? Math.max(measured, 1.5 * slope) : measured);
      });
      last = next;
    }
  }

  private moveOnePointAtATime(): void {
    let now = this.best;
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const before = now;
      const gapAt = (at: number): number => Math.abs(before.scores[at] - 0.5);
      for (const at of [...now.hps.keys()].sort((x, y) => gapAt(y) - gapAt(x))) {
        if (this.isOver) return;
        const hp = now.hps[at] + (now.scores[at] < 0.5 ? 1 : -1);
        const hps = now.hps.with(at, hp);
        const next =
          !this.isFixed[at] && hp >= 1 && hp <= MAX_NUMBER && this.keepsSum(hps) ? this.try(hps) : now;
        if (unevenness(next) < unevenness(now)) now = next;
      }
      if (now === before) return;
    }
  }

  private keepsSum(hps: number[]): boolean {
    return Math.abs(sumOf(hps) - sumOf(this.start.hps)) <= SUM_LEEWAY * sumOf(this.start.hps);
  }

  /** Scores a field, and keeps it if it is the most even so far. */
  private try(hps: number[]): Trial {
    const trial = this.score(hps);
    const [gap, bestGap, firstGap] = [trial, this.best, this.start].map(({ scores }) => largestGap(scores));
    const isBetter =
      gap < bestGap - SAME_GAP ||
      (gap < bestGap + SAME_GAP && unevenness(trial) < 0.999 * unevenness(this.best));
    if (isBetter && gap <= firstGap && this.keepsSum(hps)) this.best = trial;
    return trial;
  }

  private score(hps: number[]): Trial {
    const { order } = this;
    const competitors = this.competitors.map((one, at) => ({ ...one, hp: hps[at] }));
    const scoreAt = (index: number): number => {
      const key = [index, hps[order[index].a], hps[order[index].b]].join();
      if (this.isTooLarge) return NaN;
      const score = this.pairScores.get(key) ?? scoreOfA(this.chancesAt(competitors, index));
      this.pairScores.set(key, score);
      return score;
    };
    return { hps, scores: fieldScores(hps.length, order, scoreAt) };
  }

  private chancesAt(competitors: Competitor[], index: number): Chances {
    const { order } = this;
    const share = WORK.perScoring / order.length;
    // Most pairings take far less than their share, so a large one may take several. Small tables fit on every surface.
    const budget = new Budget(Math.min(WORK.perScoring, (order.length < 1000 ? 8 : 1) * share), isSmallTable);
    const pairing = pairingAt(competitors, order[index]);
    const exact = solveOrRecall(pairing, budget, this.known);
    this.spent += budget.spent;
    this.progress?.('balancing', this.spent / this.limit);
    if (exact) return exact;
    const { sample, work } = sampleAt(
      { competitors, order, seed: ODDS_SEED },
      index,
      { work: share / 4 },
      () => {},
    );
    this.spent += work + workToSetUpSampling(pairing);
    this.isExact = false;
    return sample;
  }
}

export interface BalanceLimits {
  work?: number;
  progress?: Progress;
}

/** Undefined if scoring the field even once costs more than a request may. */
export function balanceField(
  competitors: Competitor[],
  { work = WORK.whole, progress }: BalanceLimits = {},
): Balance | undefined {
  const search = new BalanceSearch(competitors, work, progress);
  if (search.isTooLarge) return undefined;
  search.run();
  if (search.restartWithoutStuck()) search.run();
  const { start, best } = search;
  return {
    competitors: competitors.map((competitor, at) => ({
      ...competitor,
      hp: best.hps[at],
      score: best.scores[at],
      before: { hp: start.hps[at], score: start.scores[at] },
    })),
    method: search.isExact ? 'exact' : 'sampled',
    complete: !search.isOutOfWork,
  };
}
