import type { Line } from '../text/decode.js';
import {
  cleanCell,
  holdsNoRow,
  PASTED_TAB,
  SEPARATORS,
  splitRow,
  WIDE_GAP,
  withoutEmptyEnd,
} from './cells.js';
import { Headings } from './headings.js';

// Finds a table's header row among a file's lines.

/** What a game tells the reader about one kind of table. */
export interface TableKind<Key extends string> {
  headings: Headings<Key>;
  /** A quick test that every header row passes, so that most lines need not be split. */
  mentions: RegExp;
  isHeader(row: { keys: Set<Key>; headings: string[]; text: string }): boolean;
  /** The most rows that a game can use. Reading stops one row later. */
  limit: number;
  /** If given, only the sum of this column shows that a row is one of totals. */
  totalColumn?: Key;
}

export interface Header {
  line: Line;
  separator: string;
  headings: string[];
}

export const TABLE_SEPARATORS = [...SEPARATORS, PASTED_TAB, WIDE_GAP];
export const MAX_TITLE_LINES = 100;
const MAX_HEADER_LENGTH = 4000;
const MAX_LINES_IN_A_ROW = 64;

/** The header that a line is, by the separator that gives the most known headings. */
export function headerOn<Key extends string>(line: Line, kind: TableKind<Key>): Header | undefined {
  const { text } = line;
  if (text.length > MAX_HEADER_LENGTH || !kind.mentions.test(text.normalize('NFKC'))) return undefined;
  let best: { header: Header; known: number } | undefined;
  for (const separator of TABLE_SEPARATORS) {
    const headings = withoutEmptyEnd(splitRow(text, separator) ?? text.split(separator)).map(cleanCell);
    if (headings.length < 2) continue;
    const keys = kind.headings.keysIn(headings);
    if (keys.size > (best?.known ?? 0) && kind.isHeader({ keys, headings, text }))
      best = { header: { line, separator, headings }, known: keys.size };
  }
  return best?.header;
}

/** Like `headerOn`, but a comment is no header. A lone # is no comment if it heads a column of the rows below. */
export function headerAt<Key extends string>(
  lines: Line[],
  index: number,
  kind: TableKind<Key>,
): Header | undefined {
  const { text } = lines[index];
  if (/^\s*#(?! *[\t,;]| {2})/.test(text)) return undefined;
  const header = headerOn(lines[index], kind);
  if (header?.headings[0] !== '#') return header;
  const next = lines.slice(index + 1, index + 10).find((line) => !holdsNoRow(line.text));
  const below = next?.text.slice(0, MAX_HEADER_LENGTH) ?? '';
  const cells = splitRow(below, header.separator) ?? [];
  return /^\s*\d*\.?$/.test(cells[0] ?? '') || cells.length >= header.headings.length ? header : undefined;
}

/** How many lines the row at `index` takes. A quoted cell may hold line breaks. */
function linesInRow(lines: Line[], index: number, separator: string): number {
  let { text } = lines[index];
  if (!text.includes('"') || splitRow(text, separator)) return 1;
  const closesCell = new RegExp(`^([^"]|"")*"(${separator}|$)`);
  for (let span = 1; span < MAX_LINES_IN_A_ROW && index + span < lines.length; span++) {
    const next = lines[index + span].text;
    text += `\n${next}`;
    if (!next.replaceAll('""', '').includes('"')) continue;
    if (!closesCell.test(next.slice(0, MAX_HEADER_LENGTH))) break;
    if (splitRow(text, separator)) return span + 1;
  }
  return 1;
}

function joined(lines: Line[], index: number, span: number): Line {
  const text = lines.slice(index, index + span).map((line) => line.text);
  return span === 1 ? lines[index] : { number: lines[index].number, text: text.join('\n') };
}

export interface FoundTable {
  above: Line[];
  header: Header;
  /** A row that took several lines is one line here. */
  below: Line[];
}

/** The first table of a kind whose header is among the first `within` lines. */
export function findTable<Key extends string>(
  lines: Line[],
  kind: TableKind<Key>,
  within = MAX_TITLE_LINES,
): FoundTable | undefined {
  for (let index = 0; index < Math.min(within, lines.length); index++) {
    // A long heading may have been given a line break, to keep its column narrow.
    const mayWrap = index < MAX_TITLE_LINES && lines[index].text.length < MAX_HEADER_LENGTH;
    const spans = mayWrap ? SEPARATORS.map((separator) => linesInRow(lines, index, separator)) : [];
    for (const span of new Set([Math.max(1, ...spans), 1])) {
      const header = headerAt(
        [joined(lines, index, span), ...lines.slice(index + span, index + span + 10)],
        0,
        kind,
      );
      if (header)
        return {
          above: lines.slice(0, index),
          header,
          below: rowLines(lines, index + span, header, kind.limit),
        };
    }
  }
  return undefined;
}

/** Twice the limit leaves room for comments and totals. Later lines are left as they are, since they will be refused. */
function rowLines(lines: Line[], start: number, { separator }: Header, limit: number): Line[] {
  const rows: Line[] = [];
  let quoted = 0;
  for (let index = start, span = 1; index < lines.length; index += span) {
    const { text } = lines[index];
    const mayContinue = text.includes('"') && !text.trimStart().startsWith('#') && quoted < 2 * limit;
    if (mayContinue) quoted++;
    span = mayContinue ? linesInRow(lines, index, separator) : 1;
    rows.push(joined(lines, index, span));
  }
  return rows;
}
