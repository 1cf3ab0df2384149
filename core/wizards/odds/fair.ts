import { blankCompetitor, type Competitor } from '../duel/competitor.js';
import { Budget } from '../../sampling/budget.js';
import { solveStates, startingState } from './solver/solve.js';

const house = (name: string, stats: Partial<Competitor>): Competitor => ({
  ...blankCompetitor(),
  name,
  ...stats,
});

/** The yardstick. Changing one would change every member's fair hit points. */
export const HOUSE_WIZARDS = [
  house('Warden', { pow: 16, def: 18, hp: 36, attacks: [{ chance: 30, mostDamage: 14, name: 'Iron Bolt' }] }),
  house('Raider', {
    pow: 18,
    def: 16,
    hp: 32,
    attacks: [{ chance: 30, mostDamage: 14, name: 'Wild Flame' }],
  }),
  house('Hermit', {
    pow: 14,
    def: 20,
    hp: 34,
    environmentals: [{ chance: 30, damage: 3, rounds: 3, name: 'Creeping Fog' }],
  }),
];

export const MOST_FAIR_HP = 150;
/** Nearly every fair wizard has fewer, so the larger table is seldom needed. */
const USUAL_MOST_HP = 56;
/** Scores closer than the solver's error are equal. */
const SAME = 1e-9;

/**
 * A wizard's mean score against the house, for each of `lowest` to `hp` starting hit points. They come from one table a foe,
 * which is right only while healing never reaches the starting hit points, since it stops there.
 */
function scoresUpTo(wizard: Competitor, lowest: number, hp: number): number[] {
  const scores = Array.from({ length: hp - lowest + 1 }, () => 0);
  for (const foe of HOUSE_WIZARDS) {
    const states = scores.map((_, more) => startingState([{ ...wizard, hp: lowest + more }, foe]));
    const solved = solveStates([{ ...wizard, hp }, foe], states, new Budget(Infinity));
    if (!solved) throw new Error('A fair wizard is always small enough to solve.');
    solved.forEach(({ winA, draw }, more) => (scores[more] += (winA + draw / 2) / HOUSE_WIZARDS.length));
  }
  return scores;
}

/** The hit points at which a wizard within the fair ranges scores closest to a half against the house. Of two, the lower. */
export function fairHitPoints(wizard: Competitor): number {
  const healsUpTo = Math.max(
    1,
    ...wizard.heals.map(({ threshold, mostHealed }) => threshold - 1 + mostHealed),
  );
  let scores = scoresUpTo(wizard, healsUpTo, USUAL_MOST_HP);
  if (scores[scores.length - 1] < 0.5) scores = scoresUpTo(wizard, healsUpTo, MOST_FAIR_HP);
  let lowest = healsUpTo;
  // More hit points always score more, so the search goes down only until it has passed a half.
  while (lowest > 1 && scores[0] > 0.5) scores.unshift(...scoresUpTo(wizard, --lowest, lowest));

  const gaps = scores.map((score) => Math.abs(score - 0.5));
  const least = Math.min(...gaps);
  return lowest + gaps.findIndex((gap) => gap <= least + SAME);
}
