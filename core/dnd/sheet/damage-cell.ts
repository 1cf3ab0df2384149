import { type Damage, type DamageDice, damageRange, diceIn, writeDice } from './damage.js';
import { MAX_DICE, MAX_NUMBER } from '../../limits.js';
import { isNumber, numberFault, numberIn, plainNumber } from '../../text/values.js';
import { quote, withCommas } from '../../text/words.js';

/** Far longer than 100 dice need, written one by one. */
const MAX_LENGTH = 1000;
const SUM = /^[+-]?(?:\d*d\d+|\d+)(?:[+-](?:\d*d\d+|\d+))*$/;
const TERM = /([+-]?)(?:(\d*)d(\d+)|(\d+))/g;
/** A stat block's "7 (2d6)". It is not the end of "1d8+3 (1d10+3)", which is a choice. */
const MEAN_AND_DICE = /(?<=^ ?|plus |\)[a-z ]{0,30}\+)\d+ ?\( ?([-+\d]*d[-+\dd]*) ?\)/g;
const DAMAGE_TYPE =
  /\b(?:acid|bludg(?:eoning)?|cold|fire|force|lightning|necrotic|pierc(?:e|ing)|poison|psychic|radiant|slash(?:ing)?|thunder|magic(?:al)?|damage|dmg)\b|(?<=[\d)] )[bps]$/g;
const RANGE = /(?:^|\+)(\d{1,7})(?:-| ?(?:to|~) ?)(\d{1,7})(?![\dd])/;
const USUAL_DICE = [6, 8, 4, 10, 12, 20];

function plainSum(cell: string): string {
  return cell
    .slice(0, MAX_LENGTH + 1)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\u2212\u2013]/g, '-')
    .replace(/ +/g, ' ')
    .replace(/ ?([+-]) ?/g, '$1')
    .replace(MEAN_AND_DICE, '$1')
    .trim();
}

/** Whether a cell is damage that is more than a plain number, and has no words. */
export function isDiceSum(cell: string): boolean {
  return cell.length <= MAX_LENGTH && !isNumber(cell) && SUM.test(plainSum(cell));
}

/** Only the words that change no number are dropped. With any other, as in "1d8 or 1d10", the cell is refused. */
function withoutWords(cell: string): string {
  const bare = plainSum(cell)
    .replace(DAMAGE_TYPE, '')
    .replace(/\( *\)|\. *$/g, '')
    .replace(/,? *\bplus\b/g, '+');
  return plainSum(bare);
}

/** Dice that come to `least` to `most`, as old bestiaries write them. */
function diceSpanning(least: number, most: number): string {
  const fitting = USUAL_DICE.filter((sides) => (most - least) % (sides - 1) === 0).map((sides) => {
    const count = (most - least) / (sides - 1);
    return { groups: [{ count, sides }], plus: least - count };
  });
  const best = fitting.filter(({ plus }) => plus >= 0).sort((x, y) => x.plus - y.plus);
  return writeDice(best.at(0) ?? { groups: [{ count: 1, sides: most - least + 1 }], plus: least - 1 });
}

/** The damage in a cell, or why there is none, with the fix. */
export function readDamage(cell: string, label = 'the damage'): Damage | string {
  const found = `${label} is ${cell === '' ? 'missing' : quote(cell)}`;
  if (isNumber(cell))
    return numberFault(plainNumber(cell), { label, least: 0 }) ?? { damage: numberIn(cell) };
  const sum = withoutWords(cell);
  const [least, most] = RANGE.exec(sum)?.slice(1).map(Number) ?? [];
  if (least < most)
    return `${found}, which looks like a range. Write it as dice, like ${diceSpanning(least, most)}`;
  if (cell.length > MAX_LENGTH || !SUM.test(sum))
    return `${found}. Write a whole number, 0 or more, or dice like 2d6+3`;

  const dice: DamageDice = { groups: [], plus: 0 };
  for (const [, sign, times, sides, number] of sum.matchAll(TERM)) {
    if (number) dice.plus += Number(sign + number);
    else dice.groups.push({ count: Number(sign + (times || 1)), sides: Number(sides) });
  }
  if (diceIn(dice) > MAX_DICE) return `${found}, over the limit of ${MAX_DICE} dice. Use fewer`;
  if (dice.groups.some((group) => group.count === 0 || group.sides === 0))
    return `${found}. Write at least one die, with at least one side`;
  const [, damage] = damageRange(dice);
  if (
    [damage, Math.abs(dice.plus), ...dice.groups.map(({ sides }) => sides)].some(
      (value) => value > MAX_NUMBER,
    )
  )
    return `${found}, which can pass the limit of ${withCommas(MAX_NUMBER)} for a number. Use smaller dice`;
  return dice.groups.length > 0 ? { damage, dice } : { damage };
}
