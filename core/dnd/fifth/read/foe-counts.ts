// The kinds of foe in a file whose count can be changed, and the lines that say another count.
import { cellAt, readTable } from '../../../table/table.js';
import type { Line } from '../../../text/decode.js';
import { Findings } from '../../../text/problems.js';
import { numberIn } from '../../../text/values.js';
import { bareCount } from '../../sheet/number-cells.js';
import { countOf } from '../../sheet/sides.js';
import { findMonster } from '../data/bestiary.js';
import { PARTY_SHEET } from './columns.js';
import { withoutCount } from './counts.js';
import { findPartySheet } from './encounter.js';
import { type BlockText, type EncounterLayout, layoutOf } from './layout.js';
import { classNamed, itemsIn, MONSTERS, type NamedItem, readNamedLine, TEAM_LABEL, VERSUS } from './named.js';

/** By line number. An empty text takes the line out. */
export type NewLines = Map<number, string>;

export interface CountedFoe {
  name: string;
  count: number;
  linesFor(count: number): NewLines;
}

/** As the reader of names takes it. */
export function writeItem(item: NamedItem, copies: number): string {
  const own = item.ownName ? `${item.ownName}: ` : '';
  if (!('monster' in item)) return `${own}${item.className} ${item.level}${copies > 1 ? ` x${copies}` : ''}`;
  const { name, edition } = item.monster;
  const year = findMonster(name)?.edition === edition ? '' : ` (${edition})`;
  // A lone "Druid" could be a hero.
  return `${own}${copies === 1 && classNamed(name) ? `${name} x1` : countOf(name, copies)}${year}`;
}

/** With `kind` the same for two that differ only in their counts. */
function namedFoes({
  number,
  text,
  usualTeam,
}: EncounterLayout['named'][number]): (CountedFoe & { kind: string })[] {
  const versus = VERSUS.exec(text);
  const side = versus ? versus.index + versus[0].length : 0;
  const start = side + (TEAM_LABEL.exec(text.slice(side))?.[0].length ?? 0);
  const opening = text.slice(0, start);
  const written = itemsIn(text.slice(start).replace(/\.$/, ''));
  return written.flatMap((one, at) => {
    const [item, ...others] =
      readNamedLine(versus ? `Monsters: ${one}` : opening + one, usualTeam)?.items ?? [];
    if (item?.team !== MONSTERS || others.length > 0) return [];
    const linesFor = (count: number): NewLines => {
      const items = count > 0 ? written.with(at, writeItem(item, count)) : written.toSpliced(at, 1);
      // A lone name above a table would be its title.
      const whole = count === 1 && items.length === 1 && !versus ? `${items[0]} x1` : items.join(', ');
      return new Map([[number, items.length > 0 ? opening + whole : text.slice(0, versus?.index ?? 0)]]);
    };
    const name = item.ownName ?? ('monster' in item ? item.monster.name : item.className);
    return { name, count: item.copies ?? 1, linesFor, kind: writeItem(item, 1) };
  });
}

/** "Ogre, 2 Ogres" is three of one kind, and the first of them takes any change. */
function byKind(foes: ReturnType<typeof namedFoes>): CountedFoe[] {
  return Array.from(new Set(foes.map(({ kind }) => kind)), (kind) => {
    const [first, ...others] = foes.filter((foe) => foe.kind === kind);
    const more = others.reduce((sum, { count }) => sum + count, 0);
    return { name: first.name, count: first.count + more, linesFor: (count) => first.linesFor(count - more) };
  });
}

function blockFoe({ nameLine, countLine, lines }: BlockText): CountedFoe[] {
  if (!nameLine) return [];
  const { name, copies = Number(/\d+/.exec(countLine?.text ?? '1')?.[0]) } = withoutCount(nameLine.text);
  const heading = Array.from({ length: lines[0].number - nameLine.number }, (_, at) => nameLine.number + at);
  const linesFor = (count: number): NewLines =>
    count > 0
      ? new Map([
          [countLine?.number ?? 0, ''],
          [nameLine.number, `${name} x${count}`],
        ])
      : new Map([...heading, ...lines.map(({ number }) => number)].map((number) => [number, '']));
  return [{ name, count: copies, linesFor }];
}

/** Only a table with a Count column has a place for another count. */
function rowFoes(lines: Line[], foeNames: Set<string>): CountedFoe[] {
  const sheet = findPartySheet(lines);
  if (!sheet) return [];
  const table = readTable(sheet, PARTY_SHEET, new Findings(''));
  const column = table.keys.indexOf('count');
  const quoted = (cell = ''): string => (/[",;\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return table.rows.flatMap((row) => {
    const name = cellAt(table, row, 'name');
    if (column === -1 || !foeNames.has(name) || row.text.includes('\n')) return [];
    const textFor = (count: number): string =>
      table.keys
        .map((_, at) => (at === column ? String(count) : quoted(row.cells.at(at))))
        .join(sheet.header.separator);
    return {
      name,
      count: numberIn(bareCount(cellAt(table, row, 'count') || '1')),
      linesFor: (count) => new Map([[row.number, count > 0 ? textFor(count) : '']]),
    };
  });
}

/** `foeNames` tells which of a table's rows are foes. */
export function countedFoesIn(lines: Line[], foeNames: Set<string>): CountedFoe[] {
  const { named, blocks, rest } = layoutOf(lines);
  return [...rowFoes(rest, foeNames), ...byKind(named.flatMap(namedFoes)), ...blocks.flatMap(blockFoe)];
}
