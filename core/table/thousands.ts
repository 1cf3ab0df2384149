import type { Line } from '../text/decode.js';
import { Findings } from '../text/problems.js';

// "1,500" and "1 500" are one number to a person, and two to a reader that splits at commas or spaces.

function couldBeOne(first: string, second = ''): boolean {
  return /^\s*[1-9]\d{0,2}\s*$/.test(first) && /^\s*\d{3}\s*$/.test(second);
}

/** Asks about the first two neighbours that could be one number. Call it only for a row that has a number to spare. */
export function noteSplitNumber(words: string[], line: number, findings: Findings): void {
  const trimmed = words.map((word) => word.trim());
  const at = trimmed.findIndex((word, index) => couldBeOne(word, trimmed[index + 1]));
  if (at === -1) return;
  const [thousands, rest] = trimmed.slice(at, at + 2);
  findings.note(
    'numbers that may be split',
    line,
    `${thousands} and ${rest} were taken apart. Did you mean ${thousands}${rest}? If so, write it with no separator.`,
  );
}

const MAX_CELLS = 200;
const HOLDS_WORDS = /^$|note|comment|descr|remark/i;

function shapeOf(cell = ''): 'empty' | 'number' | 'dice' | 'words' {
  if (cell.trim() === '') return 'empty';
  if (/^\s*[+-]?[\d./]+\s*$/.test(cell)) return 'number';
  return /\dd\d/i.test(cell) ? 'dice' : 'words';
}

/**
 * A split number pushes the later cells along. So two neighbours are in doubt only if joining them makes their row more like
 * the other rows, or if the second starts with a 0.
 */
export function noteSplitsInRows(
  rows: (Line & { cells: string[] })[],
  headings: string[],
  findings: Findings,
): void {
  const seen = new Map<string, number>();
  const shapeAt = (cell: string, at: number): string => `${at} ${shapeOf(cell)}`;
  const usable = rows.filter(({ cells }) => cells.length <= MAX_CELLS);
  for (const { cells } of usable)
    for (const shape of cells.map(shapeAt)) seen.set(shape, (seen.get(shape) ?? 0) + 1);

  for (const { number, cells } of usable) {
    const isOdd = (cell: string, at: number): boolean => {
      const shape = shapeOf(cell);
      if (shape === 'empty') return false;
      if (HOLDS_WORDS.test(headings[at] ?? '')) return shape !== 'words';
      return (seen.get(shapeAt(cell, at)) ?? 0) === Number(shapeOf(cells[at]) === shape);
    };
    const odd = cells.filter(isOdd).length;
    const at = cells.findIndex(
      (cell, index) =>
        couldBeOne(cell, cells[index + 1]) &&
        (/^\s*0/.test(cells[index + 1]) ||
          (odd > 0 && cells.toSpliced(index + 1, 1).filter(isOdd).length < odd)),
    );
    if (at !== -1) noteSplitNumber(cells.slice(at, at + 2), number, findings);
  }
}
