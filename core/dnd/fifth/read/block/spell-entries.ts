// The entries of a stat block that cast spells: lists, single spells, and spells that a book writes out as actions.
import type { ActionCost } from '../../rules/creature.js';
import type { BlockEntry } from './entries.js';
import { limitOf, type MonsterParts, paymentOf } from './monster-parts.js';
import { casterIn, hasSpellList, type NamedSpell, readSpellList, spellAtStart } from './spell-text.js';
import { OUT_OF_A_FIGHT } from './target-text.js';

const CASTS_ONE = /^[^.]{0,70}?(?<!to) (?:casts?|can innately cast) (?:the )?(?=(.*))/;
const MAX_NAMED_SPELLS = 4;
/** "3rd-Level; V, S" or "Cantrip; V". */
const SPELL_LEVEL = /^(?:(\d)\w\w[ -]level|cantrip)\b/i;

/** Each spell that a text casts by name becomes an action, and a word that stands for it. */
export function withSpellsNamed(parts: MonsterParts, text: string): string {
  const [start, ...after] = text.split(/(?:Spellcasting to cast|(?<=\b)casts?) /);
  const named = after.map((part, at) => {
    const spell = at < MAX_NAMED_SPELLS ? spellAtStart(part) : undefined;
    if (!spell) return `casts ${part}`;
    const word = parts.vocabulary.newWord();
    const payment = parts.actions.find(({ name }) => name === spell.name)?.limit;
    const caster = /\bDC \d/.test(part) ? casterIn(part, parts.numbers) : parts.caster;
    parts.vocabulary.add(word, parts.addSpell({ ...spell, payment }, caster, { cost: 'part' }));
    return `uses ${word}${part.slice(spell.length).replace(/^ on itself|^ spell/, '')}`;
  });
  return [start, ...named].join('').replace(/\b(uses?|of|or|\)) uses /g, '$1 ');
}

/** "Bless, Lesser Restoration, or Sanctuary". */
function spellsListedIn(text: string): NamedSpell[] {
  const spell = spellAtStart(text);
  if (!spell) return [];
  const joiner = /^(?:,? or |, )/.exec(text.slice(spell.length))?.[0];
  return [spell, ...(joiner ? spellsListedIn(text.slice(spell.length + joiner.length, 200)) : [])];
}

/** False if the entry casts none. */
export function readSpells(parts: MonsterParts, entry: BlockEntry, cost: ActionCost | undefined): boolean {
  const { name, text } = entry;
  const caster = /\bDC\b|Charisma|Wisdom|Intelligence/.test(text)
    ? casterIn(text, parts.numbers)
    : parts.caster;
  const single = CASTS_ONE.exec(text)?.[1] ?? '';
  const named = cost === 'legendary' ? [] : spellsListedIn(single);
  if (named.length === 0 || (hasSpellList(text) && /spellcasting$/i.test(name))) {
    if (!hasSpellList(text)) return false;
    const { spells, slots } = readSpellList(text);
    if (slots.length > 0) parts.own.slots = slots;
    for (const spell of spells) parts.addSpell(spell, caster);
    return true;
  }
  if (OUT_OF_A_FIGHT.test(text.split(', ')[0])) return false;
  const limit =
    limitOf(entry) ?? limitOf({ ...entry, limit: text.slice(0, 200).replace(/once (?:each )?per/, '1/') });
  const isTwice = /^[^,.]*\btwice\b/.test(single);
  for (const spell of named) {
    const payment = limit && !isTwice ? { ...limit, pool: name } : undefined;
    const [added] = parts.addSpell({ ...spell, payment }, caster, cost && { cost: isTwice ? 'part' : cost });
    if (isTwice && added !== undefined)
      parts.add({ name, ...paymentOf(entry, cost ?? 'action'), steps: [[added], [added]] });
  }
  return true;
}

export function isWrittenOutSpell({ limit }: BlockEntry): boolean {
  return SPELL_LEVEL.test(limit);
}

/** Once the lists have been read, a spell that is written out gets the cost that they give it. */
export function chargeForSpell(parts: MonsterParts, entry: BlockEntry): void {
  const level = Number(SPELL_LEVEL.exec(entry.limit)?.[1] ?? 0);
  const name = spellAtStart(entry.name)?.name ?? entry.name;
  const isListed = parts.payments.has(name.toLowerCase());
  const unlisted = parts.own.slots ? 'slot' : undefined;
  const payment = isListed ? parts.payments.get(name.toLowerCase()) : unlisted;
  for (const action of parts.actions.filter((one) => one.name === entry.name && !one.spell)) {
    action.spell = {
      level,
      ...(payment === 'slot' && level > 0 && { needsSlot: true }),
      ...(/concentration/i.test(entry.limit) && { needsConcentration: true }),
    };
    if (typeof payment === 'object' && level > 0) action.limit ??= payment;
  }
}
