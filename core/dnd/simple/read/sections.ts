import { holdsNoRow } from '../../../table/cells.js';
import {
  findTable,
  type FoundTable,
  type Header,
  headerAt,
  headerOn,
  MAX_TITLE_LINES,
  type TableKind,
} from '../../../table/header.js';
import { cellAt, checkWidth, readTable } from '../../../table/table.js';
import type { Line } from '../../../text/decode.js';
import type { Findings } from '../../../text/problems.js';
import { wholeNumber } from '../../../text/values.js';
import { count, withCommas } from '../../../text/words.js';
import type { Row } from './cells.js';
import { isHeaderOf, type Layout } from './layouts.js';

/** Far more than any list has. Past it, a line is taken as it looks, which bounds the work. */
const MAX_HEADERS = 1000;

/** The number on a count line, which a spreadsheet may have quoted, padded or given decimals. */
export function countOn({ text }: Line): number | undefined {
  const digits = /^[\s,;"]*([-+]?[\d\uff10-\uff19]+)(\.00?|,00?)?[\s,;"]*$/.exec(text)?.[1];
  return digits === undefined ? undefined : wholeNumber(digits);
}

/** The lines that hold rows. Under a header of one of these kinds, a row with a line break in a cell becomes one line. */
export function contentOf(lines: Line[], kinds: TableKind<string>[]): Line[] {
  const table = kinds.reduce<FoundTable | undefined>(
    (found, kind) => found ?? findTable(lines, kind),
    undefined,
  );
  const rows = table ? [...table.above, table.header.line, ...table.below] : lines;
  let comments = 0;
  const isHeader = (index: number): boolean => {
    if (!rows[index].text.includes('#')) return false;
    comments++;
    return comments <= MAX_HEADERS && kinds.some((kind) => headerAt(rows, index, kind));
  };
  return rows.filter(
    (line, index) => line === table?.header.line || !holdsNoRow(line.text) || isHeader(index),
  );
}

/** Where the first count or header row is, if it is near enough to the top for what is above to be a title. */
export function firstOpening(lines: Line[], layout: Layout): number {
  return lines
    .slice(0, MAX_TITLE_LINES)
    .findIndex((line) => countOn(line) !== undefined || isHeaderOf(line, layout));
}

/** A comment with a row's separators and a number in it may be a row whose name starts with #. */
export function commentedRows(lines: Line[]): Line[] {
  return lines.filter(({ text }) => /^\s*"?#[^\s#]/.test(text) && /\d/.test(text));
}

interface SectionOptions {
  layout: Layout;
  strict: boolean;
  /** Where to report a problem if the section has no lines at all. */
  fallbackLine: number | null;
  /** What else could explain a wrong count. */
  hint?: string;
}

/** Whether a list is within its limit. Its count line, if it has one, must agree with its rows. */
export function checkCount(
  countLine: Line | undefined,
  rows: Line[],
  options: SectionOptions,
  findings: Findings,
): boolean {
  const {
    noun,
    table: { limit },
  } = options.layout;
  if (rows.length > limit) {
    findings.problem(rows[limit].number, `The file is over the limit of ${count(limit, noun)}. Remove some.`);
    return false;
  }
  const declared = countLine && countOn(countLine);
  if (countLine && declared !== undefined && declared !== rows.length) {
    const over = declared > limit ? ` The limit is ${withCommas(limit)}.` : '';
    const found = `The count is ${declared}, but ${rows.length} ${rows.length === 1 ? `${noun} follows` : `${noun}s follow`}.`;
    findings.problem(
      countLine.number,
      `${found} Write ${rows.length} here, or fix the rows.${over}${options.hint ?? ''}`,
    );
  }
  if (!countLine && options.strict)
    findings.problem(
      options.fallbackLine,
      `Strict reading needs the count of ${noun}s. Add a line with ${rows.length} above them.`,
    );
  return true;
}

function rowsUnder(
  header: Header,
  below: Line[],
  { layout, strict }: SectionOptions,
  findings: Findings,
): Row[] {
  const table = readTable({ header, below }, layout.table, findings);
  const keys = layout.table.headings.columns.map(({ key }) => key);
  const hasOwnOrder = table.keys
    .filter((_, at) => header.headings[at] !== '')
    .some((key, at) => key !== keys[at]);
  return table.rows.flatMap((row) => {
    if (hasOwnOrder && !checkWidth(row, header, findings)) return [];
    const isSplit = row.cells.length <= header.headings.length && (!strict || row.text.includes('\t'));
    return { ...row, hasOwnOrder, cells: isSplit ? keys.map((key) => cellAt(table, row, key)) : undefined };
  });
}

/** The rows under a count line and a header, each optional. Undefined, with a problem, past the limit. */
export function readSection(lines: Line[], options: SectionOptions, findings: Findings): Row[] | undefined {
  const { layout } = options;
  const parts: { header?: Header; below: Line[] }[] = [{ below: [] }];
  let countLine: Line | undefined;
  let rowCount = 0;
  for (const line of lines) {
    if (parts.length <= MAX_HEADERS && isHeaderOf(line, layout))
      parts.push({ header: headerOn(line, layout.table), below: [] });
    else if (!countLine && rowCount === 0 && countOn(line) !== undefined) countLine = line;
    else if (rowCount > 2 * layout.table.limit) break;
    else {
      rowCount++;
      parts[parts.length - 1].below.push(line);
    }
  }
  const rows = parts.flatMap(({ header, below }): Row[] =>
    header ? rowsUnder(header, below, options, findings) : below,
  );
  const fallbackLine = lines.at(0)?.number ?? options.fallbackLine;
  return checkCount(countLine, rows, { ...options, fallbackLine }, findings) ? rows : undefined;
}
