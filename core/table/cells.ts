// The browser build needs no Buffer, so core stays free of Node.
import { parse } from 'csv-parse/browser/esm/sync';
import { cleanText } from '../text/words.js';

export const SEPARATORS = ['\t', ',', ';'] as const;
/** What Discord makes of a tab that is pasted into it. Two in a row are an empty cell. */
export const PASTED_TAB = '    ';
/** Stands for any run of two spaces or more, with which people line columns up. */
export const WIDE_GAP = '  ';

/** Far more than a row within the limits can take. The CSV parser is too slow to be handed megabytes a cell. */
const MAX_QUOTED_ROW_LENGTH = 20_000;

/** Whole cells, and then a quote that is never closed. The parser finds that too, but takes ten times as long to build its error. */
const OPEN_QUOTES = new Map<string, RegExp>(
  SEPARATORS.map((one) => [one, new RegExp(`^(?:(?:"(?:[^"]|"")*"|[^"${one}]*)${one})*"(?:[^"]|"")*$`)]),
);

/** The cells of one row of a spreadsheet export, untrimmed. Undefined if a quote is left open. */
export function splitRow(text: string, separator: string): string[] | undefined {
  if (separator === WIDE_GAP) return text.trim().split(/\s{2,}/);
  if (!text.includes('"') || text.length > MAX_QUOTED_ROW_LENGTH) return text.split(separator);
  if (OPEN_QUOTES.get(separator)?.test(text)) return undefined;
  const [cells]: (string[] | undefined)[] = parse(text, {
    delimiter: separator,
    record_delimiter: '\0',
    relax_quotes: true,
    ltrim: separator.trim() !== '',
    skip_records_with_error: true,
  });
  return cells;
}

export function cleanCell(cell: string): string {
  return cleanText(cell.replaceAll('\n', ' ')).trim();
}

export function withoutEmptyEnd(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex((cell) => cell.trim() !== '') + 1);
}

/** A comment, a spreadsheet's empty row, the `sep=;` line that Excel understands, or a fence copied from a chat. */
export function holdsNoRow(text: string): boolean {
  return (
    /^\s*(#|"#[^"]*"[\s,;]*$)/.test(text) || !/[^\s,;"]/.test(text) || /^("?sep=.?"?|```\w*)$/i.test(text)
  );
}
