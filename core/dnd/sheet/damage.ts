import type { Dice } from '../../dice.js';

/** A sum of dice and a number, such as 2d6+3. */
export interface DamageDice {
  /** A negative count is taken away. */
  groups: { count: number; sides: number }[];
  plus: number;
}

/** A fixed damage, or dice. With dice, `damage` is the most that they can do. */
export interface Damage {
  damage: number;
  dice?: DamageDice;
}

/** The least and the most that dice can come to. A total below 0 counts as 0. */
export function damageRange({ groups, plus }: DamageDice): [least: number, most: number] {
  const total = (pick: (low: number, high: number) => number): number =>
    Math.max(
      0,
      groups.reduce((sum, { count, sides }) => sum + pick(count, count * sides), plus),
    );
  return [total(Math.min), total(Math.max)];
}

export function diceIn({ groups }: DamageDice): number {
  return groups.reduce((dice, group) => dice + Math.abs(group.count), 0);
}

export function rollDamage({ groups, plus }: DamageDice, dice: Dice): number {
  let total = plus;
  for (let group = 0; group < groups.length; group++) {
    const { count, sides } = groups[group];
    for (let die = 0; die < count; die++) total += dice.roll(sides);
    for (let die = 0; die > count; die--) total -= dice.roll(sides);
  }
  return total > 0 ? total : 0;
}

export function writeDice({ groups, plus }: DamageDice): string {
  const terms = [
    ...groups.map(({ count, sides }) => `${count}d${sides}`),
    ...(plus === 0 ? [] : [String(plus)]),
  ];
  return terms.join('+').replaceAll('+-', '-');
}

export function writeDamage({ damage, dice }: Damage): string {
  return dice ? writeDice(dice) : String(damage);
}

/** A fixed damage as dice with nothing to roll. */
export function asDice({ damage, dice }: Damage): DamageDice {
  return dice ?? { groups: [], plus: damage };
}

export function meanDamage(damage: Damage): number {
  const { groups, plus } = asDice(damage);
  return groups.reduce((sum, { count, sides }) => sum + (count * (sides + 1)) / 2, plus);
}
