import { blankCompetitor, type Competitor } from '../duel/competitor.js';
import { Budget } from '../sampling/budget.js';
import { fairHitPoints } from './fair.js';
import { solvePairing } from './solver/solve.js';

const type = (name: string, stats: Partial<Competitor>): Competitor => ({
  ...blankCompetitor(),
  name,
  ...stats,
});

/** Three fair wizards, each of which beats the next, and the last the first. */
export const WIZARD_TYPES = [
  type('Armoured', { pow: 18, def: 20, hp: 26 }),
  type('Tough', { pow: 14, def: 16, hp: 76 }),
  type('Hexer', {
    pow: 14,
    def: 18,
    hp: 30,
    environmentals: [{ chance: 40, damage: 5, rounds: 3, name: 'Hex' }],
  }),
];

/** A change that gains less than this is not worth telling. */
const LEAST_GAIN = 0.01;

export interface MatchUp {
  /** The exact chance to beat that type. */
  chance: number;
  /** Which of the variants does best against it, and its chance, if any does clearly better. */
  best?: { variant: number; chance: number };
}

function chancesAgainstTypes(wizard: Competitor): number[] {
  return WIZARD_TYPES.map((foe) => {
    const solved = solvePairing([wizard, foe], new Budget(Infinity));
    if (!solved) throw new Error('A fair wizard is always small enough to solve.');
    return solved.winA;
  });
}

/** A fair wizard's match-ups, in the order of `WIZARD_TYPES`. Each variant is first given its own fair hit points. */
export function matchUps(wizard: Competitor, variants: Competitor[]): MatchUp[] {
  const others = variants.map((variant) => chancesAgainstTypes({ ...variant, hp: fairHitPoints(variant) }));
  return chancesAgainstTypes(wizard).map((chance, foe) => {
    const chances = others.map((other) => other[foe]);
    const most = Math.max(...chances);
    return most >= chance + LEAST_GAIN
      ? { chance, best: { variant: chances.indexOf(most), chance: most } }
      : { chance };
  });
}
