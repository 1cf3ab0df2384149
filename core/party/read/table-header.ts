// The header row of an encounter: a table of characters that has a column beyond the five of the plain format, or lacks one.
import { SEPARATORS, splitRow, withoutEmptyEnd } from '../../text/cells.js';
import { headingKey } from './header.js';
import { CHARACTER } from './layouts.js';
import { isNumber } from './numbers.js';

const [NAME_COLUMN, CLASS_COLUMN, HP_COLUMN, AC_COLUMN, MOVE_COLUMN] = CHARACTER.columns;

/** What a header may call each column, in lower case and with only its letters. */
const HEADINGS = {
  name: NAME_COLUMN.heading,
  className: CLASS_COLUMN.heading,
  hp: HP_COLUMN.heading,
  armorClass: AC_COLUMN.heading,
  move: MOVE_COLUMN.heading,
  damage: /^(damage|dmg)(dice)?/,
  bonus: /^((attack|tohit|hit)?bonus|tohit)/,
  team: /^team/,
  count: /^count/,
};
export type TableColumn = keyof typeof HEADINGS;

export const ENCOUNTER_COLUMNS: TableColumn[] = ['damage', 'bonus', 'team', 'count'];
const MAX_HEADER_LENGTH = 4000;

export interface TableHeader {
  split: (text: string) => string[];
  /** What each cell of a row is. Undefined for a column that is skipped. */
  columns: (TableColumn | undefined)[];
  headings: string[];
}

/** Discord pastes a tab as four spaces, so two in a row are an empty cell. People line columns up with any number. */
const SPLITTERS = [
  ...SEPARATORS.map((separator) => (text: string) => splitRow(text, separator) ?? text.split(separator)),
  (text: string) => splitRow(text.replaceAll('    ', '\t'), '\t') ?? [],
  (text: string) => text.trim().split(/\s{2,}/),
];

export function asTableHeader(text: string): TableHeader | undefined {
  const plain = text.length > MAX_HEADER_LENGTH ? '' : text.normalize('NFKC');
  if (!/hp|hit|health/i.test(plain)) return undefined;
  for (const split of SPLITTERS) {
    const headings = withoutEmptyEnd(split(text));
    const keys = headings.map(headingKey);
    const found = keys.map((key) =>
      (Object.keys(HEADINGS) as TableColumn[]).find((column) => HEADINGS[column].exec(key)?.[0] === key),
    );
    // Of two columns with one heading, the first counts.
    const columns = found.map((column, at) => (found.indexOf(column) === at ? column : undefined));
    const has = (column: TableColumn): boolean => columns.includes(column);
    const isTable =
      // A header that lacks only its Name is still one, so that the refusal can say so.
      (has('name') || (has('armorClass') && ENCOUNTER_COLUMNS.some(has))) &&
      has('hp') &&
      (has('armorClass') || has('damage')) &&
      !headings.some((heading) => isNumber(heading.trim()));
    if (isTable)
      return ENCOUNTER_COLUMNS.some(has) || !has('className') ? { split, columns, headings } : undefined;
  }
  return undefined;
}
