// The columns that a sheet has under the fifth-edition rules.
import type { FoundTable, TableKind } from '../../../table/header.js';
import { type Column, Headings } from '../../../table/headings.js';
import { cellAt, readTable } from '../../../table/table.js';
import { Findings, type Note } from '../../../text/problems.js';
import { isNumber } from '../../../text/values.js';
import { cleanText } from '../../../text/words.js';
import { SHEET, type SheetKey } from '../../sheet/columns.js';
import { bonusFault } from '../../sheet/rows.js';
import type { ClassName } from '../data/heroes.js';
import {
  AREA_EXAMPLE,
  attacksFault,
  HEAL_EXAMPLE,
  listsAttacks,
  readArea,
  readHeal,
  regenerationFault,
  yesOrNo,
} from './ability-cells.js';
import { classNamed, heroIn } from './named.js';

type AbilityKey = 'attacks' | 'area' | 'heal' | 'regeneration';
export type FifthKey = SheetKey | AbilityKey | 'initiative' | 'save' | 'level' | 'magic';

const hasDice = (cell: string): boolean => /\dd\d|\bd\d/i.test(cell);

/** A readable cell in one of these columns makes the rules 5e. `isAttempt` says that a cell was meant to be one. */
const ABILITY_COLUMNS: (Column<AbilityKey> & {
  example: string;
  isReadable(cell: string): boolean;
  isAttempt(cell: string): boolean;
})[] = [
  {
    key: 'attacks',
    heading: 'Attacks',
    names: ['attacks', 'number|no|num of attacks, attacks per turn|round', 'multiattack'],
    example: '2',
    isReadable: (cell) => !attacksFault(cell),
    isAttempt: isNumber,
  },
  {
    key: 'area',
    heading: 'Area',
    names: ['area, area attack|damage|spell', 'aoe'],
    example: AREA_EXAMPLE,
    isReadable: (cell) => typeof readArea(cell) === 'object',
    isAttempt: hasDice,
  },
  {
    key: 'heal',
    heading: 'Heal',
    names: ['heal|heals|healing'],
    example: HEAL_EXAMPLE,
    isReadable: (cell) => typeof readHeal(cell) === 'object',
    isAttempt: hasDice,
  },
  {
    key: 'regeneration',
    heading: 'Regen',
    names: ['regen|regeneration'],
    example: '10',
    isReadable: (cell) => !regenerationFault(cell),
    isAttempt: (cell) => /\d/.test(cell),
  },
];

/** A header with a class and a level needs no other numbers. */
export const PARTY_SHEET: TableKind<FifthKey> = {
  limit: SHEET.limit,
  mentions: new RegExp(`${SHEET.mentions.source}|class`, 'i'),
  isHeader: (row) =>
    SHEET.isHeader({ ...row, keys: SHEET.headings.keysIn(row.headings) }) ||
    (row.keys.has('className') && row.keys.has('level') && !row.headings.some(isNumber)),
  headings: new Headings<FifthKey>([
    ...SHEET.headings.columns,
    {
      key: 'initiative',
      heading: 'Init',
      names: ['init|initiative bonus|mod|modifier', 'init|initiative'],
      resembles: /init/,
    },
    {
      key: 'save',
      heading: 'Save',
      names: ['save|saves, save bonus, saving throw|throws', 'dex|dexterity save'],
      resembles: /^sav(?!edc)/,
      isUsed: (cells) => cells.some((cell) => !bonusFault(cell, '')),
    },
    { key: 'level', heading: 'Level', names: ['level|lvl|lv, character|class level'] },
    {
      key: 'magic',
      heading: 'Magic',
      names: ['magic, magic|magical weapon|weapons'],
      isUsed: (cells) => cells.some((cell) => yesOrNo(cell) !== undefined),
    },
    ...ABILITY_COLUMNS.map((column) => ({
      ...column,
      isUsed: (cells: string[]) => cells.some((cell) => column.isReadable(cell) || column.isAttempt(cell)),
    })),
  ]),
};

/** The standard hero that a row's Class and Level make it. The level may stand in the Class cell. */
export function heroOfRow(
  className: string,
  level: string,
): { className: ClassName; level: number } | undefined {
  if (level === '') return heroIn(className.slice(0, 100));
  // A subclass may stand beside the class, as in "Cleric (Life)". Two classes make no standard hero.
  const known = className
    .slice(0, 100)
    .split(/[^\p{L}]+/u)
    .flatMap((word) => classNamed(word) ?? []);
  const number = /^(?:level |lvl )?(\d{1,7})(?:st|nd|rd|th|[.,]00?)?$/i.exec(level)?.[1];
  return known.length === 1 && number ? { className: known[0], level: Number(number) } : undefined;
}

/** Whether a sheet has a cell that only the fifth-edition rules can read, and a note for each of their columns that has none. */
export function abilitiesIn(sheet: FoundTable, file: string): { hasAny: boolean; notes: Note[] } {
  const table = readTable(sheet, PARTY_SHEET, new Findings(file));
  const cellsIn = (key: FifthKey): string[] =>
    table.rows.map((row) => cellAt(table, row, key)).filter((cell) => cell !== '');
  const notes = ABILITY_COLUMNS.filter(({ key }) => table.keys.includes(key)).map(({ heading, example }) => ({
    file: cleanText(file),
    line: sheet.header.line.number,
    message: `No cell under ${heading} could be read, so the simple rules apply. For fifth-edition rules, write one like "${example}".`,
  }));
  const hasAny =
    cellsIn('damage').some(listsAttacks) ||
    table.rows.some((row) => heroOfRow(cellAt(table, row, 'className'), cellAt(table, row, 'level'))) ||
    ABILITY_COLUMNS.some((column) => cellsIn(column.key).some((cell) => column.isReadable(cell)));
  return { hasAny, notes };
}
