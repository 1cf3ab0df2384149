// The stat blocks and the named lines of a file, as creatures.
import { MAX_CHARACTERS, MAX_TEXT_LENGTH } from '../../../limits.js';
import type { Line } from '../../../text/decode.js';
import type { Findings } from '../../../text/problems.js';
import { count, listInWords, quote, shorten } from '../../../text/words.js';
import { statisticsOf } from '../data/bestiary.js';
import { standardHero } from '../data/heroes.js';
import { type BlockParts, partsOfBlock } from './block/entries.js';
import { doesDamage } from './block/monster-parts.js';
import { readMonster } from './block/stat-block.js';
import { BARE_COUNT, type Counted, withoutCount } from './counts.js';
import type { BlockText, EncounterLayout } from './layout.js';
import { MONSTERS, unknownNameProblem } from './named.js';
import type { CreatureSource } from './source.js';
import { readYamlBlock } from './yaml-blocks.js';

const AS_A_ROW = 'Correct the text, or write it as a row of the table, with Monsters in a Team column.';
const MAX_LINES_IN_BLOCK = 600;
const MAX_LINE_LENGTH = 6000;
/** In all of a file's blocks. The parser of YAML is the slowest. */
const MAX_IN_ALL = { lines: 20_000, text: 800_000, yaml: 400_000 };
/** Past this, notes on stray lines fold into one. */
const MAX_NAMED_STRAYS = 10;
const ONCE_IN_A_BLOCK = [
  /^(?:Actions|ACTIONS)$/,
  /^(?:Challenge|CR):? \d[\d/]*(?: \(|$)/,
  /^(?:Hit Points|HP):? \d/,
  /^STR DEX CON/,
];
/** A name, and then two cells that are bare numbers. A row of ability scores is not one. */
const ROW =
  /^(?!(?:str|dex|con|int|wis|cha|score|mod|save)\b)\p{L}[^,;]{0,100}(?:[,;][^,;]{0,40}){0,2}?[,;] ?\d+ ?[,;] ?\d+ ?[,;]/iu;

interface FoundMonster extends Counted {
  line: number;
  parts: BlockParts;
  typeLine: string;
}

function refuseMonster(
  { line, name }: Pick<FoundMonster, 'line' | 'name'>,
  why: string,
  findings: Findings,
): undefined {
  return findings.problem(line, `${shorten(name, MAX_TEXT_LENGTH)} ${why}. ${AS_A_ROW}`);
}

function noteStrays({ name, parts }: FoundMonster, findings: Findings): void {
  for (const [at, { number, text, entry }] of parts.strays.entries()) {
    const what = entry
      ? `was read as more of ${name}'s ${entry}`
      : `is inside the stat block of ${name}, and was skipped. If it is a creature, write it like "2 Trolls", after an empty line`;
    findings.note(
      at < MAX_NAMED_STRAYS ? `stray line ${number}` : `more stray lines in ${name}`,
      number,
      () => `${quote(text)} ${what}.`,
    );
  }
}

function sourceOf(found: FoundMonster, findings: Findings): CreatureSource | undefined {
  const { line, name, copies, parts, typeLine } = found;
  const monster = readMonster(parts, typeLine);
  if (typeof monster === 'string') return refuseMonster(found, monster, findings);
  const { statistics, hasScores, mismatches } = monster;
  if (!statistics.actions.some(doesDamage)) {
    const example =
      'Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.';
    return refuseMonster(found, `has no attack that does damage, like "${example}"`, findings);
  }
  noteStrays(found, findings);
  if (!hasScores)
    findings.note(
      `scores of ${name}`,
      line,
      `${name} has no ability scores, so the saves that it does not list are at +0.`,
    );
  for (const odd of mismatches)
    findings.note(
      `damages of ${name}`,
      line,
      `${name} has a damage of ${quote(odd)}, whose dice do not match the printed average. The dice were used.`,
    );
  return { line, name, copies, className: '', team: MONSTERS, statistics };
}

function textMonster(
  { nameLine, countLine, typeLine, lines }: BlockText,
  findings: Findings,
): FoundMonster | undefined {
  if (!nameLine)
    return findings.problem(
      lines[0].number,
      `The stat block at ${quote(lines[0].text)} has no name. Put the monster's name on a line above it.`,
    );
  const counted = withoutCount(nameLine.text);
  const below = countLine && Number(/\d+/.exec(countLine.text)?.[0]);
  const heading = { line: nameLine.number, name: counted.name, copies: below ?? counted.copies };
  const refuse = (why: string): undefined => refuseMonster(heading, why, findings);
  if (below !== undefined && counted.copies !== undefined) return refuse('has two counts');
  if (lines.length > MAX_LINES_IN_BLOCK) return refuse(`has over ${MAX_LINES_IN_BLOCK} lines`);
  if (lines.some(({ text }) => text.length > MAX_LINE_LENGTH))
    return refuse(`has a line of over ${MAX_LINE_LENGTH} characters`);
  const row = lines.find(({ text }) => ROW.test(text));
  if (row)
    return findings.problem(
      row.number,
      `${quote(row.text)} looks like a row, but it is inside a stat block. Move it up, under the table's header.`,
    );
  const strayCount = lines.find(({ text }) => BARE_COUNT.test(text));
  if (strayCount)
    return findings.problem(
      strayCount.number,
      `${quote(strayCount.text)} is a count inside a stat block. Put it after the name, like "${heading.name} x2".`,
    );
  const [repeated] = ONCE_IN_A_BLOCK.flatMap((pattern) =>
    lines.filter(({ text }) => pattern.test(text)).slice(1),
  );
  if (repeated)
    return refuse(
      `runs into another stat block at line ${repeated.number}. That one needs a line like "Armor Class 13", and one like "Hit Points 59"`,
    );
  return { ...heading, typeLine, parts: partsOfBlock(lines) };
}

function yamlMonster(lines: Line[], findings: Findings): FoundMonster | undefined {
  const line = lines[0].number;
  const monster = readYamlBlock(lines);
  if (typeof monster === 'string')
    return findings.problem(
      line,
      `This stat block is not valid YAML: ${quote(monster)}. Correct it, or paste the block as text.`,
    );
  if (monster.name === '')
    return findings.problem(
      line,
      'This stat block has no name. Give it a line like "name: Goblin", with its numbers and actions.',
    );
  if (monster.unknownKeys.length > 0)
    findings.note(
      `keys on line ${line}`,
      line,
      `In ${shorten(monster.name, MAX_TEXT_LENGTH)}, ${listInWords(monster.unknownKeys.slice(0, 20).map(quote))} had no use.`,
    );
  return { ...monster, ...withoutCount(monster.name.slice(0, 2 * MAX_TEXT_LENGTH)), line };
}

export function blockSources({ blocks, yamlBlocks }: EncounterLayout, findings: Findings): CreatureSource[] {
  const found = [
    ...blocks.map((block) => textMonster(block, findings)),
    ...yamlBlocks.map((lines) => yamlMonster(lines, findings)),
  ];
  return found.flatMap((monster) => (monster && sourceOf(monster, findings)) ?? []);
}

export function namedSources({ named }: EncounterLayout, findings: Findings): CreatureSource[] {
  return named.flatMap(({ number: line, text, items, unknown, faults }) => {
    for (const item of unknown) findings.problem(line, () => unknownNameProblem(item));
    for (const fault of faults) findings.problem(line, `In ${quote(text)}, ${fault}.`);
    if (findings.refused) return [];
    return items.map((item): CreatureSource => {
      const { copies, ownName, team } = item;
      const usual = 'monster' in item ? item.monster.name : item.className;
      const statistics =
        'monster' in item ? statisticsOf(item.monster) : standardHero(item.className, item.level);
      return {
        line,
        name: ownName?.trim() || usual,
        ...(!ownName && { isUnnamed: true }),
        copies,
        className: 'monster' in item && !ownName ? '' : usual,
        team,
        statistics,
      };
    });
  });
}

/** The limit that a file's blocks and names are over, if any. It is checked before any is read. */
export function limitPassedBy({ blocks, yamlBlocks, named }: EncounterLayout): string | undefined {
  const lengthOf = (lines: Line[]): number => lines.reduce((length, { text }) => length + text.length, 0);
  const lines = blocks.flatMap((block) => block.lines);
  const kinds = blocks.length + yamlBlocks.length + named.flatMap(({ items }) => items).length;
  if (kinds > MAX_CHARACTERS) return count(MAX_CHARACTERS, 'creature');
  if (lines.length > MAX_IN_ALL.lines) return `${count(MAX_IN_ALL.lines, 'line')} of stat blocks`;
  if (lengthOf(lines) > MAX_IN_ALL.text) return `${MAX_IN_ALL.text / 1000} kB of stat blocks`;
  return lengthOf(yamlBlocks.flat()) > MAX_IN_ALL.yaml ? `${MAX_IN_ALL.yaml / 1000} kB of YAML` : undefined;
}
