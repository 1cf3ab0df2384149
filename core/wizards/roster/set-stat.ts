import { withCell } from '../../table/set-cell.js';
import type { TextTable } from '../../table/table.js';
import { textIn } from '../../text/charset.js';
import { DecodedFile, type InputFile, type Line, LINE_END } from '../../text/decode.js';
import { fileOfText } from '../../text/file-text.js';
import type { Competitor } from '../duel/competitor.js';
import { type Field, FIELD_OF } from './fields.js';
import { parseRoster, type RosterLayout } from './roster.js';
import type { PlacedCompetitor } from './roster-builder.js';
import { writeRoster } from './write.js';

// Writes new values of one stat into a roster's own text, and leaves the rest of it as it is.

/** A file's lines, without their ends. Line n is at index n - 1. */
type Lines = string[];

export type RosterStat = 'pow' | 'def' | 'hp';

const MAX_EDITED_ROW_LENGTH = 5000;
const LAST_NUMBER = /\p{Nd}(?:[\p{Nd}.,' \u00a0\u202f]*\p{Nd})?(?=\P{Nd}*$)/u;

function editFieldLines(
  lines: Lines,
  { entries }: PlacedCompetitor,
  stat: RosterStat,
  value: number,
  lineEnd: string,
): void {
  const linesOf = (field: Field): number[] =>
    entries.flatMap((entry) => (entry.field === field ? entry.line - 1 : []));
  const withValue = (line: string): string => line.replace(LAST_NUMBER, String(value));
  const own = linesOf(FIELD_OF[stat]);
  for (const at of own) lines[at] = withValue(lines[at]);
  // Only HP can be missing. Its new line copies the one before it, so that it has the same indent, bullet or quotes.
  const [at] = linesOf(FIELD_OF.def);
  if (own.length === 0) lines[at] += lineEnd + withValue(lines[at]).replace(/def/i, 'HP');
}

function editTable(
  lines: Lines,
  table: TextTable<string>,
  key: string,
  valueByLine: Map<number, number>,
): void {
  const { header, keys, rows } = table;
  const edit = ({ number, text }: Line, column: number, value: string): void => {
    const span = text.split('\n').length;
    const row = lines.slice(number - 1, number - 1 + span).join('\n');
    const edited = row.length <= MAX_EDITED_ROW_LENGTH ? withCell(row, column, value, header) : undefined;
    if (edited !== undefined) lines.splice(number - 1, span, ...edited.split('\n'));
  };
  let columns = [...keys.keys()].filter((column) => keys[column] === key);
  if (columns.length === 0) {
    columns = [header.headings.length];
    const { number } = header.line;
    const written = lines[number - 1];
    lines.forEach(
      (line, at) => line === written && edit({ ...header.line, number: at + 1 }, columns[0], key),
    );
    // The rule under a Markdown table's header needs the new column too.
    if (/^\|[-:| ]+\|$/.test(lines[number]?.trim() ?? '')) lines[number] = `${lines[number].trimEnd()} --- |`;
  }
  for (const row of rows) {
    const value = valueByLine.get(row.number);
    if (value !== undefined) for (const column of columns) edit(row, column, String(value));
  }
}

export function readsBackAs(text: string, wanted: Competitor[]): boolean {
  const read = parseRoster(new DecodedFile(fileOfText('', text)), { allowOne: true });
  return read.ok && writeRoster(read.value) === writeRoster(wanted);
}

/** The text of a roster with a value of the stat for each wizard. Undefined if the edited text would not read back as that. */
export function withStatValues(
  file: InputFile,
  { entrants, table }: RosterLayout,
  stat: RosterStat,
  values: number[],
): string | undefined {
  const parts = textIn(file.bytes).split(new RegExp(`(${LINE_END.source})`));
  const lines = parts.filter((_, at) => at % 2 === 0);
  const ends = parts.filter((_, at) => at % 2 === 1);
  const { key } = FIELD_OF[stat];
  const changed = [...entrants.keys()].filter((at) => entrants[at].competitor[stat] !== values[at]);
  if (!table) for (const at of changed) editFieldLines(lines, entrants[at], stat, values[at], ends[0]);
  else if (changed.length > 0) {
    // A new column is filled in for everyone.
    const written = table.keys.includes(key) ? changed : [...entrants.keys()];
    editTable(lines, table, key, new Map(written.map((at) => [entrants[at].line, values[at]])));
  }

  const edited = lines.map((line, at) => line + (ends[at] ?? '')).join('');
  const wanted = entrants.map(({ competitor }, at) => ({ ...competitor, [stat]: values[at] }));
  return readsBackAs(edited, wanted) ? edited : undefined;
}
