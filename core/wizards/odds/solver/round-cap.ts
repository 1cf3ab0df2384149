// A battle is a draw after 10,000 rounds. Counting them is slow, so the solver does that only when none of these
// bounds shows that the cap cannot matter, or that it surely decides.
import { type Competitor, otherSide, type Pairing, type Side } from '../../duel/competitor.js';
import { canFleeAt, canHurt } from '../../duel/stalemate.js';
import { everyTurn, mostDamageIn, type TurnOutcome } from '../../duel/turn-outcomes.js';
import { MAX_BATTLE_ROUNDS } from '../../../limits.js';
import type { SideSpace } from './side-space.js';

/**
 * If no state has more than M rounds to come on average, a battle outlasts n rounds with a chance of at most
 * M(1 - 1/M)^n. For M = 300 that is 1e-12 at the cap.
 */
export const MEAN_ROUNDS_CLEAR_OF_CAP = 300;

const NEGLIGIBLE = 1e-14;
const CHERNOFF_RATES = [0.03, 0.01, 0.1, 0.003, 0.3, 1, 3];

/** The mean of e^(rate × n), over the whole numbers n from `least` to `most`. */
function meanGrowth(rate: number, least: number, most: number): number {
  const count = most - least + 1;
  return (Math.exp(rate * least) * Math.expm1(rate * count)) / (Math.expm1(rate) * count);
}

/** Chernoff's bound on the chance that some hit points, one side's or both together, last until the cap. */
export function surelyEndsInTime(a: SideSpace, b: SideSpace): boolean {
  const sides = [a, b];
  const turns = sides.map((side) => everyTurn(side.competitor, side.foe, side.hpAt(1)));
  const runOut = (counts: boolean[], rate: number): boolean => {
    const growthIn = (outcomes: TurnOutcome[], side: Side): number =>
      outcomes.reduce((sum, { chance, leastDamage, mostDamage, mostHealed }) => {
        const byDamage = counts[otherSide(side)] ? meanGrowth(-rate, leastDamage, mostDamage) : 1;
        const byHealing = counts[side] && mostHealed > 0 ? meanGrowth(rate, 1, mostHealed) : 1;
        return sum + chance * byDamage * byHealing;
      }, 0);
    const logOfBound = (side: Side): number => {
      const slowestTurn = turns[side].reduce((most, outcomes) => Math.max(most, growthIn(outcomes, side)), 0);
      return (counts[side] ? rate * sides[side].levels : 0) + MAX_BATTLE_ROUNDS * Math.log(slowestTurn);
    };
    return logOfBound(0) + logOfBound(1) < Math.log(NEGLIGIBLE);
  };
  const whoseCount = [
    [true, true],
    [true, false],
    [false, true],
  ];
  return whoseCount.some((counts) => CHERNOFF_RATES.some((rate) => runOut(counts, rate)));
}

/** Whether it has so many hit points that it cannot fall or flee before the cap. */
export function outlastsCap(competitor: Competitor, foe: Competitor): boolean {
  // Listing every turn is slow for a wizard of many spells, and this settles nearly all.
  if (competitor.hp <= MAX_BATTLE_ROUNDS && canHurt(foe, competitor)) return false;
  const lowest = competitor.hp - MAX_BATTLE_ROUNDS * mostDamageIn(everyTurn(foe, competitor));
  return lowest >= 1 && !canFleeAt(competitor, lowest);
}

export function surelyReachesCap([a, b]: Pairing): boolean {
  return outlastsCap(a, b) && outlastsCap(b, a);
}
