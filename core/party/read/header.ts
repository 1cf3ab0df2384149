import { SEPARATORS, splitRow } from '../../text/cells.js';
import type { Layout } from './layouts.js';

export interface PartyHeader {
  /** For each of the layout's columns, which cell of a row holds it. */
  positions: number[];
  /** Cells in a row, counting columns that the game does not use. */
  width: number;
  /** The row as it stands, and the headings of the columns that the game does not use. */
  text: string;
  skipped: string[];
}

const MAX_HEADER_LENGTH = 1000;

export const headingKey = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\([^()]*\)/g, '')
    .toLowerCase()
    .replace(/[^a-z]/g, '');

function headerInCells(cells: string[], text: string, { columns }: Layout): PartyHeader | undefined {
  // A character may be called Name, but no heading is a number.
  if (cells.some((cell) => /^\s*-?\d+\s*$/.test(cell))) return undefined;
  const headings = cells.map(headingKey);
  const positions = columns.map(({ heading }) => headings.findIndex((key) => heading.exec(key)?.[0] === key));
  const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
  const skipped = cells.filter((cell, at) => cell.trim() !== '' && !positions.includes(at));
  return positions.includes(-1) ? undefined : { positions, width, text, skipped };
}

/** With only spaces between them, the headings must be in the usual order. */
function headerInWords(text: string, { columns }: Layout): PartyHeader | undefined {
  if (/\d/.test(text)) return undefined;
  let rest = headingKey(text);
  for (const { heading } of columns) {
    const match = heading.exec(rest);
    if (!match) return undefined;
    rest = rest.slice(match[0].length);
  }
  return rest === ''
    ? { positions: columns.map((_, position) => position), width: columns.length, text, skipped: [] }
    : undefined;
}

/** Where the columns are, if this line is a header row. A spreadsheet may have them in any order. */
export function asHeader(text: string, layout: Layout): PartyHeader | undefined {
  if (text.length > MAX_HEADER_LENGTH || !/da?ma?g|class|roll|dice/i.test(text)) return undefined;
  for (const separator of [...SEPARATORS, / {2,}/]) {
    const cells = typeof separator === 'string' ? splitRow(text, separator) : text.trim().split(separator);
    const header = cells && headerInCells(cells, text, layout);
    if (header) return header;
  }
  return headerInWords(text, layout);
}
