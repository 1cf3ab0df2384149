import { noteSplitNumber } from '../../table/thousands.js';
import { unwrapped } from '../../text/dressing.js';
import type { Findings } from '../../text/problems.js';
import { lengthFault, numberFault, wholeNumber } from '../../text/values.js';
import { cleanText, count, isBlank, listInWords, quote, visiblePart } from '../../text/words.js';
import { CHANCE, exampleLine, type Field } from './fields.js';

/** One field as the file has it, on a line of its own or in a table's cell. */
export interface Entry {
  field: Field;
  line: number;
  value: string;
}

export interface FieldValue {
  numbers: number[];
  text: string;
}

const PERCENT_SIGN = /[%\uff05]$/;

function splitFirstWord(text: string): [string, string] {
  const end = text.search(/\s/);
  return end === -1 ? [text, ''] : [text.slice(0, end), text.slice(end)];
}

function textFault(text: string, label: string, raw: string, strict: boolean): string | undefined {
  if (text === '') return `${label} is missing. Add one`;
  if (isBlank(text)) return `${label} has nothing visible in it. Write one`;
  if (strict && /[^\w \t]/.test(raw)) {
    return `${label} is ${quote(raw)}. Strict reading takes only A to Z, digits, _ and spaces`;
  }
  return lengthFault(text, label);
}

function shapeOf({ numbers, text }: Field): string {
  if (numbers.length === 1) return 'one whole number';
  const labels = listInWords(numbers.map(({ label }) => label));
  return `${count(numbers.length, 'number')} (${labels})${text ? ` and a ${text}` : ''}`;
}

/** Reads what follows a field's colon. Undefined, with a problem, if it is not what the field takes. */
export function readValue(
  { field, line, value }: Entry,
  strict: boolean,
  findings: Findings,
): FieldValue | undefined {
  const refuse = (fault: string): undefined =>
    findings.problem(line, `${fault}, like ${exampleLine(field)}.`);
  const wrongShape = (): undefined =>
    refuse(`${field.key} is ${quote(value)}. Write ${shapeOf(field)} and no more`);
  const labelled = (label: string): string =>
    label === field.key ? label : `In ${field.key} ${quote(value)}, the ${label}`;

  const numbers: number[] = [];
  // Emphasis around a name is part of the name.
  let rest = strict || field.numbers.length === 0 ? value : unwrapped(value);
  if (rest !== value) findings.noteDressing({ number: line, text: value }, rest);
  for (const rule of field.numbers) {
    const [first, afterFirst] = splitFirstWord(rest.trimStart());
    let word = first;
    rest = afterFirst;
    const bare = strict ? word : unwrapped(visiblePart(word));
    if (bare !== word) findings.noteDressing({ number: line, text: word }, bare);
    word = bare;
    if (rule === CHANCE) {
      const [next, afterNext] = splitFirstWord(rest.trimStart());
      if (next.length === 1 && PERCENT_SIGN.test(next)) {
        word += next;
        rest = afterNext;
      }
      if (!strict) word = word.replace(PERCENT_SIGN, '');
    }

    const fault = numberFault(word, { ...rule, label: labelled(rule.label) });
    if (fault) return refuse(fault);
    if (strict && /\D/.test(word))
      return refuse(`${labelled(rule.label)} is ${quote(word)}. Write only the digits 0 to 9`);
    if (rest !== '' && !/^ \S/.test(rest)) {
      const found = `${field.key} is ${quote(value)}`;
      if (strict) return refuse(`${found}. Strict reading needs one space between values`);
      findings.excuse('values with unusual spacing', line, () => `${found}, with unusual spacing.`);
    }
    numbers.push(wholeNumber(word) ?? 0);
  }

  const raw = rest.trimStart();
  if (!field.text) return raw === '' ? { numbers, text: '' } : wrongShape();

  const text = cleanText(raw).trim();
  // A split number pushes the last one into the spell's name. The chance cannot be in the thousands.
  if (numbers.length > 0 && /^\d+(\s|$)/.test(text))
    noteSplitNumber(
      value
        .trim()
        .split(/\s+/, numbers.length + 1)
        .slice(1),
      line,
      findings,
    );
  const fault = textFault(
    text,
    field.numbers.length > 0 ? labelled(field.text) : `The ${field.text}`,
    raw,
    strict,
  );
  return fault ? refuse(fault) : { numbers, text };
}
