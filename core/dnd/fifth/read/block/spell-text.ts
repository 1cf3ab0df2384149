// A monster's spells, in either layout: by slots, or at will and by uses a day.
import quietSpells from '../../data/quiet-spells.txt?raw';
import type { Caster } from '../../data/spell.js';
import { REACTION_SPELLS, type SpellPayment, SPELLS } from '../../data/spells.js';
import { stemsOf } from '../../data/stems.js';
import { ABILITIES } from '../../rules/effects.js';
import type { BlockNumbers } from './numbers.js';

/** "Melf's Acid Arrow" is the SRD's "Acid Arrow". */
const OWNER =
  /^(?:melf|tasha|otiluke|evard|mordenkainen|bigby|otto|leomund|tenser|rary|nystul|drawmij)['’]?s /i;
/** "At will:", "3/day each:", "Cantrips (at will):" and "3rd level (2 slots):". */
const HEADING =
  /(?:cantrips? ?\(at will\)|cantrips|at will|constant)(?: ?:|(?<=\)))|(\d) ?\/ ?(?:day|week|rest|long rest)(?: each)? ?:|(\d)\w\w[ -]level ?\((?:(\d) [\w -]{0,12}?slots?|at will)\) ?:?/gi;
const MAX_WORDS_IN_NAME = 6;
const MAX_SPELLS = 80;
const MAX_ITEM_LENGTH = 200;

type KnownSpell = Pick<NamedSpell, 'name' | 'standing'>;

let spellsByStem: Map<string, KnownSpell> | undefined;

/** A quiet spell is one of the SRD's that does nothing to a foe in a fight. */
function knownSpells(): Map<string, KnownSpell> {
  const listed = (names: string[], standing: KnownSpell['standing']): [string, KnownSpell][] =>
    names.map((name) => [stemsOf(name).join(''), { name, standing }]);
  spellsByStem ??= new Map([
    ...listed(quietSpells.trim().split('\n'), 'quiet'),
    ...listed(Object.keys({ ...SPELLS, ...REACTION_SPELLS }), 'modelled'),
  ]);
  return spellsByStem;
}

export interface NamedSpell {
  name: string;
  /** `unknown` is any that is neither modelled nor quiet. */
  standing: 'modelled' | 'quiet' | 'unknown';
  /** From "(level 5 version)". */
  level?: number;
  /** How much of the text it takes. */
  length: number;
}

/** The known spell that a text starts with. */
export function spellAtStart(text: string): NamedSpell | undefined {
  const owner = OWNER.exec(text)?.[0].length ?? 0;
  const words = [...text.slice(owner, owner + 80).matchAll(/[\p{L}'’]+/gu)].slice(0, MAX_WORDS_IN_NAME);
  if (words.at(0)?.index !== 0) return undefined;
  for (const last of words.toReversed()) {
    const end = owner + last.index + last[0].length;
    const known = /[,.;]/.test(text.slice(0, end))
      ? undefined
      : knownSpells().get(stemsOf(text.slice(owner, end)).join(''));
    if (!known) continue;
    const [version = '', one, other] =
      /^ \((?:level (\d) version|(?:as an? )?(\d)\w\w[ -]level[^()]{0,12})\)/i.exec(text.slice(end)) ?? [];
    const level = one ?? other;
    return {
      ...known,
      ...(level && { level: Number(level) }),
      length: end + version.length,
    };
  }
  return undefined;
}

export interface ListedSpell extends NamedSpell {
  payment: SpellPayment;
}

export function hasSpellList(text: string): boolean {
  return text.search(HEADING) !== -1 && /spell|cast/i.test(text);
}

/** A list that has lost its commas has several spells in one item. */
function spellsInItem(item: string): NamedSpell[] {
  const text = item.replace(/^[\s*†-]+(?:and )?|[\s*†-]+$/g, '');
  if (text === '') return [];
  const known = spellAtStart(text);
  const rest = known ? text.slice(known.length) : text;
  const [remark = ''] = /^\W*\([^()]*\)?/.exec(rest) ?? [];
  if (known) {
    const isHarmless = /self only/i.test(remark) && !SPELLS[known.name]?.boon;
    return [isHarmless ? { ...known, standing: 'quiet' } : known, ...spellsInItem(rest.slice(remark.length))];
  }
  const [name] = text.split(/ ?\(/);
  // One word, such as the "light" of "sickening light", may be a part of the unknown name.
  const isAnother = (at: number): boolean => /\w \w/.test(spellAtStart(name.slice(at))?.name ?? '');
  const next = [...name.matchAll(/ /g)].find(({ index }) => isAnother(index + 1))?.index;
  const unknown = {
    name: name.slice(0, next).slice(0, 40),
    standing: 'unknown' as const,
    length: text.length,
  };
  return [...(name === '' ? [] : [unknown]), ...(next === undefined ? [] : spellsInItem(text.slice(next)))];
}

function spellsAmong(list: string): NamedSpell[] {
  // A sentence may follow the last list.
  const [sentence] = list.split(/\.(?: |$)| (?=The [a-z])/);
  return sentence
    .split(/[,;](?![^()]*\))/, MAX_SPELLS)
    .flatMap((item) => spellsInItem(item.slice(0, MAX_ITEM_LENGTH)));
}

export function readSpellList(text: string): { spells: ListedSpell[]; slots: number[] } {
  const headings = [...text.matchAll(HEADING)];
  const slots: number[] = [];
  const spells = headings.flatMap((heading, at) => {
    const [whole, uses, level, count] = heading;
    if (count && level !== '0') slots[Number(level) - 1] = Number(count);
    const daily = uses ? { uses: Number(uses) } : undefined;
    const list = text.slice(heading.index + whole.length, headings[at + 1]?.index);
    return spellsAmong(list).map((spell): ListedSpell => ({ ...spell, payment: count ? 'slot' : daily }));
  });
  return {
    spells: spells.slice(0, MAX_SPELLS),
    slots: Array.from(slots, (count: number | undefined) => count ?? 0),
  };
}

/** What a text does not say is worked out from the challenge and the casting ability. */
export function casterIn(text: string, { challenge = 1, modifiers }: BlockNumbers): Caster {
  const proficiency = Math.max(2, Math.ceil(challenge / 4) + 1);
  const word = /\b(int|wis|cha|con)(?:elligence|dom|risma|stitution)\b/i.exec(text)?.[1].toLowerCase();
  const modifier = modifiers?.[ABILITIES.find((one) => one === word) ?? 'cha'] ?? 0;
  const dc = Number(/\bDC ?(\d{1,2})\b/.exec(text)?.[1] ?? 8 + proficiency + modifier);
  const bonus = Number(/\+ ?(\d{1,2}) to hit/.exec(text)?.[1] ?? dc - 8);
  return {
    dc,
    bonus,
    modifier,
    level: Number(/(\d{1,2})\w\w[ -]level spellcaster/i.exec(text)?.[1] ?? challenge),
  };
}
