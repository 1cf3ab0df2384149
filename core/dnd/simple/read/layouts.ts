import { MAX_ATTACKS, MAX_CHARACTERS, MAX_MOVES } from '../../../limits.js';
import { sheetColumn } from '../../sheet/columns.js';
import { headerOn, type TableKind } from '../../../table/header.js';
import { type Column, headingLetters, Headings, waysToWrite } from '../../../table/headings.js';
import type { Line } from '../../../text/decode.js';
import { isNumber, type NumberRule } from '../../../text/values.js';

export interface Cell extends NumberRule {
  kind: 'text' | 'optional text' | 'number' | 'damage';
  column: Column;
  /** A plural label needs the word "cell" after it in a sentence. */
  isPlural?: boolean;
}

/** One kind of row, in a list that may or may not have a header. */
export interface Layout {
  noun: string;
  columns: Cell[];
  example: string;
  table: TableKind<string>;
}

function column(heading: string, ...names: string[]): Column {
  return { key: heading, heading, names };
}

function layout(
  noun: string,
  limit: number,
  example: string,
  columns: Cell[],
  optional: Column[] = [],
): Layout {
  const needed = columns.map((cell) => cell.column);
  const table: TableKind<string> = {
    headings: new Headings([...needed, ...optional]),
    mentions: /da?ma?g|class|roll|dice/i,
    limit,
    // A character may be called Name, but no heading is a number.
    isHeader: ({ keys, headings }) => needed.every(({ key }) => keys.has(key)) && !headings.some(isNumber),
  };
  return { noun, columns, example, table };
}

export const MOVE = layout('move', MAX_MOVES, 'Poison Dart, 4', [
  {
    label: 'name',
    kind: 'text',
    column: column('Move', 'move|moves, move name', 'name', 'spell|spells|attack|attacks, spell|attack name'),
  },
  { label: 'damage', kind: 'damage', least: 0, column: { ...sheetColumn('damage'), ambiguous: undefined } },
]);

export const CHARACTER = layout('character', MAX_CHARACTERS, 'Wren, Druid, 15, 10, Poison Dart', [
  { label: 'name', kind: 'text', column: sheetColumn('name') },
  { label: 'class', kind: 'optional text', column: sheetColumn('className') },
  { label: 'hit points', isPlural: true, kind: 'number', least: 0, column: sheetColumn('hp') },
  { label: 'armor class', kind: 'number', least: 0, column: sheetColumn('armorClass') },
  { label: 'signature move', kind: 'text', column: sheetColumn('move') },
]);

const DAMAGE_DONE = column('Damage', 'damage|dmg, damage|dmg roll|rolled|dealt');

export const ATTACK = layout(
  'attack',
  MAX_ATTACKS,
  'Wren, Poison Dart, Brom, 14',
  [
    {
      label: 'attacker',
      kind: 'text',
      column: column('Attacker', 'attacker, attacker name', 'character', 'name'),
    },
    { label: 'move', kind: 'text', column: column('Move', 'move, move name|used', 'spell', 'action') },
    { label: 'target', kind: 'text', column: column('Target', 'target, target name', 'defender', 'victim') },
    {
      label: 'roll',
      kind: 'number',
      column: { ...column('Roll', 'roll, attack roll', 'dice|die|d roll', 'dice'), notInBrackets: /da?ma?g/ },
    },
  ],
  [DAMAGE_DONE],
);

/** An attack that lands with dice for damage has a fifth cell. */
export const ATTACK_WITH_DAMAGE: Layout = {
  ...ATTACK,
  example: `${ATTACK.example}, 6`,
  columns: [...ATTACK.columns, { label: 'damage', kind: 'number', column: DAMAGE_DONE }],
};

/** With only single spaces between them, the headings must be in the usual order. */
function isHeaderInWords(text: string, { columns, table }: Layout): boolean {
  if (text.length > 100 || /\d/.test(text) || !table.mentions.test(text)) return false;
  const startsAt = (letters: string, at: number): boolean =>
    at === columns.length
      ? letters === ''
      : columns[at].column.names
          .flatMap(waysToWrite)
          .some((name) => letters.startsWith(name) && startsAt(letters.slice(name.length), at + 1));
  return startsAt(headingLetters(text.replace(/\([^()]*\)/g, '')), 0);
}

export function isHeaderOf(line: Line, list: Layout): boolean {
  return headerOn(line, list.table) !== undefined || isHeaderInWords(line.text, list);
}
