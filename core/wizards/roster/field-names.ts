import { misspelled } from '../../text/nearest.js';
import { type Field, FIELDS } from './fields.js';

const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toUpperCase()
    .replace(/[^A-Z]/g, '');

const BY_KEY = new Map(FIELDS.map((field) => [field.key.toUpperCase(), field]));
const BY_LETTERS = new Map(FIELDS.map((field) => [lettersOf(field.key), field]));

/** The field that a word is, in any letter case. */
export function fieldNamed(word: string): Field | undefined {
  return BY_KEY.get(word.toUpperCase());
}

/** The field that an unknown label was probably meant to be. */
export function fieldResembling(label: string): Field | undefined {
  const letters = lettersOf(label);
  if (letters.length < 2) return undefined;
  const key = misspelled(letters, [...BY_LETTERS.keys()]);
  return (
    BY_LETTERS.get(letters) ??
    FIELDS.find(({ mistakenFor }) => mistakenFor.test(letters)) ??
    BY_LETTERS.get(key ?? '')
  );
}
