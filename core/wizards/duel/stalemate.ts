import type { Competitor, Pairing } from './competitor.js';
import { chanceToStay, everyTurn, mostDamageIn, NO_SPELL, turnOutcomes } from './turn-outcomes.js';

/** Whether a competitor has any way to take a hit point from the foe, while it has `lowestHp` or more itself. */
export function canHurt(competitor: Competitor, foe: Competitor, lowestHp = 1): boolean {
  // Nearly everyone can on the first turn, which is quicker to ask.
  const first = turnOutcomes(competitor, foe, competitor.hp, NO_SPELL);
  return mostDamageIn([first]) > 0 || mostDamageIn(everyTurn(competitor, foe, lowestHp)) > 0;
}

export function canFleeAt(competitor: Competitor, hp: number): boolean {
  return chanceToStay(competitor, hp) < 1;
}

/** At full hit points, neither can hurt the other or flee, so nothing can ever happen. */
export function isStalemate([a, b]: Pairing): boolean {
  return !canHurt(a, b, a.hp) && !canHurt(b, a, b.hp) && !canFleeAt(a, a.hp) && !canFleeAt(b, b.hp);
}
