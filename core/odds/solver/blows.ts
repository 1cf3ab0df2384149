import { turnOutcomes } from '../../duel/turn-outcomes.js';
import { SideSpace } from './side-space.js';

/** One way that the foe's turn can go. Damage is uniform over its range, and `spell` is the foe's acting spell afterwards. */
export interface Blow {
  chance: number;
  least: number;
  most: number;
  spell: number;
}

/** The turn of a foe at its full hit points, for each spell that it can have acting. */
export function blowsOf(foe: SideSpace): Blow[][] {
  return foe.spells().map((acting) => {
    const blows: Blow[] = [];
    for (const outcome of turnOutcomes(foe.competitor, foe.foe, foe.competitor.hp, acting)) {
      const { chance, leastDamage: least, mostDamage: most } = outcome;
      const spell = foe.indexOf(outcome.spellAfter);
      const twin = blows.find((blow) => blow.least === least && blow.most === most && blow.spell === spell);
      if (twin) twin.chance += chance;
      else blows.push({ chance, least, most, spell });
    }
    return blows;
  });
}
