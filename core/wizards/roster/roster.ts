import type { Competitor } from '../duel/competitor.js';
import { MAX_TITLE_LINES } from '../../table/header.js';
import type { TextTable } from '../../table/table.js';
import { DecodedFile, type Line } from '../../text/decode.js';
import { plainRow } from '../../text/dressing.js';
import type { Reading } from '../../text/problems.js';
import { readUndressing } from '../../text/undress.js';
import { plainField } from './dressed-field.js';
import { fieldOpening, readFieldLines } from './field-lines.js';
import { fieldResembling } from './field-names.js';
import { type PlacedCompetitor, RosterBuilder } from './roster-builder.js';
import { withoutSpreadsheetMarks } from './single-column.js';
import { findRosterTable, readRosterTable } from './table.js';

export interface RosterOptions {
  /** Take only the rigid format that docs/file-formats.md describes under "Strict reading". */
  strict?: boolean;
  /** Accept a single competitor, with a note, as a check does. */
  allowOne?: boolean;
}

type ParseOptions = RosterOptions & { fair?: boolean };

/** A party's table may have Name and HP too, so power is what tells. It does so even without its colon. */
export function looksLikeRoster(lines: Line[]): boolean {
  const hasPowerColumn = findRosterTable(lines)?.header.headings.some(
    (heading) => fieldResembling(heading)?.key === 'POW',
  );
  return (
    hasPowerColumn ||
    lines.some(({ text }) => fieldOpening(text) || plainField(text) || /^\s*POW\s+\d+$/.test(text))
  );
}

/** Where a file has its competitors. */
export interface RosterLayout {
  entrants: PlacedCompetitor[];
  /** Undefined for `Field: value` lines. */
  table: TextTable<string> | undefined;
}

/** Reads and validates a competitor file. It never throws on bad input. */
export function parseRoster(file: DecodedFile, options: ParseOptions = {}): Reading<Competitor[]> {
  const layout = parseRosterLayout(file, options);
  return layout.ok ? { ...layout, value: layout.value.entrants.map(({ competitor }) => competitor) } : layout;
}

export function parseRosterLayout(file: DecodedFile, options: ParseOptions = {}): Reading<RosterLayout> {
  const read = (version: DecodedFile): Reading<RosterLayout> => parseLines(version, options);
  // Field lines are undressed one by one, as they are read.
  const top = (file.lines ?? []).slice(0, MAX_TITLE_LINES);
  const plainTop = top.map(({ number, text }) => ({ number, text: plainRow(text) }));
  return findRosterTable(top) || findRosterTable(plainTop)
    ? readUndressing(file, { ...options, bringsNames: true }, read)
    : read(file);
}

function parseLines(
  file: DecodedFile,
  { strict = false, allowOne = false, fair = false }: ParseOptions,
): Reading<RosterLayout> {
  const findings = file.newFindings();
  const { lines } = file;
  if (!lines) return findings.refusal();

  const builder = new RosterBuilder(strict, findings, fair);
  const table = findRosterTable(lines);
  const rows = table && readRosterTable(table, builder);
  if (!table) readFieldLines(strict ? lines : withoutSpreadsheetMarks(lines, findings), builder);

  const entrants = builder.finish();
  if (entrants.length === 0 && !(table && findings.refused)) {
    const fix = table
      ? 'Add a row for each under the header.'
      : 'Write three lines for each, like "Name: Merlin", "POW: 12" and "DEF: 15".';
    findings.problem((table?.header.line ?? lines[0]).number, `The file holds no competitor. ${fix}`);
  }
  if (entrants.length === 1 && !fair) {
    const message = 'The file holds only one competitor, and a battle needs two. Add an opponent.';
    if (allowOne) findings.note('lone competitors', entrants[0].line, message);
    else findings.problem(entrants[0].line, message);
  }
  return findings.conclude({ entrants, table: rows });
}
