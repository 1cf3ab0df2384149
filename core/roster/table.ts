import { MAX_LINES_PER_FIELD } from '../limits.js';
import { cleanCell, holdsNoRow, SEPARATORS, splitRow, withoutEmptyEnd } from '../text/cells.js';
import type { Line } from '../text/decode.js';
import { noteSplitInRow } from '../text/thousands.js';
import { plainNumber } from '../text/values.js';
import { quote } from '../text/words.js';
import { fieldOpening } from './field-lines.js';
import { fieldHeaded, fieldResembling } from './field-names.js';
import { type Field, FIELDS, NAME } from './fields.js';
import type { RosterBuilder } from './roster-builder.js';

export interface RosterHeader {
  /** Among the lines. */
  index: number;
  separator: string;
  headings: string[];
  columns: (Field | undefined)[];
}

/** What Discord makes of a tab that is pasted into it. */
const PASTED_TAB = '    ';
export const MAX_TITLE_LINES = 100;
const MAX_HEADER_LENGTH = 4000;

function asHeader(text: string, index: number): RosterHeader | undefined {
  // A lone # heads a column of row numbers, and is no comment.
  const isComment = /^\s*#(?! *[\t,;])/.test(text);
  if (
    text.length > MAX_HEADER_LENGTH ||
    isComment ||
    !/name|pow|ｎａｍｅ|ｐｏｗ/i.test(text) ||
    !/[\t,;]| {4}/.test(text)
  )
    return undefined;
  for (const separator of [...SEPARATORS, PASTED_TAB]) {
    const headings = withoutEmptyEnd(splitRow(text, separator) ?? []).map(cleanCell);
    const columns = headings.map(fieldHeaded);
    const fields = headings.filter((heading) => fieldResembling(heading)).length;
    // "Name:<tab>Pow" is a competitor, and so is "Name: Pow, Def".
    if (columns.some((field) => field?.required) && fields > (fieldOpening(text) ? 2 : 1))
      return { index, separator, headings, columns };
  }
  return undefined;
}

/** The header row, if the file is a table and not `Field: value` lines. */
export function findHeader(lines: Line[]): RosterHeader | undefined {
  for (const [index, { text }] of lines.slice(0, MAX_TITLE_LINES).entries()) {
    const header = asHeader(text, index);
    if (!header) continue;
    return lines.some((line) => line.text !== text && fieldOpening(line.text) === NAME) ? undefined : header;
  }
  return undefined;
}

/** The row that starts at a line, and how many lines it takes: a quoted cell may hold line breaks. */
function rowAt(lines: Line[], index: number, separator: string): { cells: string[]; span: number } {
  let text = lines[index].text;
  let cells = splitRow(text, separator);
  let span = 1;
  for (; !cells && span < 4 * MAX_LINES_PER_FIELD && index + span < lines.length; span++) {
    const next = lines[index + span].text;
    text += `\n${next}`;
    if (!next.includes('"')) continue;
    if (!new RegExp(`^([^"]|"")*"(${separator}|$)`).test(next.slice(0, MAX_HEADER_LENGTH))) break;
    cells = splitRow(text, separator);
  }
  return cells ? { cells, span } : { cells: lines[index].text.split(separator), span: 1 };
}

function checkColumns(
  { headings, columns }: RosterHeader,
  line: number,
  { findings }: RosterBuilder,
): boolean {
  headings.forEach((heading, column) => {
    if (columns[column] || heading === '') return;
    const meant = fieldResembling(heading);
    const skipped = `The column ${quote(heading)} was skipped.`;
    if (meant)
      findings.note(`columns that look like ${meant.key}`, line, `${skipped} Did you mean "${meant.key}"?`);
    else findings.note('columns that are no field', line, skipped);
  });
  const missing = FIELDS.filter((field) => field.required && !columns.includes(field));
  for (const { key } of missing) {
    findings.problem(line, `The header ${quote(headings.join(', '))} has no ${key}. Head a column "${key}".`);
  }
  return missing.length === 0;
}

function readRow(cells: string[], line: Line, { columns }: RosterHeader, builder: RosterBuilder): void {
  const nameColumn = columns.indexOf(NAME);
  builder.add({
    field: NAME,
    line: line.number,
    value: (cells[nameColumn] ?? '').replaceAll('\n', ' ').trim(),
  });
  if (builder.full) return;

  noteSplitInRow(
    cells,
    (column) => column < columns.length && !columns[column],
    line.number,
    builder.findings,
  );
  const overflows = cells.length > columns.length;
  if (overflows) {
    const fix = 'Put quotes around a cell that holds the separator, or add the missing heading.';
    builder.findings.problem(line.number, `${quote(line.text)} has more cells than the header. ${fix}`);
  }
  columns.forEach((field, column) => {
    if (!field || column === nameColumn) return;
    const values = (cells[column] ?? '').split('\n').map((value) => value.trim());
    for (const value of values.filter(Boolean)) {
      if (field !== NAME) builder.add({ field, line: line.number, value: plainNumber(value) }, overflows);
    }
  });
}

/** Reads a spreadsheet's export: a header row of fields, then a competitor a row. */
export function readTable(lines: Line[], header: RosterHeader, builder: RosterBuilder): void {
  const headerLine = lines[header.index];
  if (builder.strict) {
    const fix = 'Turn strict off, or write each field on its own line, like "POW: 12".';
    return builder.findings.problem(
      headerLine.number,
      `This is a table, which strict reading does not take. ${fix}`,
    );
  }
  if (!checkColumns(header, headerLine.number, builder)) return;

  for (const { number, text } of lines.slice(0, header.index).filter((line) => !holdsNoRow(line.text)))
    builder.findings.note('title lines', number, `${quote(text)} was skipped as a title.`);

  const powColumn = header.columns.findIndex((field) => field?.key === 'POW');
  for (let index = header.index + 1; index < lines.length && !builder.full; index++) {
    const line = lines[index];
    if (line.text === headerLine.text) continue;
    if (holdsNoRow(line.text)) {
      // A name such as "#1 Fan" would vanish without a word.
      if (line.text.includes('#') && line.text.split(header.separator, 4).filter(Boolean).length > 2) {
        builder.findings.note(
          'rows that start with #',
          line.number,
          () => `${quote(line.text)} was skipped as a comment.`,
        );
      }
      continue;
    }
    const { cells, span } = rowAt(lines, index, header.separator);
    if (builder.isTotal(cleanCell(cells[header.columns.indexOf(NAME)] ?? ''), Number(cells[powColumn]))) {
      builder.findings.note(
        'rows of totals',
        line.number,
        () => `${quote(line.text)} was skipped as the total of the rows above.`,
      );
    } else {
      readRow(withoutEmptyEnd(cells), line, header, builder);
    }
    index += span - 1;
  }
}
