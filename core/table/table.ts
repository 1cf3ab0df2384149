import type { Line } from '../text/decode.js';
import { Findings } from '../text/problems.js';
import { quote } from '../text/words.js';
import { cleanCell, holdsNoRow, PASTED_TAB, splitRow, WIDE_GAP, withoutEmptyEnd } from './cells.js';
import { chooseColumns } from './columns.js';
import { type FoundTable, type Header, MAX_TITLE_LINES, TABLE_SEPARATORS, type TableKind } from './header.js';
import type { Column } from './headings.js';
import { noteSplitsInRows } from './thousands.js';
import { isCalledTotal, sumsUp } from './totals.js';

// The one reader of a table's rows, for every game.

export interface TableRow extends Line {
  /** As the file has them, up to the last that is not empty. A cell may hold line breaks. */
  cells: string[];
}

export interface TextTable<Key extends string> {
  header: Header;
  /** What each cell of a row is. Undefined for a column that is skipped. */
  keys: (Key | undefined)[];
  rows: TableRow[];
}

const MAX_SUMMED_COLUMNS = 12;

/** A row may have been typed with another separator than its header. */
export function cellsIn(text: string, { separator, headings }: Header): string[] {
  const by = (one: string): string[] => withoutEmptyEnd(splitRow(text, one) ?? text.split(one));
  const cells = by(separator);
  if (cells.length > 1 && (cells.length <= headings.length || separator !== PASTED_TAB)) return cells;
  const others = cells.length > 1 ? [WIDE_GAP] : TABLE_SEPARATORS;
  const fitting = others.map(by).filter(({ length }) => length > 1 && length <= headings.length);
  return (
    fitting.find(({ length }) => length === headings.length) ??
    (cells.length > 1 ? cells : (fitting[0] ?? cells))
  );
}

export function noteTitles(lines: Line[], findings: Findings): void {
  for (const { number, text } of lines.filter((line) => !holdsNoRow(line.text)))
    findings.note('title lines', number, () => `${quote(text)} was skipped as a title.`);
}

/** Reads the lines under a header, leaving out comments, repeated headers and totals. */
export function readTable<Key extends string>(
  { header, below }: Pick<FoundTable, 'header' | 'below'>,
  kind: TableKind<Key>,
  findings: Findings,
): TextTable<Key> {
  const rows: TableRow[] = [];
  const summed = [...header.headings.keys()]
    .filter((at) => {
      const keys = kind.headings.keysIn([header.headings[at]]);
      return kind.totalColumn ? keys.has(kind.totalColumn) : keys.size > 0;
    })
    .slice(0, MAX_SUMMED_COLUMNS);
  // A kind's first column is its name.
  const nameAt = header.headings.findIndex((heading) =>
    kind.headings.keysIn([heading]).has(kind.headings.columns[0].key),
  );
  let sinceTotal = 0;
  let totals = 0;
  for (const { number, text } of below) {
    if (rows.length > kind.limit) break;
    if (text === header.line.text) continue;
    if (holdsNoRow(text)) {
      // A name such as "#1 Fan" would vanish without a word.
      if (/^\s*"?#[^\s#]/.test(text) && text.split(header.separator, 4).filter(Boolean).length > 2)
        findings.note(
          'rows that start with #',
          number,
          () => `${quote(text)} was skipped as a comment: a name cannot start with #.`,
        );
      continue;
    }
    const cells = cellsIn(text, header);
    if (cells.length <= header.headings.length && isCalledTotal(cells, nameAt) && totals < MAX_TITLE_LINES) {
      totals++;
      const above = rows.map((row) => row.cells);
      const isSparse = cells.filter((cell) => /\d/.test(cell)).length < 2;
      // With one row above, a twin of that row would pass for its total.
      const canAddUp = rows.length > 1 || !kind.totalColumn;
      if (
        header.headings.length > 2 &&
        rows.length > 0 &&
        (isSparse ||
          (canAddUp && (sumsUp(cells, above, summed) || sumsUp(cells, above.slice(sinceTotal), summed))))
      ) {
        findings.note(
          'rows of totals',
          number,
          () => `${quote(text)} was skipped as a total or an average of the rows above.`,
        );
        sinceTotal = rows.length;
        continue;
      }
      if (rows.length > 0)
        findings.note(
          'rows named like totals',
          number,
          () =>
            `${quote(text)} takes part, since its numbers are not the sums of those above. If it is a row of totals, remove it.`,
        );
    }
    if (
      text
        .split('\n', 3)
        .slice(1)
        .some((later) => /\d/.test(later) && later.split(header.separator).length >= header.headings.length)
    )
      findings.note(
        'quotes that may hide rows',
        number,
        'A quote opens a cell here, and takes in the next line, which looks like a row of its own. If it is one, remove the quotes.',
      );
    rows.push({ number, text, cells });
  }

  const filledIn = (at: number): string[] =>
    rows.map(({ cells }) => cleanCell(cells[at] ?? '')).filter(Boolean);
  const table = { header, keys: chooseColumns(header, kind.headings, filledIn, findings), rows };
  if (header.separator === ',') noteSplitsInRows(rows, header.headings, findings);
  return table;
}

/** A row's cell in a column, or nothing if the table lacks the column. */
export function cellAt<Key extends string>({ keys }: TextTable<Key>, { cells }: TableRow, key: Key): string {
  return cleanCell(cells[keys.indexOf(key)] ?? '');
}

/** Whether a row has no more cells than the header. If it has, that is a problem. */
export function checkWidth(row: TableRow, { headings }: Header, findings: Findings): boolean {
  if (row.cells.length <= headings.length) return true;
  const fix = 'Put quotes around a cell that holds the separator, or add the missing heading.';
  findings.problem(row.number, () => `${quote(row.text)} has more cells than the header. ${fix}`);
  return false;
}

/** Whether nothing is missing. Each missing column is a problem. */
export function checkMissing(missing: Column[], { line }: Header, findings: Findings): boolean {
  for (const { heading } of missing)
    findings.problem(
      line.number,
      `The header ${quote(line.text)} has no ${heading}. Head a column "${heading}".`,
    );
  return missing.length === 0;
}
