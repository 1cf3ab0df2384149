import { type TurnOutcome, turnOutcomes } from '../../duel/turn-outcomes.js';
import { SideSpace } from './side-space.js';

/** One way that the foe's turn can go. Damage is uniform over its range, and `spell` is the foe's acting spell afterwards. */
export interface Blow extends Pick<TurnOutcome, 'chance' | 'leastDamage' | 'mostDamage'> {
  spell: number;
}

/** The turn of a foe at its full hit points, for each spell that it can have acting. */
export function blowsOf(foe: SideSpace): Blow[][] {
  return foe.spells().map((acting) => {
    const blows: Blow[] = [];
    for (const outcome of turnOutcomes(foe.competitor, foe.foe, foe.competitor.hp, acting)) {
      const { chance, leastDamage, mostDamage } = outcome;
      const spell = foe.indexOf(outcome.spellAfter);
      const twin = blows.find(
        (blow) => blow.leastDamage === leastDamage && blow.mostDamage === mostDamage && blow.spell === spell,
      );
      if (twin) twin.chance += chance;
      else blows.push({ chance, leastDamage, mostDamage, spell });
    }
    return blows;
  });
}
