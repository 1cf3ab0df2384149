// Stat blocks as Obsidian's Fantasy Statblocks stores them.
import { parseDocument } from 'yaml';
import { MAX_CHARACTERS } from '../../../limits.js';
import type { Line } from '../../../text/decode.js';
import { ABILITIES } from '../rules/effects.js';
import type { BlockEntry, BlockParts } from './block/entries.js';
import { plainText } from './plain-text.js';

const KEY = /^"?[a-z_A-Z]{1,30}"?:(?: |$)/;
const FIRST_KEY = /^"?(?:layout|name|monster|statblock)"?: /;
const FENCE = /^(?:`{3,}|~{3,}|---$)/;

/** The lines of each run of YAML that describes a monster, with its fences. */
export function findYamlBlocks(lines: Line[]): Line[][] {
  const found: Line[][] = [];
  for (let start = 0; start < lines.length && found.length <= MAX_CHARACTERS; start++) {
    const isFenced = FENCE.test(lines[start].text);
    if (!isFenced && !FIRST_KEY.test(lines[start].text)) continue;
    const isStatblock = /statblock/.test(lines[start].text) && isFenced;
    const goesOn = ({ text }: Line): boolean =>
      isStatblock ? !FENCE.test(text) : KEY.test(text) || /^(?:\s|- )/.test(text);
    let end = start + 1;
    while (end < lines.length && goesOn(lines[end])) end++;
    const run = lines.slice(start, isFenced && FENCE.test(lines[end]?.text ?? '') ? end + 1 : end);
    const has = (key: string): boolean =>
      run.some(({ text }) => text.replaceAll('"', '').startsWith(`${key}:`));
    if (isStatblock || (has('ac') && has('hp') && has('actions'))) found.push(run);
    start = isStatblock || found.at(-1) === run ? start + run.length - 1 : end - 1;
  }
  return found;
}

const LABELS: Record<string, string> = {
  ac: 'Armor Class',
  hp: 'Hit Points',
  initiative: 'Initiative',
  saves: 'Saving Throws',
  damage_vulnerabilities: 'Damage Vulnerabilities',
  damage_resistances: 'Damage Resistances',
  damage_immunities: 'Damage Immunities',
  condition_immunities: 'Condition Immunities',
  cr: 'Challenge',
};
const SECTIONS: Record<string, string> = {
  traits: 'traits',
  actions: 'actions',
  bonus_actions: 'bonus actions',
  reactions: 'reactions',
  legendary_actions: 'legendary actions',
  lair_actions: 'lair actions',
  mythic_actions: 'mythic actions',
  regional_effects: 'regional effects',
};
/** Keys that are read in a way of their own, or say nothing about a fight. */
const OTHER_KEYS =
  /^(?:name|stats|spells|type|legendary_description|layout|statblock|size|subtype|alignment|hit_dice|speed|senses|languages|skillsaves|source|image|ac_class|modifier|columns?\w*|forceColumns|dice|bestiary|aliases|tags|cssclasses|gear)$/;

/** Any value as the words that a printed block would have. */
function wordsOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsOf).join(', ');
  if (typeof value === 'string')
    return plainText(
      value.replace(/\[\[(?:[^[\]|]{0,200}\|)?([^[\]]{0,200})\]\]/g, '$1').replace(/\s+/g, ' '),
    );
  if (typeof value === 'number') return String(value);
  return Object.entries(value ?? {})
    .map(([key, one]) => `${key}: ${wordsOf(one)}`)
    .join(', ');
}

function entriesOf(list: unknown, section: string): BlockEntry[] {
  return (Array.isArray(list) ? (list as ({ name?: unknown; desc?: unknown } | null)[]) : []).map((item) => {
    const [, name, limit = ''] =
      /^([^(]*?) ?(?:\(([^()]*)\).*)?\.?$/.exec(wordsOf(item?.name).slice(0, 200)) ?? [];
    return { name: name || section, limit, text: wordsOf(item?.desc), section };
  });
}

export interface YamlMonster {
  name: string;
  typeLine: string;
  parts: BlockParts;
  unknownKeys: string[];
}

/** Returns why, if it is no YAML. */
export function readYamlBlock(lines: Line[]): YamlMonster | string {
  const source = lines.flatMap(({ text }) => (FENCE.test(text) ? [] : text)).join('\n');
  // Text that is copied from a web page has no-break spaces, which YAML does not take for spaces.
  const document = parseDocument(source.replaceAll('\u00a0', ' '), {
    prettyErrors: false,
    logLevel: 'silent',
  });
  let fields: Record<string, unknown>;
  try {
    if (document.errors.length > 0) return document.errors[0].message;
    fields = { ...(document.toJS({ maxAliasCount: 0 }) as object) };
  } catch {
    return 'It has an alias';
  }
  const signed = (key: string, text: string): string =>
    key === 'saves' || key === 'initiative' ? text.replace(/(?<![+\d-])\d+/g, '+$&') : text;
  const stats = Object.entries(LABELS).flatMap(([key, label]) =>
    wordsOf(fields[key]) ? `${label} ${signed(key, wordsOf(fields[key]))}` : [],
  );
  const scores = `${ABILITIES.join(' ').toUpperCase()} ${wordsOf(fields.stats).replaceAll(',', '')}`;
  const spells = Array.isArray(fields.spells) ? fields.spells.map(wordsOf).join(' ') : '';
  const entries = [
    ...Object.entries(SECTIONS).flatMap(([key, section]) => entriesOf(fields[key], section)),
    ...(spells
      ? [{ name: 'Spellcasting', limit: '', text: `Its spells. ${spells}`, section: 'traits' }]
      : []),
  ];
  return {
    name: wordsOf(fields.name),
    typeLine: wordsOf(fields.type),
    parts: {
      stats: [scores, ...stats].join('\n'),
      entries,
      legendaryRules: wordsOf(fields.legendary_description),
      strays: [],
    },
    unknownKeys: Object.keys(fields).filter(
      (key) => !Object.hasOwn(LABELS, key) && !Object.hasOwn(SECTIONS, key) && !OTHER_KEYS.test(key),
    ),
  };
}
