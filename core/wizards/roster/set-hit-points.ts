import { withCell } from '../../table/set-cell.js';
import type { TextTable } from '../../table/table.js';
import { textIn } from '../../text/charset.js';
import { DecodedFile, type InputFile, type Line, LINE_END } from '../../text/decode.js';
import { fileOfText } from '../../text/file-text.js';
import { type Field, FIELD_OF } from './fields.js';
import { parseRoster, type RosterLayout } from './roster.js';
import type { PlacedCompetitor } from './roster-builder.js';
import { writeRoster } from './write.js';

// Writes new hit points into a roster's own text, and leaves the rest of it as it is.

/** A file's lines, without their ends. Line n is at index n - 1. */
type Lines = string[];

const MAX_EDITED_ROW_LENGTH = 5000;
const LAST_NUMBER = /\p{Nd}(?:[\p{Nd}.,' \u00a0\u202f]*\p{Nd})?(?=\P{Nd}*$)/u;

function editFieldLines(lines: Lines, { entries }: PlacedCompetitor, hp: number, lineEnd: string): void {
  const linesOf = (field: Field): number[] =>
    entries.flatMap((entry) => (entry.field === field ? entry.line - 1 : []));
  const withValue = (line: string): string => line.replace(LAST_NUMBER, String(hp));
  const own = linesOf(FIELD_OF.hp);
  for (const at of own) lines[at] = withValue(lines[at]);
  // A new line copies the one before it, so that it has the same indent, bullet or quotes.
  const [at] = linesOf(FIELD_OF.def);
  if (own.length === 0) lines[at] += lineEnd + withValue(lines[at]).replace(/def/i, 'HP');
}

function editTable(lines: Lines, table: TextTable<string>, hpByLine: Map<number, number>): void {
  const { header, keys, rows } = table;
  const edit = ({ number, text }: Line, column: number, value: string): void => {
    const span = text.split('\n').length;
    const row = lines.slice(number - 1, number - 1 + span).join('\n');
    const edited = row.length <= MAX_EDITED_ROW_LENGTH ? withCell(row, column, value, header) : undefined;
    if (edited !== undefined) lines.splice(number - 1, span, ...edited.split('\n'));
  };
  let columns = [...keys.keys()].filter((column) => keys[column] === FIELD_OF.hp.key);
  if (columns.length === 0) {
    columns = [header.headings.length];
    const { number } = header.line;
    const written = lines[number - 1];
    lines.forEach(
      (line, at) => line === written && edit({ ...header.line, number: at + 1 }, columns[0], FIELD_OF.hp.key),
    );
    // The rule under a Markdown table's header needs the new column too.
    if (/^\|[-:| ]+\|$/.test(lines[number]?.trim() ?? '')) lines[number] = `${lines[number].trimEnd()} --- |`;
  }
  for (const row of rows) {
    const hp = hpByLine.get(row.number);
    if (hp !== undefined) for (const column of columns) edit(row, column, String(hp));
  }
}

/** The text of a roster with these hit points. Undefined if the edited text would not read back as the same wizards with them. */
export function withHitPoints(
  file: InputFile,
  { entrants, table }: RosterLayout,
  hps: number[],
): string | undefined {
  const text = textIn(file.bytes);
  const parts = text.split(new RegExp(`(${LINE_END.source})`));
  const [lines, ends] = [0, 1].map((half) => parts.filter((_, at) => at % 2 === half));
  const changed = [...entrants.keys()].filter((at) => entrants[at].competitor.hp !== hps[at]);
  if (!table) for (const at of changed) editFieldLines(lines, entrants[at], hps[at], ends[0]);
  else if (changed.length > 0) {
    // A new column is filled in for everyone.
    const written = table.keys.includes(FIELD_OF.hp.key) ? changed : [...entrants.keys()];
    editTable(lines, table, new Map(written.map((at) => [entrants[at].line, hps[at]])));
  }

  const edited = lines.map((line, at) => line + (ends[at] ?? '')).join('');
  const read = parseRoster(new DecodedFile(fileOfText(file.name, edited)));
  const wanted = entrants.map(({ competitor }, at) => ({ ...competitor, hp: hps[at] }));
  return read.ok && writeRoster(read.value) === writeRoster(wanted) ? edited : undefined;
}
