import type { Findings } from '../../text/problems.js';
import type { Line } from '../../text/decode.js';
import { quote } from '../../text/words.js';
import { fieldOpening } from './field-lines.js';

/** Where a row's empty cells start. A pattern for this would backtrack on a long run of them. */
function endOfCells(text: string): number {
  let end = text.length;
  while (end > 0 && ',;'.includes(text[end - 1])) end--;
  return end;
}

/** `Field: value` lines that a spreadsheet saved from one column: quoted if they hold a comma, and perhaps all padded. */
export function withoutSpreadsheetMarks(lines: Line[], findings: Findings): Line[] {
  const isPadded = lines.every(({ text }) => endOfCells(text) < text.length);
  return lines.map((line) => {
    const cell = isPadded ? line.text.slice(0, endOfCells(line.text)) : line.text;
    const isQuoted = cell.startsWith('"') && cell.endsWith('"');
    const text = (isQuoted ? cell.slice(1, -1).replaceAll('""', '"') : cell).trimEnd();
    if (text === line.text || !fieldOpening(text)) return line;
    findings.note(
      "lines with a spreadsheet's marks",
      line.number,
      () => `${quote(line.text)} was read as ${quote(text)}.`,
    );
    return { number: line.number, text };
  });
}
