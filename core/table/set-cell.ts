import { plainRow } from '../text/dressing.js';
import { cleanCell } from './cells.js';
import type { Header } from './header.js';
import { cellsIn } from './table.js';

/** The row with the text in place of each number, then after its end, and then in each gap. */
function* possibleEdits(row: string, text: string, { separator, headings, line }: Header): Generator<string> {
  const put = (at: number, length: number, added: string): string =>
    row.slice(0, at) + added + row.slice(at + length);
  for (const { 0: number, index } of row.matchAll(/\p{Nd}(?:[\p{Nd}.,' \u00a0\u202f]*\p{Nd})?/gu))
    yield put(index, number.length, text);
  for (const { 0: digits, index } of row.matchAll(/\p{Nd}+/gu)) yield put(index, digits.length, text);
  if (row.trimEnd().endsWith('|')) yield `${row.trimEnd()} ${text} |`;
  const gap = separator === ',' && line.text.includes(', ') ? ', ' : separator;
  for (let added = 1; added <= headings.length; added++) yield row + gap.repeat(added) + text;
  for (const { 0: mark, index } of row.matchAll(/\| ?|[\t,;"]| {4}|^/g))
    yield put(index + mark.length, 0, text);
}

/**
 * A row as it was written, with one cell changed or added. A row may have quotes, emphasis or a chat's marks, so each possible edit is
 * tried until one reads back rightly. Undefined if none does.
 */
export function withCell(row: string, column: number, text: string, header: Header): string | undefined {
  const wider = {
    ...header,
    headings: column < header.headings.length ? header.headings : [...header.headings, text],
  };
  const cellsOf = (line: string): string[] => {
    const cells = cellsIn(plainRow(line.trimEnd().replaceAll('\r', '')), wider);
    return Array.from({ length: Math.max(cells.length, wider.headings.length) }, (_, at) =>
      cleanCell(cells[at] ?? ''),
    );
  };
  const wanted = cellsOf(row).with(column, text).join('\n');
  for (const edited of possibleEdits(row, text, wider))
    if (cellsOf(edited).join('\n') === wanted) return edited;
  return undefined;
}
