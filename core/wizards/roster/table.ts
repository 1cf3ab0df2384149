import { MAX_COMPETITORS } from '../../limits.js';
import { findTable, type FoundTable, type TableKind } from '../../table/header.js';
import { type Column, Headings } from '../../table/headings.js';
import {
  checkMissing,
  checkWidth,
  noteTitles,
  readTable,
  type TableRow,
  type TextTable,
} from '../../table/table.js';
import type { Line } from '../../text/decode.js';
import { plainNumber } from '../../text/values.js';
import { fieldOpening } from './field-lines.js';
import { fieldNamed, fieldResembling } from './field-names.js';
import { FIELDS, NAME } from './fields.js';
import { RosterBuilder } from './roster-builder.js';

/** What a table may head a field's column, beside the field's own name. */
const OTHER_NAMES: Record<string, string[]> = {
  Name: ['wizard|competitor name, wizard|competitor'],
  POW: ['power'],
  DEF: ['defence|defense'],
  HP: ['hit points', 'max|maximum|starting hp, health'],
};

const COLUMNS: Column[] = FIELDS.map(({ key, mistakenFor }) => ({
  key,
  heading: key,
  names: [key.toLowerCase().replace('_', ' '), ...(OTHER_NAMES[key] ?? [])],
  resembles: new RegExp(mistakenFor.source, 'i'),
  notInBrackets: /bonus|temp|lost|player/,
  // Two different values for a field that does not repeat are refused, as they are in lines.
  ofEquals: 'all',
}));

const ROSTER_TABLE: TableKind<string> = {
  headings: new Headings(COLUMNS),
  mentions: /name|pow/i,
  limit: MAX_COMPETITORS,
  totalColumn: 'POW',
  isHeader: ({ keys, headings, text }) =>
    /[\t,;]| {4}/.test(text) &&
    FIELDS.some(({ required, key }) => required && keys.has(key)) &&
    // "Name:<tab>Pow" is a competitor, and so is "Name: Pow, Def".
    headings.filter((heading) => fieldResembling(heading)).length > (fieldOpening(text) ? 2 : 1),
};

/** The table, if the file is one and not `Field: value` lines. */
export function findRosterTable(lines: Line[]): FoundTable | undefined {
  const table = findTable(lines, ROSTER_TABLE);
  const opensCompetitor = ({ text }: Line): boolean =>
    text !== table?.header.line.text && fieldOpening(text) === NAME;
  return table && ![...table.above, ...table.below].some(opensCompetitor) ? table : undefined;
}

function readRow(row: TableRow, table: TextTable<string>, builder: RosterBuilder): void {
  const { number: line, cells } = row;
  const name = cells[table.keys.indexOf(NAME.key)] ?? '';
  builder.add({ field: NAME, line, value: name.replaceAll('\n', ' ').trim() });
  if (builder.full) return;

  const fits = checkWidth(row, table.header, builder.findings);
  table.keys.forEach((key, column) => {
    const field = fieldNamed(key ?? '');
    if (!field || field === NAME) return;
    const values = (cells[column] ?? '').split('\n').map((value) => value.trim());
    for (const value of values.filter(Boolean))
      builder.add({ field, line, value: plainNumber(value) }, !fits);
  });
}

/** Reads a spreadsheet's export: a header row of fields, then a competitor a row. */
export function readRosterTable(found: FoundTable, builder: RosterBuilder): TextTable<string> | undefined {
  const { findings } = builder;
  if (builder.strict) {
    const fix = 'Turn strict off, or write each field on its own line, like "POW: 12".';
    return findings.problem(
      found.header.line.number,
      `This is a table, which strict reading does not take. ${fix}`,
    );
  }
  const table = readTable(found, ROSTER_TABLE, findings);
  const missing = COLUMNS.filter(({ key }) => fieldNamed(key)?.required && !table.keys.includes(key));
  if (!checkMissing(missing, found.header, findings)) return undefined;
  noteTitles(found.above, findings);
  for (const row of table.rows) readRow(row, table, builder);
  return table;
}
