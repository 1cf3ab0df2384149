import { MAX_TEXT_LENGTH } from '../../../limits.js';
import { isDiceSum, readDamage } from '../../sheet/damage-cell.js';
import { cleanCell, SEPARATORS, splitRow, WIDE_GAP, withoutEmptyEnd } from '../../../table/cells.js';
import { noteSplitNumber } from '../../../table/thousands.js';
import type { Line } from '../../../text/decode.js';
import type { Findings } from '../../../text/problems.js';
import { isNumber, lengthFault, numberFault, plainNumber } from '../../../text/values.js';
import { cleanText, isBlank, listInWords, quote, visiblePart } from '../../../text/words.js';
import type { Layout } from './layouts.js';

export interface Row extends Line {
  /** Under a header: its cells in the layout's order, if it splits as the header does. */
  cells?: string[];
  /** Its header has the columns in an order of its own, so it cannot be split in any other way. */
  hasOwnOrder?: boolean;
}

/** A row's cells in the layout's order, or why it has none. */
export type Split = string[] | { fault: string };

/** Splits a row that has no separator, by what is known. Undefined if no split is even close. */
export type WordSplitter = (words: string[]) => Split | undefined;

export interface RowOptions {
  layout: Layout;
  strict: boolean;
  splitWords: WordSplitter;
}

/** Three names and a class of one-letter words, with room to spare. */
const MAX_WORDS = 2 * MAX_TEXT_LENGTH;
/** Spreadsheets pad rows with empty cells, but not with this many. */
const MAX_CELLS = 20_000;

export function wordsOf(text: string): string[] {
  return cleanText(text)
    .trim()
    .split(/\s+/, MAX_WORDS + 1)
    .filter((word, _, { length }) => length === 1 || length > MAX_WORDS || visiblePart(word) !== '');
}

function arrange(raw: string[] | undefined, { columns }: Layout): string[] | undefined {
  if (!raw || raw.length > MAX_CELLS) return undefined;
  const cells = withoutEmptyEnd(raw).map(cleanCell);
  // A table may start in the second column, and people line columns up with extra tabs.
  const indented = cells.slice(cells.findIndex(Boolean));
  return [cells, indented, cells.filter(Boolean)].find(({ length }) => length === columns.length);
}

function hasItsNumbers(cells: string[], { columns }: Layout): boolean {
  return columns.every(
    ({ kind }, at) =>
      kind.endsWith('text') || isNumber(cells[at]) || (kind === 'damage' && isDiceSum(cells[at])),
  );
}

/** By the first separator that gives the right cells. Else by one that gives as many, for the sake of its error. */
export function splitBySeparator(
  row: Row,
  layout: Layout,
  strict: boolean,
): { cells: string[]; right: boolean } | undefined {
  const headed = row.cells?.slice(0, layout.columns.length);
  if (headed && (row.hasOwnOrder || hasItsNumbers(headed, layout))) return { cells: headed, right: true };
  if (row.hasOwnOrder) return undefined;
  let closest: string[] | undefined;
  for (const separator of strict ? ['\t'] : [...SEPARATORS, WIDE_GAP]) {
    if (!row.text.replaceAll('\u00a0', ' ').includes(separator)) continue;
    // A quote that is part of a name can pass for a spreadsheet's, and swallow a separator.
    const cells =
      arrange(splitRow(row.text, separator), layout) ?? arrange(row.text.split(separator), layout);
    if (!cells) continue;
    // Tabs are never part of a name, so no other reading of the row can be better.
    if (separator === '\t' || hasItsNumbers(cells, layout)) return { cells, right: true };
    closest ??= cells;
  }
  return closest && { cells: closest, right: false };
}

function split(row: Row, options: RowOptions): Split {
  const { layout, strict, splitWords } = options;
  const bySeparator = splitBySeparator(row, layout, strict);
  if (bySeparator?.right) return bySeparator.cells;

  const words = strict ? [] : wordsOf(row.text);
  if (words.length > MAX_WORDS)
    return { fault: `is too long: a name is over the limit of ${MAX_TEXT_LENGTH} characters. Shorten it` };
  const byWords = words.length >= layout.columns.length ? splitWords(words) : undefined;
  const labels = listInWords(layout.columns.map(({ label }) => label));
  const fix = strict
    ? 'with a tab between them, as strict reading needs'
    : `like "${layout.example}", or start a comment with #`;
  // If neither split is right, the one by a separator has the names as they were meant.
  if (Array.isArray(byWords) && (!bySeparator || cellFaults(byWords, options).length === 0)) return byWords;
  return bySeparator?.cells ?? byWords ?? { fault: `is no ${layout.noun}. Write its ${labels}, ${fix}` };
}

function cellFaults(cells: string[], { layout: { columns }, strict }: RowOptions): string[] {
  return columns.flatMap((column, index) => {
    const label = `the ${column.label}${column.isPlural ? ' cell' : ''}`;
    const cell = cells[index];
    if (column.kind === 'damage' && !strict)
      return [readDamage(cell)].filter((read) => typeof read === 'string');
    if (column.kind === 'number' || column.kind === 'damage')
      return numberFault(plainNumber(cell), { ...column, label }) ?? [];
    return column.kind === 'text' && isBlank(cell)
      ? `${label} is missing. Add one`
      : (lengthFault(cell, label) ?? []);
  });
}

/** Half of a split number ends up at the end of the text before it. */
function noteSplitNumbers(
  { text, number }: Row,
  cells: string[],
  { columns }: Layout,
  findings: Findings,
): void {
  const firstStat = columns.findIndex(({ kind }) => kind === 'number' || kind === 'damage');
  const wordBefore = cells[firstStat - 1].split(' ').slice(-1);
  if (!text.includes('\t') && isNumber(wordBefore[0]))
    noteSplitNumber([...wordBefore, ...cells.slice(firstStat)], number, findings);
}

/** A row's cells, with a problem for each that is wrong. Undefined, with a problem, if it cannot be split. */
export function readCells(row: Row, options: RowOptions, findings: Findings): string[] | undefined {
  const cells = split(row, options);
  if (!Array.isArray(cells)) return findings.problem(row.number, () => `${quote(row.text)} ${cells.fault}.`);
  noteSplitNumbers(row, cells, options.layout, findings);
  for (const fault of cellFaults(cells, options))
    findings.problem(row.number, () => `In ${quote(row.text)}, ${fault}.`);
  return cells;
}
