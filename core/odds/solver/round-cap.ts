// A battle is a draw after 10,000 rounds. Counting them is slow, so the solver does that only when none of these
// bounds shows that the cap cannot matter, or that it surely decides.
import type { Competitor, Pairing } from '../../duel/competitor.js';
import { canFleeAt } from '../../duel/stalemate.js';
import { everyTurn, mostDamageIn } from '../../duel/turn-outcomes.js';
import { MAX_BATTLE_ROUNDS } from '../../limits.js';
import type { SideSpace } from './side-space.js';

/**
 * If no state has more than M rounds to come on average, a battle outlasts n rounds with a chance of at most
 * M(1 - 1/M)^n. For M = 300 that is 1e-12 at the cap.
 */
export const MEAN_ROUNDS_CLEAR_OF_CAP = 300;

const NEGLIGIBLE = 1e-14;
const CHERNOFF_RATES = [3, 1, 0.3, 0.1, 0.03, 0.01, 0.003];

/** Chernoff's bound on the chance that a foe who never heals survives this side's turns up to the cap. */
export function surelyFellsInTime(side: SideSpace): boolean {
  const turns = everyTurn(side.competitor, side.foe, side.hpAt(1));
  return CHERNOFF_RATES.some((rate) => {
    const weakestTurn = turns
      .map((outcomes) =>
        outcomes.reduce((sum, { chance, leastDamage }) => sum + chance * Math.exp(-rate * leastDamage), 0),
      )
      .reduce((most, next) => Math.max(most, next));
    return rate * side.foe.hp + MAX_BATTLE_ROUNDS * Math.log(weakestTurn) < Math.log(NEGLIGIBLE);
  });
}

/** Whether both have so many hit points that neither can fall or flee before the cap. */
export function surelyReachesCap([a, b]: Pairing): boolean {
  const outlasts = (competitor: Competitor, foe: Competitor): boolean => {
    const lowest = competitor.hp - MAX_BATTLE_ROUNDS * mostDamageIn(everyTurn(foe, competitor));
    return lowest >= 1 && !canFleeAt(competitor, lowest);
  };
  return outlasts(a, b) && outlasts(b, a);
}
