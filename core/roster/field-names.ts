import { nearest } from '../text/nearest.js';
import { type Field, FIELDS } from './fields.js';

const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z]/g, '');

const BY_KEY = new Map(FIELDS.map((field) => [field.key.toUpperCase(), field]));
const BY_LETTERS = new Map(FIELDS.map((field) => [lettersOf(field.key), field]));
// One edit away from two letters is almost any other two.
const LONG_KEYS = [...BY_LETTERS.keys()].filter((key) => key.length > 2);

/** The field that a word is, in any letter case. */
export function fieldNamed(word: string): Field | undefined {
  return BY_KEY.get(word.toUpperCase());
}

/** The field that a column's heading is: "Heal spell", "POW:" and "ATT 2" all count. */
export function fieldHeaded(heading: string): Field | undefined {
  return BY_LETTERS.get(lettersOf(heading));
}

/** The field that an unknown label was probably meant to be. */
export function fieldResembling(label: string): Field | undefined {
  const letters = lettersOf(label);
  if (letters.length < 2) return undefined;
  const sorted = (text: string): string => text.split('').sort().join('');
  const key =
    nearest(letters, LONG_KEYS, letters.length > 6 ? 2 : 1) ??
    LONG_KEYS.find((other) => other.length === letters.length && sorted(other) === sorted(letters));
  return (
    BY_LETTERS.get(letters) ??
    FIELDS.find(({ mistakenFor }) => mistakenFor.test(letters)) ??
    BY_LETTERS.get(key ?? '')
  );
}
