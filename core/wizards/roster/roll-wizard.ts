import type { Dice } from '../../dice.js';
import { blankCompetitor, type Competitor } from '../duel/competitor.js';
import { FAIR_RANGES, type FairRange } from './fair-ranges.js';
import { FIELD_OF } from './fields.js';
import { withInventedNames } from './invented-names.js';
import { STANCE_NAMES, STANCES } from './stances.js';

/** A new wizard within the fair ranges, with a stance and an invented name. Its hit points are still to be set. */
export function rollWizard(dice: Dice): Competitor {
  const within = ([least, most]: FairRange): number => least - 1 + dice.roll(most - least + 1);
  const wizard = { ...blankCompetitor(), ...STANCES[STANCE_NAMES[dice.roll(STANCE_NAMES.length) - 1]] };
  const add = (property: keyof typeof FAIR_RANGES): void =>
    FIELD_OF[property].apply(wizard, FAIR_RANGES[property].numbers.map(within), '');

  for (let attacks = dice.roll(FAIR_RANGES.attacks.lines); attacks > 0; attacks--) add('attacks');
  // One trick, as the menus have it. Fleeing is the rarest, since it can only lose a fight.
  const trick = dice.roll(7);
  add(trick <= 3 ? 'environmentals' : trick <= 6 ? 'heals' : 'wimpyChances');
  return withInventedNames(wizard, dice);
}
