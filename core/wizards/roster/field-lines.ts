import { holdsNoRow } from '../../table/cells.js';
import type { Line } from '../../text/decode.js';
import { Findings } from '../../text/problems.js';
import { quote } from '../../text/words.js';
import { plainField } from './dressed-field.js';
import { fieldNamed, fieldResembling } from './field-names.js';
import { exampleLine, type Field, NAME } from './fields.js';
import type { RosterBuilder } from './roster-builder.js';

/** Indentation, first word, and the colons with the space around them. U+FF1A is the full-width colon. */
const LINE_START = /^(\s*)([^\s:\uff1a]*)(\s*[:\uff1a]*\s*)/;
/** Any bullet or number, then the words up to a colon or a value. */
const LABEL = /^[^a-z]{0,6}([^\d:\uff1a=]{2,30})[\d:\uff1a=]/i;

/** The field whose colon follows a line's first word, if there is one. */
export function fieldOpening(text: string): Field | undefined {
  const [, , word, colon] = LINE_START.exec(text) ?? [];
  return colon.trim() === '' ? undefined : fieldNamed(word);
}

function skipLine(line: Line, word: string, builder: RosterBuilder): void {
  const meant = fieldNamed(word) ?? fieldResembling(LABEL.exec(line.text.trimStart())?.[1] ?? '');
  builder.skip(line, meant);
  if (builder.strict || holdsNoRow(line.text)) return;
  const skipped = (): string => `${quote(line.text.trim())} was skipped`;
  const kind = meant ? `lines that look like ${meant.key}` : 'lines that are no field';
  builder.findings.note(kind, line.number, () => {
    if (!meant) return `${skipped()}: it is no field. Start a comment with #.`;
    return `${skipped()}${meant === NAME ? builder.whoGetsNextLines() : ''}. Did you mean "${meant.key}:"?`;
  });
}

/** A Name that is a comment, or a Markdown heading, matters only if its fields are not comments too. */
function noteCommentedName(comment: Line, next: Line | undefined, builder: RosterBuilder): void {
  const opens = (text = ''): Field | undefined => fieldOpening(plainField(text) ?? '');
  if (opens(comment.text.replace(/^[\s#]+/, '')) !== NAME || (opens(next?.text) ?? NAME) === NAME) return;
  builder.skip(comment, NAME);
  builder.findings.note(
    'Name lines that are comments',
    comment.number,
    () =>
      `${quote(comment.text.trim())} was skipped as a comment${builder.whoGetsNextLines()}. To use it, remove the #.`,
  );
}

function undressed(line: Line, findings: Findings): Line {
  const text = fieldOpening(line.text) ? undefined : plainField(line.text);
  if (text === undefined) return line;
  findings.noteDressing(line, text);
  return { number: line.number, text };
}

function readLine(line: Line, builder: RosterBuilder): void {
  const { strict, findings } = builder;
  const [start = '', indent, word, colon] = LINE_START.exec(line.text) ?? [];

  const field = fieldNamed(word);
  const value = line.text.slice(start.length);
  const hasColon = colon.trim() !== '';
  // "name of the game" is a title, but "hp 50" is a field that lacks its colon.
  const isField = word === field?.key || (!strict && (hasColon || /^\W{0,2}\d/.test(value)));
  if (!field || !isField || (field.isDecoration && (strict || !hasColon)))
    return skipLine(line, word, builder);

  const found = (): string => quote(line.text.trim());
  if (word !== field.key) {
    findings.note('fields in another letter case', line.number, () => `"${word}" was read as ${field.key}.`);
  }
  if (!hasColon) {
    findings.problem(line.number, () => `${found()} lacks its colon. Write it like ${exampleLine(field)}.`);
  } else if (value !== '' && (indent !== '' || colon !== ': ')) {
    const fix = `Strict reading needs no indent, one colon and one space, like ${exampleLine(field)}.`;
    if (strict) findings.problem(line.number, () => `${found()} has unusual spacing. ${fix}`);
    else findings.excuse('fields with unusual spacing', line.number, () => `${found()} has unusual spacing.`);
  }
  builder.add({ field, line: line.number, value }, !hasColon);
}

/** Reads a roster that has one `Field: value` a line. */
export function readFieldLines(lines: Line[], builder: RosterBuilder): void {
  for (const [index, line] of lines.entries()) {
    if (builder.full) return;
    if (!line.text.trimStart().startsWith('#'))
      readLine(builder.strict ? line : undressed(line, builder.findings), builder);
    else if (!builder.strict) noteCommentedName(line, lines[index + 1], builder);
  }
}
