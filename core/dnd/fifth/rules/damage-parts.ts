import { type DamageDice, writeDice } from '../../sheet/damage.js';
import type { Defence } from './creature.js';
import { DAMAGE_TYPES, type DamagePart, type DamageType, WEAPON_DAMAGE_TYPES } from './effects.js';

const TERM = /([+-]?)(?:(\d+)d(\d+)|(\d+))/g;

/** The dice of a description, which a reader has already checked. */
export function diceOf(text: string): DamageDice {
  const dice: DamageDice = { groups: [], plus: 0 };
  for (const [, sign, count, sides, number] of text.matchAll(TERM)) {
    if (number) dice.plus += Number(sign + number);
    else dice.groups.push({ count: Number(sign + count), sides: Number(sides) });
  }
  return dice;
}

export function meanOfDice({ groups, plus }: DamageDice): number {
  return Math.max(
    0,
    groups.reduce((sum, { count, sides }) => sum + (count * (sides + 1)) / 2, plus),
  );
}

export function meanOfParts(parts: DamagePart[] = []): number {
  return parts.reduce((sum, { dice }) => sum + meanOfDice(diceOf(dice)), 0);
}

/** Several parts as one sum, such as "1d6+4d6+3". */
export function sumOfParts(parts: DamagePart[]): string {
  const dice = diceOf(parts.map((part) => `+${part.dice}`).join(''));
  return writeDice(dice) || '0';
}

/** `more` added that many times. Dice with the same sides become one group. */
export function withMoreDice(text: string, more: string, times: number): string {
  const dice = diceOf(text);
  const added = diceOf(more);
  for (const { count, sides } of added.groups) {
    const same = dice.groups.find((group) => group.sides === sides);
    if (same) same.count += count * times;
    else if (times > 0) dice.groups.push({ count: count * times, sides });
  }
  return writeDice({ groups: dice.groups, plus: dice.plus + added.plus * times });
}

/** One bit for each type. */
export function typeBits(types: readonly DamageType[] = []): number {
  return types.reduce((bits, type) => bits | (1 << DAMAGE_TYPES.indexOf(type)), 0);
}

export const WEAPON_BITS = typeBits(WEAPON_DAMAGE_TYPES);
/** No defence has this bit. */
const NO_TYPE = 1 << DAMAGE_TYPES.length;

/** A part of some damage, in the shape that the loop reads fastest. */
export interface ReadyPart {
  dice: DamageDice;
  criticalDice: DamageDice;
  mean: number;
  /** A defence meets it if it has all of these. */
  typeBits: number;
  isMagical: boolean;
}

/** Damage with no type meets a defence only if it is an attack's, and the defence covers all three weapon types. */
export function readyParts(
  parts: DamagePart[] | undefined,
  { isAttack, isMagical }: { isAttack: boolean; isMagical: boolean },
): ReadyPart[] {
  const untyped = isAttack ? WEAPON_BITS : NO_TYPE;
  return (parts ?? []).map((part) => {
    const dice = diceOf(part.dice);
    const groups = dice.groups.map(({ count, sides }) => ({ count: 2 * count, sides }));
    return {
      dice,
      criticalDice: { groups, plus: dice.plus },
      mean: meanOfDice(dice),
      typeBits: part.type ? typeBits([part.type]) : untyped,
      isMagical: isMagical || !isAttack,
    };
  });
}

/** The types that a creature has each kind of defence against. */
export type DefenceBits = Record<Defence['kind'], number>;

export function defenceBits(defences: Defence[]): DefenceBits {
  const bits = { resistance: 0, immunity: 0, vulnerability: 0 };
  for (const { kind, types } of defences) bits[kind] |= typeBits(types);
  return bits;
}

/** What a part's damage is multiplied by. `moreResistance` is the types that a condition adds. */
export function damageFactor(
  { typeBits: bits }: ReadyPart,
  defences: DefenceBits,
  moreResistance = 0,
): number {
  if ((defences.immunity & bits) === bits) return 0;
  const resisted = ((defences.resistance | moreResistance) & bits) === bits ? 0.5 : 1;
  return (defences.vulnerability & bits) === bits ? 2 * resisted : resisted;
}
