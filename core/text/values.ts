import { MAX_NUMBER, MAX_TEXT_LENGTH } from '../limits.js';
import { quote, withCommas } from './words.js';

/** The whole number that a word spells, also in the digits and signs of East Asian and phone keyboards. */
export function wholeNumber(word: string): number | undefined {
  const plain = word
    .replace(/[\uff0b\uff0d\uff10-\uff19]/g, (wide) => wide.normalize('NFKC'))
    .replace(/^[\u2212\u2013]/, '-');
  // Adding 0 turns -0 into 0.
  return /^[+-]?\d+$/.test(plain) ? Number(plain) + 0 : undefined;
}

/** A spreadsheet can show 12 as 12.00, 12,0 or 1.2E+01. Three zeros could be thousands, so they are left alone. */
export function plainNumber(value: string): string {
  if (/^-?\d(\.\d{1,9})?E\+\d\d$/i.test(value) && Number.isInteger(Number(value)))
    return String(Number(value));
  return /^(-?\d{1,7})[.,]00?$/.exec(value)?.[1] ?? value;
}

export interface NumberRule {
  /** As a sentence starts: "The chance", "POW". */
  label: string;
  least?: number;
  most?: number;
}

/** Why a word is not a number that the rule allows, and the fix, up to an example that the caller may add. */
export function numberFault(word: string, { label, least, most }: NumberRule): string | undefined {
  const value = wholeNumber(word);
  const found = `${label} is ${word === '' ? 'missing' : quote(word)}`;
  if (value === undefined || value < (least ?? -Infinity) || value > (most ?? Infinity)) {
    if (least === undefined) return `${found}. Write a whole number`;
    return `${found}. Write a whole number, ${least} ${most === undefined ? 'or more' : `to ${most}`}`;
  }
  if (Math.abs(value) <= MAX_NUMBER) return undefined;
  return `${found}, past the limit of ${withCommas(MAX_NUMBER)} for a number. Write one nearer to 0`;
}

export function lengthFault(text: string, label: string): string | undefined {
  const fits = text.length <= 2 * MAX_TEXT_LENGTH && Array.from(text).length <= MAX_TEXT_LENGTH;
  return fits
    ? undefined
    : `${label} ${quote(text)} is over the limit of ${MAX_TEXT_LENGTH} characters. Shorten it`;
}

export const isNumber = (cell: string): boolean => wholeNumber(plainNumber(cell)) !== undefined;
export const numberIn = (cell: string): number => wholeNumber(plainNumber(cell)) ?? 0;
