// One stat block as a creature's statistics. A wrong number is far worse than a refusal, so whatever is in doubt is refused or named.
import { NUMBER, numberFrom } from '../../../../text/number-words.js';
import type { Condition } from '../../rules/conditions.js';
import type { Statistics } from '../../rules/creature.js';
import { isAttackText } from './attack-text.js';
import { ATTACK_LABEL, type BlockParts } from './entries.js';
import { readEntries } from './monster-entries.js';
import { MonsterParts, outcomesIn } from './monster-parts.js';
import { readNumbers } from './numbers.js';

const MAX_ENTRIES = 60;
const MAX_ENTRY_LENGTH = 6000;
const USUAL_LEGENDARY_USES = 3;
const LEGENDARY_USES = new RegExp(`(?:take|has) (${NUMBER}) legendary actions?|Uses: (\\d)`, 'i');

export interface ReadMonster {
  statistics: Statistics;
  hasScores: boolean;
  /** Damages whose printed mean their dice cannot give. */
  mismatches: string[];
}

/** An action for grappled foes is never used by a monster that has no way to grapple here. */
function noteUnreachable(parts: MonsterParts): void {
  const afflictions = parts.actions.flatMap(outcomesIn).flatMap((outcome) => outcome.afflictions ?? []);
  const given = new Set<Condition>(afflictions.flatMap(({ conditions }) => conditions));
  for (const { name, effects = [] } of parts.actions)
    if (effects.some((effect) => 'needs' in effect && !effect.needs?.some((one) => given.has(one))))
      parts.leaveOut(name, true);
}

function whyUnreadable({ entries, strays }: BlockParts): string | undefined {
  if (entries.length > MAX_ENTRIES) return `has over ${MAX_ENTRIES} traits and actions`;
  const long = entries.find(({ text }) => text.length > MAX_ENTRY_LENGTH);
  if (long) return `has over ${MAX_ENTRY_LENGTH} characters in ${long.name}`;
  const joined = entries.find(
    ({ text }) =>
      isAttackText(text) &&
      text
        .split(/(?<=\.) /)
        .slice(1)
        .some((later) => !/^[+-]/.test(later) && isAttackText(later)),
  );
  if (joined)
    return `has a second attack inside ${joined.name}. Start it on a new line, with its name and a full stop, like "Bite."`;
  const hidden =
    strays.some(({ text }) => /^Multiattack/i.test(text)) ||
    entries.some(({ name, text }) => name !== 'Multiattack' && /(?:^|\. )Multiattack[.:]/.test(text));
  if (hidden) return 'has a Multiattack that is not a paragraph of its own';
  const lost = entries.find(
    ({ text, section }) =>
      section === 'actions' &&
      !isAttackText(text) &&
      !ATTACK_LABEL.test(text) &&
      /^.{0,60}[+-] ?\d+ to hit, (?:reach|range)/.test(text),
  );
  return lost && `has an attack, ${lost.name}, that does not start like "Melee Weapon Attack: +7 to hit"`;
}

/** Returns why, if it cannot be read for certain. `typeLine` is the one with its size and type. */
export function readMonster(block: BlockParts, typeLine: string): ReadMonster | string {
  const { stats, entries, legendaryRules } = block;
  const all = readNumbers(stats);
  const { armorClass, withMageArmor, maxHp, modifiers, unreadDefences, ...numbers } = all;
  if (armorClass === undefined) return 'has no armor class that is a plain number, like "Armor Class 13"';
  if (maxHp === undefined)
    return 'has no hit points that are a plain number, like "Hit Points 59 (7d10 + 21)"';
  const parts = new MonsterParts(entries, all);
  const unreadable = whyUnreadable(block) ?? readEntries(parts, entries);
  if (unreadable) return unreadable;
  noteUnreachable(parts);
  for (const defence of unreadDefences) parts.leaveOut(defence, false);

  const [, inWords, inDigits] = LEGENDARY_USES.exec(legendaryRules) ?? [];
  const isLegendary = parts.actions.some(({ cost }) => cost === 'legendary');
  const { traits, actions, leftOut } = parts;
  const statistics: Statistics = {
    maxHp,
    armorClass: parts.payments.has('mage armor') ? (withMageArmor ?? armorClass) : armorClass,
    ...numbers,
    isMonster: true,
    ...(/\bhumanoid/i.test(typeLine) && { isHumanoid: true }),
    ...parts.own,
    ...(traits.length > 0 && { traits }),
    actions,
    ...(isLegendary && { legendaryUses: numberFrom(inWords ?? inDigits ?? String(USUAL_LEGENDARY_USES)) }),
    ...(leftOut.length > 0 && { leftOut }),
  };
  return { statistics, hasScores: modifiers !== undefined, mismatches: [...parts.mismatches] };
}
