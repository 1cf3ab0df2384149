import { MAX_ATTACKS_IN_TURN, MAX_NUMBER } from '../../../limits.js';
import { lengthFault, numberFault } from '../../../text/values.js';
import { count, quote } from '../../../text/words.js';
import { type Damage, writeDamage } from '../../sheet/damage.js';
import { readDamage } from '../../sheet/damage-cell.js';
import { bareCount, bareHitPoints } from '../../sheet/number-cells.js';
import { DAMAGE_TYPES, type DamagePart } from '../rules/effects.js';
import type { RowArea, RowHeal } from '../rules/plain-row.js';

// The cells that only the fifth-edition rules read. Each reader gives the value, or else why there is none, with the fix.

export const AREA_EXAMPLE = '8d6 DC 15 2 targets 2/day Fireball';
export const HEAL_EXAMPLE = '1d4+4 3/day Healing Word';
const MAX_LENGTH = 300;

const DICE =
  /(?:\d+ ?\( ?)?(?<![\p{L}\d])\d*d\d+(?: ?[-+\u2212\u2013] ?(?:\d*d\d+|\d+))*(?: ?\))?|^\d+(?= |,|$)/iu;
const PARTS = {
  dc: /\bDC ?(\d+)(?: (?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?\b)?(?: save\b)?/i,
  targets: /(\d+) ?(?:targets?|creatures?)\b/i,
  uses: /(\d+) ?(?:\/ ?|per |a )day\b/i,
  recharge: /\brecharges? ?(?:on )?(\d+)(?: ?[-\u2013] ?6)?/i,
};
/** An amount that is left in a name, in digits or in words, was meant to be read. */
const UNREAD_AMOUNT =
  /[\d+]|\b(?:targets?|creatures?|at will|unlimited|once|twice|recharges?|(?:per|a) (?:day|turn|round)|(?:short|long) rest|mod)\b|\/ ?(?:day|rest)/i;
type Part = keyof typeof PARTS;

/** Takes the named parts and the dice out of a cell. What is left is the name, which may hold no number. */
function takeApart(
  cell: string,
  parts: Part[],
): { numbers: Partial<Record<Part, number>>; damage: Damage | string; name: string } | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  let rest = cell.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'));
  const numbers: Partial<Record<Part, number>> = {};
  // "DC 15 2 targets" must lose its DC before the targets are looked for.
  for (const part of parts)
    rest = rest.replace(PARTS[part], (_, digits: string) => ((numbers[part] = Number(digits)), ','));
  const dice = DICE.exec(rest)?.[0];
  const name = rest
    .replace(dice ?? '', ',')
    .replace(/[,;()]/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
  const isSound = Object.values(numbers).every((value) => value >= 1 && value <= MAX_NUMBER);
  return dice && isSound && !UNREAD_AMOUNT.test(name) && !lengthFault(name, '')
    ? { numbers, damage: readDamage(dice, 'the dice'), name }
    : undefined;
}

export function readArea(cell: string): RowArea | string {
  const fault = (why: string): string =>
    `the area is ${quote(cell)}${why}. Write it like "${AREA_EXAMPLE}", or with "recharge 5" in place of "2/day"`;
  const found = takeApart(cell, ['dc', 'recharge', 'uses', 'targets']);
  if (!found) return fault('');
  const {
    numbers: { dc, targets = 2, uses, recharge },
    damage,
    name,
  } = found;
  if (typeof damage === 'string') return damage;
  if (dc === undefined) return fault(', which has no DC');
  if (recharge !== undefined && (uses !== undefined || recharge > 6))
    return fault(uses ? ', which has both a recharge and uses a day' : ', but a recharge is rolled on a d6');
  return {
    name: name || 'Area attack',
    ...damage,
    dc,
    targets,
    uses: uses ?? 1,
    ...(recharge && { recharge }),
  };
}

export function readHeal(cell: string): RowHeal | string {
  const found = takeApart(cell, ['uses']);
  if (!found) return `the healing is ${quote(cell)}. Write it like "${HEAL_EXAMPLE}"`;
  const { numbers, damage: amount, name } = found;
  return typeof amount === 'string' ? amount : { name: name || 'Healing', amount, uses: numbers.uses ?? 1 };
}

export function attacksFault(cell: string): string | undefined {
  const fault = numberFault(bareCount(cell), {
    label: 'the number of attacks',
    least: 1,
    most: MAX_ATTACKS_IN_TURN,
  });
  return fault && `${fault}, like 2`;
}

export function regenerationFault(cell: string): string | undefined {
  const fault = numberFault(bareHitPoints(cell), { label: 'the regeneration', least: 0 });
  return fault && `${fault}, like 10`;
}

/** Whether a damage lists several attacks. "n/a" does not, and nor does a range that a spreadsheet made into a date. */
export function listsAttacks(cell: string): boolean {
  return /\d.*\/.*\d/.test(cell.slice(0, MAX_LENGTH)) && !/^\d+\/\d+\/\d{2}(\d\d)?$/.test(cell);
}

export function yesOrNo(cell: string): boolean | undefined {
  if (/^(?:y|yes|true|x|✓|✔️?|\+?[1-3])$/i.test(cell)) return true;
  return /^(?:n|no|false|0)$/i.test(cell) ? false : undefined;
}

const TYPE_WORD =
  /\b(acid|bludg|cold|fire|force|lightning|necrotic|pierc|poison|psychic|radiant|slash|thunder)[a-z]*/gi;

/** "1d8+3 slashing plus 2d6 fire" is two parts. If the types cannot be told apart, the whole has none. */
function typedParts(cell: string, whole: Damage): DamagePart[] {
  const pieces = cell.split(/(?<=[a-z]{4}\)?),? ?(?:\+|plus\b)| plus\b/i);
  const parts = pieces.flatMap((piece): DamagePart[] => {
    const damage = readDamage(piece.trim());
    const words = Array.from(piece.matchAll(TYPE_WORD), ([, word]) => word.toLowerCase());
    const type = DAMAGE_TYPES.find((one) => words.length === 1 && one.startsWith(words[0]));
    // A part that can come to less than 0 would count differently by itself.
    const isSound = typeof damage === 'object' && (pieces.length === 1 || !writeDamage(damage).includes('-'));
    return isSound ? [{ dice: writeDamage(damage), ...(type && { type }) }] : [];
  });
  return parts.length === pieces.length && parts.some(({ type }) => type)
    ? parts
    : [{ dice: writeDamage(whole) }];
}

/** A turn's damages, each in its parts. The last one is repeated to make up the number of attacks. */
export function readDamages(cell: string, attacks: number | undefined): DamagePart[][] | string {
  const damages: DamagePart[][] = [];
  for (const text of listsAttacks(cell) ? cell.split('/', MAX_ATTACKS_IN_TURN + 1) : [cell]) {
    const damage = readDamage(text.trim());
    if (typeof damage === 'string') return damage;
    damages.push(typedParts(text, damage));
  }
  if (damages.length > (attacks ?? MAX_ATTACKS_IN_TURN))
    return `the damage lists more than ${count(attacks ?? MAX_ATTACKS_IN_TURN, 'attack')}. List one for each attack of a turn, like "1d6+4 / 2d6+4"`;
  return Array.from(
    { length: attacks ?? damages.length },
    (_, at) => damages[Math.min(at, damages.length - 1)],
  );
}
