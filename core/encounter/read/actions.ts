import { type Damage, meanDamage } from '../../damage.js';
import { readDamage } from '../../sheet/damage-cell.js';
import type { Area, Strike } from '../creature.js';
import { ATTACK_LABEL, type BlockEntry } from './entries.js';

// The numbers in a stat block's attacks and breaths.

/** "14 (2d8 + 5) slashing damage", or "1 piercing damage". */
const DAMAGE =
  /^(\d+(?: ?\( ?\d*d\d+(?: ?[+-] ?\d+)? ?\))?|\d+d\d+(?: ?[+-] ?\d+)?) (?:[a-z]+,? (?:[a-z]+, )?(?:or [a-z]+ )?)?damage/i;
const CONDITION =
  /^,? \(?(?:only|if|when|while|unless|against|(?:on|with|after) an?|on its|to (?:an?|any|each)|per|at the)\b/i;
/** For an area this is no condition, since all of its damage depends on the save. */
const ON_FAILED_SAVE = / on a fail(?:ed save|ure)/;

interface ReadDamage extends Damage {
  /** What follows it. */
  rest: string;
  /** A printed mean that its dice cannot give, so one of the two is a slip. */
  mismatchedAverage?: string;
}

/** The damage that a text starts with, and all that is added to it without a condition. */
function damageAtStart(text: string): ReadDamage | undefined {
  const first = DAMAGE.exec(text);
  if (!first) return undefined;
  const parts = [first[1]];
  let rest = text.slice(first[0].length);
  // What follows the choice in ", or 8 (1d10 + 3) damage if used with two hands, plus …" belongs to both.
  const afterChoice = rest.replace(/^,? or \d[^.]{0,80}?(?=, plus )/, '');
  for (let next = afterChoice; ;) {
    const joiner = /^,? (?:plus|and) /.exec(next)?.[0] ?? '';
    const more = joiner === '' ? null : DAMAGE.exec(next.slice(joiner.length));
    if (!more || CONDITION.test(next.slice(joiner.length + more[0].length))) break;
    parts.push(more[1]);
    rest = next = next.slice(joiner.length + more[0].length);
  }
  const damage = readDamage(parts.join(' plus '));
  const mismatchedAverage = parts.find((part) => {
    const dice = readDamage(part);
    return (
      part.includes('(') && typeof dice === 'object' && Math.abs(meanDamage(dice) - Number.parseInt(part)) > 1
    );
  });
  return typeof damage === 'string' ? undefined : { ...damage, rest, mismatchedAverage };
}

export interface BlockAttack {
  entry: BlockEntry;
  strike: Strike;
  isMelee: boolean;
  isRanged: boolean;
  /** It does more than its damage, such as a grapple or a poison. */
  hasOtherEffects: boolean;
  mismatchedAverage?: string;
}

export function isAttackEntry({ text }: BlockEntry): boolean {
  return text.search(ATTACK_LABEL) === 0;
}

/** Undefined unless the entry is an attack whose hit does damage at once. */
export function attackIn(entry: BlockEntry): BlockAttack | undefined {
  const label = isAttackEntry(entry) ? (ATTACK_LABEL.exec(entry.text)?.[0] ?? '') : '';
  const text = entry.text.slice(label.length);
  const [, sign, digits] = /^ ?([+-]) ?(\d{1,3})(?=[,. ])(?! \d)/.exec(text) ?? [];
  // Some web pages leave out the word "Hit".
  const lead = /^.{0,250}?\bHit ?: ?/.exec(text) ?? /^.{0,150}?\b(?:ft|feet)\.? (?=\d)/.exec(text);
  const found = label && digits && lead ? damageAtStart(text.slice(lead[0].length)) : undefined;
  if (!found) return undefined;
  const { rest, mismatchedAverage, ...damage } = found;
  return {
    entry,
    strike: { name: entry.name, bonus: Number(sign + digits) + 0, ...damage },
    isMelee: /melee/i.test(label),
    isRanged: /ranged/i.test(label),
    hasOtherEffects: /saving throw|condition|grappled|damage|maximum|decreases|pushed|cursed/i.test(
      rest.replace(/^,? or \d[^.]*/, ''),
    ),
    mismatchedAverage,
  };
}

/** An action that recharges, and does damage to those who fail a saving throw. `limit` is what says that it recharges. */
export function areaIn(
  entry: BlockEntry,
  limit: string,
): (Area & Pick<BlockAttack, 'mismatchedAverage'>) | undefined {
  const { name, text } = entry;
  const recharge = /^Recharge ([1-6])(?: ?- ?6)?(?!\d)/i.exec(limit)?.[1];
  const dc = /DC (\d{1,2}) \w+ saving throw|Saving Throw ?: DC (\d{1,2})\b/i.exec(text);
  if (!recharge || !dc || isAttackEntry(entry)) return undefined;
  const lead = /(?:\btaking|\btakes?|Failure ?:) (?=\d+ ?\()/.exec(text);
  const sentence = text.slice(0, lead?.index).split('. ').at(-1) ?? '';
  const isConditional =
    /^(?:If|Otherwise|While|Until|When)\b/.test(sentence) && !/^If (?:the sav|it fails)/.test(sentence);
  const found =
    lead && !isConditional
      ? damageAtStart(text.slice(lead.index + lead[0].length).replace(ON_FAILED_SAVE, ''))
      : undefined;
  if (!found || /^ at the (?:start|end)/.test(found.rest)) return undefined;
  const { rest: _, ...damage } = found;
  return { name, ...damage, dc: Number(dc[1] ?? dc[2]), targets: 3, uses: 1, recharge: Number(recharge) };
}
