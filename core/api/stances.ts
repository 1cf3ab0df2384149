import { Budget } from '../sampling/budget.js';
import type { Competitor } from '../wizards/duel/competitor.js';
import { fairHitPoints } from '../wizards/odds/fair.js';
import { solvePairing } from '../wizards/odds/solver/solve.js';
import { type StanceName, stanceOf, STANCES } from '../wizards/roster/stances.js';

function inStance(wizard: Competitor, stance: StanceName | null): Competitor {
  if (stance === null || stanceOf(wizard) === stance) return wizard;
  const changed = { ...wizard, ...STANCES[stance] };
  return { ...changed, hp: fairHitPoints(changed) };
}

/** Two fair wizards in their stances, and each one's exact chance. With null, a wizard fights as it is. */
export function duelInStances(
  own: Competitor[],
  stances: (StanceName | null)[],
): { wizards: Competitor[]; odds: number[] | null } {
  const wizards = own.map((wizard, side) => inStance(wizard, stances[side]));
  // Fair wizards are always small enough to solve.
  const chances = solvePairing([wizards[0], wizards[1]], new Budget(Infinity));
  return { wizards, odds: chances ? [chances.winA, chances.winB] : null };
}
