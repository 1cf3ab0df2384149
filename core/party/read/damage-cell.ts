import { MAX_DICE, MAX_NUMBER } from '../../limits.js';
import { numberFault, plainNumber } from '../../text/values.js';
import { quote, withCommas } from '../../text/words.js';
import { type DamageDice, damageRange, diceIn } from '../damage.js';
import type { Move } from '../party.js';
import { isNumber, numberIn } from './numbers.js';

/** Far longer than 100 dice need, written one by one. */
const MAX_LENGTH = 1000;
const SUM = /^[+-]?(?:\d*d\d+|\d+)(?:[+-](?:\d*d\d+|\d+))*$/;
const TERM = /([+-]?)(?:(\d*)d(\d+)|(\d+))/g;

/** The sum that a cell spells, without spaces. Of a stat block's "7 (2d6)", that is the dice. */
function sumIn(cell: string): string | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  const plain = cell
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/ *([+-]) */g, (_, sign: string) => sign)
    .trim();
  const sum = /^\d+ *\( *(\S*d\S*?) *\)$/.exec(plain)?.[1] ?? plain;
  return SUM.test(sum) ? sum : undefined;
}

/** Whether a cell is damage that is more than a plain number. */
export function isDiceSum(cell: string): boolean {
  return !isNumber(cell) && sumIn(cell) !== undefined;
}

/** A move's damage, or why the cell is none, with the fix. */
export function readDamage(cell: string): Omit<Move, 'name'> | string {
  const found = `the damage is ${cell === '' ? 'missing' : quote(cell)}`;
  if (isNumber(cell))
    return numberFault(plainNumber(cell), { label: 'the damage', least: 0 }) ?? { damage: numberIn(cell) };
  const sum = sumIn(cell);
  if (sum === undefined) return `${found}. Write a whole number, 0 or more, or dice like 2d6+3`;

  const dice: DamageDice = { groups: [], plus: 0 };
  for (const [, sign, times, sides, number] of sum.matchAll(TERM)) {
    if (number) dice.plus += Number(sign + number);
    else dice.groups.push({ count: Number(sign + (times || 1)), sides: Number(sides) });
  }
  if (diceIn(dice) > MAX_DICE) return `${found}, over the limit of ${MAX_DICE} dice. Use fewer`;
  if (dice.groups.some((group) => group.count === 0 || group.sides === 0))
    return `${found}. Write at least one die, with at least one side`;
  const [, most] = damageRange(dice);
  if (
    [most, Math.abs(dice.plus), ...dice.groups.map(({ sides }) => sides)].some((value) => value > MAX_NUMBER)
  )
    return `${found}, which can pass the limit of ${withCommas(MAX_NUMBER)} for a number. Use smaller dice`;
  return dice.groups.length > 0 ? { damage: most, dice } : { damage: most };
}
