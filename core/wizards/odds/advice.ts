import { otherSide, type Pairing, type Side, SIDES } from '../duel/competitor.js';
import { chanceToHit, missileDamage } from '../duel/rules.js';
import { MAX_NUMBER } from '../../limits.js';
import type { Budget } from '../../sampling/budget.js';
import { type KnownPairings, solveOrRecall } from './known-pairings.js';
import { outlastsCap } from './solver/round-cap.js';
import { type Chances } from './solver/solve.js';
import { type Outlook, SAME, seekTippingPoint } from './tipping-point.js';

export const STATS = ['pow', 'def', 'hp'] as const;
export type Stat = (typeof STATS)[number];

/** What one more point of each stat adds to a competitor's own chance of winning. */
export type PointWorth = { name: string } & Record<Stat, number>;

export interface Change extends Chances {
  name: string;
  stat: Stat;
  from: number;
  to: number;
}

export interface PairAdvice {
  a: string;
  b: string;
  worth: PointWorth[];
  /** The smallest change to one stat that comes closest to even. Null if none comes closer than now. */
  change: Change | null;
  /** False if the budget ended the search early, so that a better change may exist. */
  complete: boolean;
}

/** A search for more hit points stops at this many times the larger side's. */
const HP_REACH = 10;

/** Measured from half each, so that making a stalemate does not pass for making a fair fight. */
const gapFromEven = ({ winA, winB }: Chances): number => Math.abs(winA - 0.5) + Math.abs(winB - 0.5);
const winOf = (chances: Chances, side: Side): number => (side === 0 ? chances.winA : chances.winB);

/** The lowest value of a stat that passes a test which all higher ones pass too. The limit on numbers, if none does. */
function lowestThat(passes: (value: number) => boolean): number {
  let low = 0;
  let high = MAX_NUMBER;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The values of a stat outside which nothing more changes, or which the search does not pass. */
function usefulRange(pairing: Pairing, side: Side, stat: Stat): [number, number] {
  const foe = pairing[otherSide(side)];
  if (stat === 'def') {
    const stopsNothing = lowestThat((def) => chanceToHit(foe.pow, def + 1) < 1);
    return [stopsNothing, lowestThat((def) => chanceToHit(foe.pow, def) === 0)];
  }
  if (stat === 'pow') {
    const surelyFells = (pow: number): boolean =>
      chanceToHit(pow, foe.def) === 1 && missileDamage(pow, 1) >= foe.hp;
    return [0, lowestThat(surelyFells)];
  }
  return [1, Math.min(MAX_NUMBER, HP_REACH * Math.max(foe.hp, pairing[side].hp))];
}

export function withStat([a, b]: Pairing, side: Side, stat: Stat, to: number): Pairing {
  return side === 0 ? [{ ...a, [stat]: to }, b] : [a, { ...b, [stat]: to }];
}

/** Solves variations of one pairing, each at most once. */
export class Experiments {
  readonly tried = new Map<string, Change>();
  complete = true;

  constructor(
    private readonly pairing: Pairing,
    private readonly budget: Budget,
    private readonly known: KnownPairings,
  ) {}

  solve(side: Side, stat: Stat, to: number): Change | undefined {
    const key = [side, stat, to].join();
    if (!this.tried.has(key)) {
      const chances = solveOrRecall(withStat(this.pairing, side, stat, to), this.budget, this.known);
      if (chances)
        this.tried.set(key, {
          name: this.pairing[side].name,
          stat,
          from: this.pairing[side][stat],
          to,
          ...chances,
        });
      else this.complete = false;
    }
    return this.tried.get(key);
  }

  /** Moves one stat the underdog's way, to where the lead changes hands. */
  search(side: Side, stat: Stat, now: Chances): void {
    if (gapFromEven(now) <= SAME) return;
    const underdog = now.winA <= now.winB ? 0 : 1;
    const from = this.pairing[side][stat];
    const [least, most] = usefulRange(this.pairing, side, stat);
    const reach = side === underdog ? most - from : from - least;
    if (
      reach < 1 ||
      this.cannotBeatBest(withStat(this.pairing, side, stat, side === underdog ? most : least), underdog)
    )
      return;

    const outlook = (chances: Chances): Outlook => ({
      lead: winOf(chances, underdog) - winOf(chances, otherSide(underdog)),
      draw: chances.draw,
    });
    seekTippingPoint(outlook(now), reach, (step) => {
      const chances = this.solve(side, stat, side === underdog ? from + step : from - step);
      return chances && outlook(chances);
    });
  }

  /** If the underdog cannot win even at the far end of a search, no step has a gap from even under a half. */
  private cannotBeatBest(furthest: Pairing, underdog: Side): boolean {
    const hasNearer = [...this.tried.values()].some((change) => gapFromEven(change) < 0.5 - SAME);
    return hasNearer && outlastsCap(furthest[otherSide(underdog)], furthest[underdog]);
  }
}

function closestToEven(changes: Change[], now: Chances): Change | null {
  const best = Math.min(...changes.map(gapFromEven));
  if (best > gapFromEven(now) - SAME) return null;
  const size = ({ from, to }: Change): number => Math.abs(to - from);
  return changes.filter((change) => gapFromEven(change) <= best + SAME).sort((x, y) => size(x) - size(y))[0];
}

/** Advice for a pairing whose exact chances are `now`. Undefined if the budget cannot price one more point. */
export function advise(
  pairing: Pairing,
  now: Chances,
  budget: Budget,
  known: KnownPairings = new Map(),
): PairAdvice | undefined {
  const experiments = new Experiments(pairing, budget, known);
  const worth = SIDES.map((side): PointWorth => {
    const [pow, def, hp] = STATS.map((stat) => {
      const better = experiments.complete
        ? experiments.solve(side, stat, pairing[side][stat] + 1)
        : undefined;
      return winOf(better ?? now, side) - winOf(now, side);
    });
    return { name: pairing[side].name, pow, def, hp };
  });
  if (!experiments.complete) return undefined;

  // Hit points come first: they change the odds in the smallest steps, so they are most often the answer.
  for (const stat of STATS.toReversed()) for (const side of SIDES) experiments.search(side, stat, now);
  const changes = [...experiments.tried.values()].filter(({ to }) => to <= MAX_NUMBER);
  return {
    a: pairing[0].name,
    b: pairing[1].name,
    worth,
    change: closestToEven(changes, now),
    complete: experiments.complete,
  };
}
