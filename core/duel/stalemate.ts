import type { Competitor, Pairing } from './competitor.js';

/** The lines that can come up when tried in order: none at 0%, and none behind one at 100%. */
export function reachable<T extends { chance: number }>(lines: T[]): T[] {
  const certain = lines.findIndex(({ chance }) => chance === 100);
  return lines.slice(0, certain === -1 ? lines.length : certain + 1).filter(({ chance }) => chance > 0);
}

export function alwaysHeals({ hp, heals }: Competitor): boolean {
  return heals.some(({ chance, threshold }) => chance === 100 && hp < threshold);
}

/** Whether a competitor at full hit points has any way to take one from the foe. */
export function canHurt(competitor: Competitor, foe: Competitor): boolean {
  if (alwaysHeals(competitor)) return false;

  const canHit = competitor.pow + 10 > foe.def;
  if (canHit && competitor.attacks.some(({ chance }) => chance > 0)) return true;
  if (competitor.attacks.some(({ chance }) => chance === 100)) return false;

  const spells = reachable(competitor.environmentals);
  if (spells.some(({ damage }) => damage > 0)) return true;
  // A certain spell leaves room for Magic Missile only while one is still acting.
  return canHit && (spells.every(({ chance }) => chance < 100) || spells.some(({ rounds }) => rounds > 1));
}

export function canFleeAt({ wimpyChances }: Competitor, hp: number): boolean {
  return wimpyChances.some(({ chance, threshold }) => chance > 0 && hp < threshold);
}

export function isStalemate([a, b]: Pairing): boolean {
  return !canHurt(a, b) && !canHurt(b, a) && !canFleeAt(a, a.hp) && !canFleeAt(b, b.hp);
}
