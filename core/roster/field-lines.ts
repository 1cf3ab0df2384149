import type { Line } from '../text/decode.js';
import { quote } from '../text/words.js';
import { fieldNamed, fieldResembling } from './field-names.js';
import { exampleLine, type Field } from './fields.js';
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
  if (!meant || builder.strict) return;
  const message = (): string => `${quote(line.text.trim())} was skipped. Did you mean "${meant.key}:"?`;
  builder.findings.note(`lines that look like ${meant.key}`, line.number, message);
}

function readLine(line: Line, builder: RosterBuilder): void {
  const { strict, findings } = builder;
  const [start = '', indent, word, colon] = LINE_START.exec(line.text) ?? [];
  if (word.startsWith('#')) return;

  const field = fieldNamed(word);
  const value = line.text.slice(start.length);
  const hasColon = colon.trim() !== '';
  // "name of the game" is a title, but "hp 50" is a field that lacks its colon.
  const isField = word === field?.key || (!strict && (hasColon || /^\W{0,2}\d/.test(value)));
  if (!field || !isField) return skipLine(line, word, builder);

  const found = (): string => quote(line.text.trim());
  if (word !== field.key) {
    findings.note('fields in another letter case', line.number, () => `"${word}" was read as ${field.key}.`);
  }
  if (!hasColon) {
    findings.problem(line.number, () => `${found()} lacks its colon. Write it like ${exampleLine(field)}.`);
  } else if (value !== '' && (indent !== '' || colon !== ': ')) {
    const mend = `Strict reading needs no indent, one colon and one space, like ${exampleLine(field)}.`;
    if (strict) findings.problem(line.number, () => `${found()} has unusual spacing. ${mend}`);
    else
      findings.note(
        'fields with unusual spacing',
        line.number,
        () => `${found()} has unusual spacing. It was read all the same.`,
      );
  }
  builder.add({ field, line: line.number, value }, !hasColon);
}

/** Reads the original format: one `Field: value` a line. */
export function readFieldLines(lines: Line[], builder: RosterBuilder): void {
  for (const line of lines) {
    if (builder.full) return;
    readLine(line, builder);
  }
}
