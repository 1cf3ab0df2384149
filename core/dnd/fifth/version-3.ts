// A fight as a record of version 3 holds it. Each of its creatures was a plain row, whatever it was read from.
import { type Damage, writeDamage } from '../sheet/damage.js';
import type { Creature, Encounter } from './rules/creature.js';
import { type PlainRow, plainStatistics, StatisticsList } from './rules/plain-row.js';

interface Version3Creature extends Omit<Creature, 'kind'>, Omit<PlainRow, 'maxHp' | 'attacks'> {
  attacks: (Damage & { name: string; bonus: number })[];
}

export interface Version3Encounter extends Omit<Encounter, 'characters' | 'statistics'> {
  characters: Version3Creature[];
}

export function encounterFromVersion3({ rules, characters, counted, leftOut }: Version3Encounter): Encounter {
  const statistics = new StatisticsList();
  const creatures = characters.map((old): Creature => {
    const { name, className, hp, armorClass, team } = old;
    const attacks = old.attacks.map((one) => ({
      name: one.name,
      bonus: one.bonus,
      damage: [{ dice: writeDamage(one) }],
    }));
    const kind = statistics.positionOf(plainStatistics({ ...old, maxHp: hp, attacks }));
    return { name, className, hp, armorClass, ...(team !== undefined && { team }), kind };
  });
  return { rules, characters: creatures, statistics: statistics.all, counted, leftOut };
}
