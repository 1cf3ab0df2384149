// "1,500" and "1 500" are one number to a person, and two to a reader that splits at commas or spaces.
import type { Findings } from './problems.js';

/** Asks about the first two neighbours that could be one number. Call it only for a row that has a number to spare. */
export function noteSplitNumber(words: string[], line: number, findings: Findings): void {
  const trimmed = words.map((word) => word.trim());
  const at = trimmed.findIndex(
    (word, index) => /^[1-9]\d{0,2}$/.test(word) && /^\d{3}$/.test(trimmed[index + 1] ?? ''),
  );
  if (at === -1) return;
  const [thousands, rest] = trimmed.slice(at, at + 2);
  findings.note(
    'numbers that may be split',
    line,
    `${thousands} and ${rest} were taken apart. Did you mean ${thousands}${rest}? If so, write it with no separator.`,
  );
}

/** A split number pushes the later cells along, so that a number lands in a column that is skipped. */
export function noteSplitInRow(
  cells: string[],
  isSkipped: (column: number) => boolean,
  line: number,
  findings: Findings,
): void {
  const spare = cells.findIndex((cell, column) => isSkipped(column) && /^\s*\d+\s*$/.test(cell));
  if (spare !== -1) noteSplitNumber(cells.slice(0, spare + 1), line, findings);
}
