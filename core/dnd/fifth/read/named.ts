// Lines that name their creatures: "Hilde: level 5 fighter", "4 at level 5 vs 2 Owlbears, 3 Wolves".
import { distance } from 'fastest-levenshtein';
import { MAX_CHARACTERS } from '../../../limits.js';
import { NUMBER, numberFrom } from '../../../text/number-words.js';
import { listInWords, quote } from '../../../text/words.js';
import { bestiary, type BestiaryEntry, findMonster } from '../data/bestiary.js';
import { CLASS_NAMES, type ClassName, MAX_LEVEL } from '../data/heroes.js';
import { stemOf } from '../data/stems.js';
import { BARE_COUNT, withoutCount } from './counts.js';

export const PARTY = 'Party';
export const MONSTERS = 'Monsters';

/** One item of such a line. */
export type NamedItem = { copies: number | undefined; ownName: string | undefined; team: string } & (
  | { className: ClassName; level: number }
  | { monster: BestiaryEntry }
);

export interface NamedLine {
  items: NamedItem[];
  /** The items that name nothing known. */
  unknown: string[];
  /** What is wrong with an item that is known. */
  faults: string[];
}

const MAX_LINE_LENGTH = 2000;
const LEVEL = '(?:level|lvl|lv|l)\\.? ?';
export const VERSUS = / (?:vs?\.?|versus|against) /i;
const BETWEEN_ITEMS = /\s*(?:[,;+&]| and (?=\S))\s*(?:and )?/i;
export const TEAM_LABEL = /^(?:(party|heroes|players|pcs|allies|ally)|monsters?|enem(?:y|ies)|foes?):\s*/i;
const PEOPLE = '(?: (?:heroes|characters|players|pcs|adventurers))?';
const SIZE = `^(?:(?:a )?party of )?(?<size>${NUMBER})${PEOPLE}`;
/** "4 at level 5", "4 level 5 heroes", "4 at 5" and "four 5th-level characters". */
const WHOLE_PARTIES = [
  new RegExp(`${SIZE}(?:(?: (?:at|of))? ${LEVEL}| at | ?@ ?)(?<level>\\d{1,7})s?${PEOPLE}$`, 'i'),
  new RegExp(`${SIZE}(?: (?:at|of))? (?<level>\\d{1,7})(?:st|nd|rd|th)[ -]level${PEOPLE}$`, 'i'),
];
/** "Fighter 5", "fighter, level 5" once its comma is gone, "level 5 fighter" and "5th-level fighter". */
const HEROES = [
  new RegExp(`^(?<name>\\p{L}+) ?\\(?(?:${LEVEL})?(?<level>\\d{1,7})\\)?$`, 'iu'),
  new RegExp(`^${LEVEL}(?<level>\\d{1,7}) (?<name>\\p{L}+)$`, 'iu'),
  /^(?<level>\d{1,7})(?:st|nd|rd|th)[ -]level (?<name>\p{L}+)$/iu,
];
const EDITION = / ?\(?\b(2014|2024)\)?(?= |$)/;

const CLASS_BY_STEM = new Map(CLASS_NAMES.map((name) => [stemOf(name.toLowerCase()), name]));

export function classNamed(word: string): ClassName | undefined {
  return word === '' ? undefined : CLASS_BY_STEM.get(stemOf(word.toLowerCase()));
}

export function heroIn(text: string): { className: ClassName; level: number } | undefined {
  for (const pattern of HEROES) {
    const { name = '', level } = pattern.exec(text)?.groups ?? {};
    const className = classNamed(name);
    if (className) return { className, level: Number(level) };
  }
  return undefined;
}

export function levelFault(level: number): string | undefined {
  return level >= 1 && level <= MAX_LEVEL ? undefined : `the level is ${level}. Write 1 to ${MAX_LEVEL}`;
}

function wholeParty(text: string, team: string | undefined): NamedItem[] | undefined {
  const { size, level } = WHOLE_PARTIES.map((pattern) => pattern.exec(text)).find(Boolean)?.groups ?? {};
  if (!size) return undefined;
  const heroes = numberFrom(size);
  const classes = CLASS_NAMES.slice(0, Math.max(1, heroes));
  return classes.map((className, at) => {
    // A size past the limit is cut to one over it, which is still refused.
    const copies = Math.ceil((Math.min(heroes, MAX_CHARACTERS + 1) - at) / CLASS_NAMES.length);
    return {
      className,
      level: Number(level),
      copies: copies === 1 ? undefined : copies,
      ownName: undefined,
      team: team ?? PARTY,
    };
  });
}

function readItem(written: string, team: string | undefined): NamedItem[] | undefined {
  const party = wholeParty(written, team);
  if (party) return party;
  const [, ownName, described] = /^(?:([^:]{1,100}): ?(?=.*\p{L}))?(.*)$/u.exec(written) ?? [];
  const edition = EDITION.exec(described)?.[1];
  const text = described
    .replace(EDITION, '')
    .replace(/^(?:an?|the) /i, '')
    .trim();
  // A name may start with a number word, and "Fighter (5)" is a level.
  for (const { name, copies } of [{ name: text, copies: undefined }, withoutCount(text)]) {
    const hero = heroIn(name);
    if (hero) return [{ ...hero, copies, ownName, team: team ?? PARTY }];
    const monster = findMonster(name, edition === '2014' || edition === '2024' ? edition : undefined);
    if (monster) return [{ monster, copies, ownName, team: team ?? MONSTERS }];
  }
  return undefined;
}

/** A count or a level after a comma belongs to the item before it. */
export function itemsIn(side: string): string[] {
  const joined = side
    .replace(new RegExp(`, ?(?=${LEVEL}\\d+ ?(?:[,;]|$))`, 'gi'), ' ')
    .replace(/(?<=[\p{L})]), ?[x×]?(\d{1,7})(?= ?(?:[,;]|$))/gu, ' x$1');
  return joined
    .split(BETWEEN_ITEMS)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** The team that a label such as "Allies:" at the start of the text names. */
export function teamLabelled(text: string): string | undefined {
  const [label, isParty] = TEAM_LABEL.exec(text) ?? [];
  return label && (isParty ? PARTY : MONSTERS);
}

/** A druid is both a class and a monster. */
function ambiguityIn(written: string, item: NamedItem, team: string | undefined): string | undefined {
  const name = 'monster' in item ? item.monster.name : item.className;
  if (item.copies !== undefined || !classNamed(name) || !findMonster(name)) return undefined;
  if ('monster' in item)
    return team === MONSTERS || EDITION.test(written)
      ? undefined
      : `${quote(written)} could be a hero or the monster. Write "${name} 5" with its level, or "${name} x1"`;
  return /s \d+$/i.test(written)
    ? `${quote(written)} could be a count or a level. Write "${name} x${item.level}", or "${name} ${item.level}"`
    : undefined;
}

/** `text` has no markup. `usualTeam` is that of a heading above it. Undefined if it is too long to be such a line. */
export function readNamedLine(text: string, usualTeam?: string): NamedLine | undefined {
  if (text.length > MAX_LINE_LENGTH || BARE_COUNT.test(text)) return undefined;
  const sides = text.replace(/\.$/, '').split(VERSUS);
  const line: NamedLine = { items: [], unknown: [], faults: [] };
  if (sides.length > 2) line.faults.push('there are more than two sides. Write "vs" once');
  for (const [at, side] of sides.entries()) {
    const team = sides.length > 1 ? [PARTY, MONSTERS][Math.min(1, at)] : (teamLabelled(side) ?? usualTeam);
    for (const written of itemsIn(side.replace(TEAM_LABEL, ''))) {
      const items = readItem(written, team);
      if (items) line.items.push(...items);
      else line.unknown.push(written);
      const [first] = items ?? [];
      const fault = first && 'level' in first ? levelFault(first.level) : undefined;
      const ambiguity = first && ambiguityIn(written, first, team);
      line.faults.push(...[fault, ambiguity].filter((one) => one !== undefined));
    }
  }
  return line;
}

const MAX_SUGGESTIONS = 4;

/** The classes and monsters that an unknown item may have been meant to be, the nearest first. */
export function nearestNames(item: string): { name: string; edits: number }[] {
  const typed = withoutCount(item.replace(/^[^:]*: ?/, '').replace(EDITION, ''))
    .name.replace(new RegExp(`${LEVEL}\\d+|\\d`, 'gi'), '')
    .trim()
    .toLowerCase()
    .slice(0, 60);
  const names = new Set([...CLASS_NAMES, ...bestiary().map(({ name }) => name)]);
  const rated = Array.from(names, (name) => {
    const lower = name.toLowerCase();
    const edits = Math.min(distance(typed, lower), distance(typed, `${lower}s`));
    // "Red Dragon" is a part of several names.
    const isPart = typed.length > 3 && ` ${lower} `.includes(` ${typed.replace(/s$/, '')}`);
    const isWord = typed.length > 3 && ` ${lower} `.includes(` ${typed.replace(/s$/, '')} `);
    return { name, edits: Math.min(edits, isWord ? 0.5 : Infinity, isPart ? 2 : Infinity) };
  });
  const ranked = rated.sort((x, y) => x.edits - y.edits).slice(0, MAX_SUGGESTIONS);
  return ranked.filter(({ edits }) => edits <= Math.max(2, typed.length / 2) && edits <= ranked[0].edits + 1);
}

export function unknownNameProblem(item: string): string {
  const bare = withoutCount(item).name;
  const className = classNamed(bare);
  if (className) return `${quote(bare)} needs a level, like "${className} 5".`;
  if (!/\p{L}/u.test(item))
    return `${quote(item)} names nobody. Write a hero like "Fighter 5", or a whole party like "4 at level 5".`;
  const other = EDITION.test(bare) ? findMonster(bare.replace(EDITION, '')) : undefined;
  if (other) return `${quote(other.name)} is only in the ${other.edition} SRD. Leave the year out.`;
  if (/\d.*\p{L}.* \d/u.test(item))
    return `${quote(item)} is not one name. Put a comma between two, like "Fighter 5, Wizard 5" or "2 Owlbears, 3 Wolves". A hero has one class.`;
  const [, name, number] = /^(.+) (\d{1,3})$/.exec(item) ?? [];
  if (name && findMonster(name))
    return `${quote(item)} could be a count or a level. For that many, write "${name} x${number}".`;
  const near = nearestNames(item).map((one) => quote(one.name));
  const meant =
    near.length > 0 ? `Did you mean ${listInWords(near).replace(/ and (?=[^ ]*"[^"]*"$)/, ' or ')}? ` : '';
  return `${quote(item)} is no class, and no monster of the SRD. ${meant}Write a hero like "Fighter 5", and paste any other monster's stat block.`;
}
