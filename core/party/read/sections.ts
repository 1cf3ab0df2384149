import { holdsNoRow } from '../../text/cells.js';
import type { Line } from '../../text/decode.js';
import type { Findings } from '../../text/problems.js';
import { wholeNumber } from '../../text/values.js';
import { count, listInWords, quote, withCommas } from '../../text/words.js';
import type { Row } from './cells.js';
import { asHeader, type PartyHeader } from './header.js';
import type { Layout } from './layouts.js';

const MAX_TITLE_LINES = 100;
const MAX_NAMED_COLUMNS = 5;

/** The number on a count line, which a spreadsheet may have quoted, padded or given decimals. */
export function countOn({ text }: Line): number | undefined {
  const digits = /^[\s,;"]*([-+]?[\d\uff10-\uff19]+)(\.00?|,00?)?[\s,;"]*$/.exec(text)?.[1];
  return digits === undefined ? undefined : wholeNumber(digits);
}

export function contentOf(lines: Line[]): Line[] {
  return lines.filter(({ text }) => !holdsNoRow(text));
}

function opensSection(line: Line, layout: Layout): boolean {
  return countOn(line) !== undefined || asHeader(line.text, layout) !== undefined;
}

/** Where the first count or header row is, if it is near enough to the top for what is above to be a title. */
export function firstOpening(lines: Line[], layout: Layout): number {
  return lines.slice(0, MAX_TITLE_LINES).findIndex((line) => opensSection(line, layout));
}

export function skipTitle(lines: Line[], titleLength: number, findings: Findings): Line[] {
  for (const { number, text } of lines.slice(0, titleLength)) {
    findings.note('title lines', number, `${quote(text)} was skipped as a title.`);
  }
  return lines.slice(titleLength);
}

/** A comment with a row's separators and a number in it may be a row whose name starts with #. */
export function commentedRows(lines: Line[]): Line[] {
  return lines.filter(({ text }) => /^\s*"?#[^\s#]/.test(text) && /\d/.test(text));
}

export function noteSkippedColumns(headings: string[], { number }: Line, findings: Findings): void {
  const list = listInWords(headings.slice(0, MAX_NAMED_COLUMNS).map((heading) => quote(heading.trim())));
  const more =
    headings.length > MAX_NAMED_COLUMNS ? `, with ${headings.length - MAX_NAMED_COLUMNS} more,` : '';
  if (headings.length > 0)
    findings.note(
      'headers with other columns',
      number,
      `The column${headings.length > 1 ? `s ${list}${more} were` : ` ${list} was`} skipped.`,
    );
}

interface SectionRules {
  layout: Layout;
  strict: boolean;
  /** Where to report a problem if the section has no lines at all. */
  fallbackLine: number | null;
  /** What else could explain a wrong count. */
  hint?: string;
  /** A layout with further columns, which are read too if the header has them. */
  wider?: Layout;
}

/** The rows under a count line and a header, each optional. Undefined, with a problem, past the limit. */
export function readSection(lines: Line[], rules: SectionRules, findings: Findings): Row[] | undefined {
  const { noun, limit } = rules.layout;
  const rows: Row[] = [];
  let header: PartyHeader | undefined;
  let declared: { line: number; rows: number } | undefined;

  for (const line of lines) {
    const number = countOn(line);
    const newHeader = asHeader(line.text, rules.layout);
    if (newHeader) {
      header = newHeader;
      noteSkippedColumns(
        ((rules.wider && asHeader(line.text, rules.wider)) || header).skipped,
        line,
        findings,
      );
    } else if (number !== undefined && !declared && rows.length === 0)
      declared = { line: line.number, rows: number };
    else if (rows.push({ ...line, header }) > limit) {
      return findings.problem(
        line.number,
        `The file is over the limit of ${count(limit, noun)}. Remove some.`,
      );
    }
  }

  if (declared && declared.rows !== rows.length) {
    const over = declared.rows > limit ? ` The limit is ${withCommas(limit)}.` : '';
    const found = `The count is ${declared.rows}, but ${rows.length} ${rows.length === 1 ? `${noun} follows` : `${noun}s follow`}.`;
    findings.problem(
      declared.line,
      `${found} Write ${rows.length} here, or fix the rows.${over}${rules.hint ?? ''}`,
    );
  }
  if (!declared && rules.strict) {
    const line = lines.at(0)?.number ?? rules.fallbackLine;
    findings.problem(
      line,
      `Strict reading needs the count of ${noun}s. Add a line with ${rows.length} above them.`,
    );
  }
  return rows;
}
