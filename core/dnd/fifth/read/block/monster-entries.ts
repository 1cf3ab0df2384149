// Decides what each entry of a stat block is, and has it read as that.
import { quote } from '../../../../text/words.js';
import type { ActionCost } from '../../rules/creature.js';
import { readAction, readAttackEntry, readRoutines } from './action-entries.js';
import { isAttackText } from './attack-text.js';
import { damagePhrases } from './damage-text.js';
import type { BlockEntry } from './entries.js';
import { doesDamage, limitOf, type MonsterParts } from './monster-parts.js';
import { ON_DEATH, readPassive } from './passive-entries.js';
import { chargeForSpell, isWrittenOutSpell, readSpells } from './spell-entries.js';
import { hasSpellList, spellAtStart } from './spell-text.js';
import { isThreat } from './threats.js';
import { readTrait } from './trait-text.js';

const COSTS: Partial<Record<string, ActionCost>> = {
  actions: 'action',
  'bonus actions': 'bonus',
  'legendary actions': 'legendary',
};
const AS_A_BONUS_ACTION =
  /^(?:[^.]{0,120}\. )?(?:As|With) a bonus action|^[^.]{0,40} can (?:use|take) a bonus action/i;
/** Some books put these among the actions. */
const NEEDS_NO_ACTION = /^[^.]{0,60}\b(?:starts?|begins?|ends?) (?:its|their) turns?\b/i;

function costOf({ section, limit, text }: BlockEntry): ActionCost | undefined {
  if (section !== 'traits' && section !== 'actions') return COSTS[section];
  if (AS_A_BONUS_ACTION.test(text)) return 'bonus';
  if (/recharge \d/i.test(limit) || isAttackText(text)) return 'action';
  return NEEDS_NO_ACTION.test(text) || ON_DEATH.test(text.slice(0, 120)) ? undefined : COSTS[section];
}

function readAsActionOrTrait(parts: MonsterParts, entry: BlockEntry, cost: ActionCost | undefined): boolean {
  if (entry.section === 'traits' && readTrait(entry.name, entry.text).length > 0)
    return readPassive(parts, entry);
  return cost ? readAction(parts, entry, cost) : readPassive(parts, entry);
}

/** Any entry but an attack or the Multiattack. */
function readEntry(parts: MonsterParts, entry: BlockEntry): void {
  const { name, text, section } = entry;
  const cost = costOf(entry);
  if (!(section in COSTS) && section !== 'traits' && section !== 'reactions')
    return parts.leaveOut(section, false);
  const before = parts.actions.length;
  const isOptional = /^variant|coven only/i.test(`${name} ${entry.limit}`);
  const isRead = !isOptional && (readSpells(parts, entry, cost) || readAsActionOrTrait(parts, entry, cost));
  if (!isRead) parts.leaveOut(name, isThreat(entry));
  const added = [...parts.actions.keys()]
    .slice(before)
    .filter((at) => ['action', 'bonus'].includes(parts.actions[at].cost) && !parts.actions[at].steps);
  if (cost !== 'legendary') parts.vocabulary.add(name, added);
  if (!hasSpellList(text) && !isWrittenOutSpell(entry)) return;
  parts.vocabulary.add('spell', added);
  const isCantrip = (at: number): boolean =>
    parts.actions[at].spell?.level === 0 || /^cantrip/i.test(entry.limit);
  parts.vocabulary.add('cantrip', added.filter(isCantrip));
}

/** Under "Breath Weapons (Recharge 5-6)", each breath is a paragraph of its own, and they share that limit. */
function shareLimit(parts: MonsterParts, entries: BlockEntry[]): void {
  const shared = entries.find(
    ({ text, limit }) => limit !== '' && /one of the following|following breath/i.test(text),
  );
  const limit = shared && limitOf(shared);
  if (!shared || !limit || hasSpellList(shared.text)) return;
  const breaths = entries.filter(
    ({ name, text }) => /breath/i.test(name) || /\b(?:exhales|breathes)\b/.test(text),
  );
  for (const action of parts.actions)
    if (breaths.some(({ name }) => name === action.name) && action.cost === 'action')
      action.limit ??= { ...limit, pool: shared.name };
}

/** Returns why, if one that matters cannot be read. */
export function readEntries(parts: MonsterParts, all: BlockEntry[]): string | undefined {
  // The table of spells knows a listed spell's conditions better than its paragraph tells them, but not a book's own damage.
  const isInTable = (entry: BlockEntry): boolean =>
    isWrittenOutSpell(entry) &&
    spellAtStart(entry.name) !== undefined &&
    damagePhrases(entry.text).length === 0 &&
    all.some(({ text }) => hasSpellList(text) && text.toLowerCase().includes(entry.name.toLowerCase()));
  const entries = all.filter((entry) => !isInTable(entry));
  for (const { name } of entries.filter(isWrittenOutSpell))
    parts.writtenOut.add(spellAtStart(name)?.name ?? name);
  const isMultiattack = ({ name, section }: BlockEntry): boolean =>
    /^Multi-?attacks?$/i.test(name) && section !== 'legendary actions';
  const isAttack = ({ text, section }: BlockEntry): boolean =>
    isAttackText(text) && !/^(?:lair|mythic|villain|regional)/.test(section);
  const unread = entries.filter(isAttack).find((entry) => !readAttackEntry(parts, entry, costOf(entry)));
  if (unread)
    return `has an attack, ${unread.name}, that cannot be read. It should have a bonus and a damage, like "+7 to hit" and "Hit: 10 (1d10 + 5) piercing damage"`;

  // An entry that uses others is read after them.
  const others = entries.filter((entry) => !isAttack(entry) && !isMultiattack(entry));
  const isLate = ({ section }: BlockEntry): boolean =>
    section === 'legendary actions' || section === 'bonus actions';
  for (const entry of others.filter((one) => !isLate(one))) readEntry(parts, entry);
  for (const { name } of all.filter(isInTable)) parts.addWordFor(name);
  for (const entry of others.filter(isLate)) readEntry(parts, entry);
  for (const entry of entries.filter(isWrittenOutSpell)) chargeForSpell(parts, entry);
  const multiattack = entries.filter(isMultiattack).find((entry) => !readRoutines(parts, entry, 'action'));
  if (multiattack && parts.actions.some(doesDamage))
    return `has a Multiattack that cannot be read for certain: ${quote(multiattack.text)}. It should name its attacks, like "makes two Claw attacks"`;
  shareLimit(parts, entries);
  return undefined;
}
