import { resolveConfusablesTransformer, resolveLeetSpeakTransformer } from 'obscenity';
import { INNOCENT_PHRASES, type TermList } from './terms.js';

const LOOKALIKES = resolveConfusablesTransformer();
const LEET = resolveLeetSpeakTransformer();

/** The readers drop control characters too, so those cannot split a word. */
const ACCENT_OR_INVISIBLE = /[\p{M}\p{Default_Ignorable_Code_Point}\p{Cc}]/gu;
/** One character can stand for a whole sentence, and spelling those out would multiply a file's size. */
const LONGEST_LIGATURE = 3;
/** A word that may be written with digits and signs, as "sh1t". A "!" at its end is only an exclamation mark. */
const LEET_WORD = /(?:[a-z\d@$]|!(?=[a-z]))+/gi;
/** The gap in "BigName". */
const INNER_CAPITAL = /(?<=[a-z])(?=[A-Z])/g;
/** As "a b c". */
const SPACED_LETTERS = /(?<![^ ,\n])[a-z](?: [a-z](?![^ ,\n])){2,20}/g;
/** As the "ooo" of "nooo". */
const STRETCHED_LETTER = /([a-z])\1{2,30}/g;
const INNOCENT = new RegExp(`\\b(?:${INNOCENT_PHRASES.join('|')})`, 'g');

function transformed(character: string, transformer: typeof LEET): string {
  const code = character.codePointAt(0) ?? 0;
  return String.fromCodePoint(transformer.transform(code) ?? code);
}

/** Styled, accented and lookalike letters become plain ones. */
function unstyled(text: string): string {
  return text.replace(/[^\t\n -~]/gu, (character) => {
    const bare = character.normalize('NFKD').replace(ACCENT_OR_INVISIBLE, '');
    if (bare.length > LONGEST_LIGATURE) return ' ';
    return bare.replace(/[^\t -~]/gu, (other) => transformed(other, LOOKALIKES));
  });
}

function withoutLeet(text: string): string {
  return text.replace(LEET_WORD, (word) =>
    /[a-z]/i.test(word) ? word.replace(/[^a-z]/gi, (sign) => transformed(sign, LEET)) : word,
  );
}

/** Lower-case words with one space between them. A comma stands between two cells, so no phrase spans them. */
function asWords(text: string): string {
  return text
    .toLowerCase()
    .replace(/[;:|\t]/g, ',')
    .replace(/[^\p{L},\n]+/gu, ' ')
    .replace(SPACED_LETTERS, (letters) => letters.replaceAll(' ', ''));
}

/** Each way in which a reader could take a text. All keep its line breaks. */
function* readingsOf(text: string): Generator<string> {
  const plain = unstyled(text);
  for (const spaced of new Set([plain, plain.replace(INNER_CAPITAL, ' ')]))
    for (const spelt of new Set([spaced, withoutLeet(spaced)])) {
      const words = asWords(spelt);
      yield* new Set([words, words.replace(STRETCHED_LETTER, '$1'), words.replace(STRETCHED_LETTER, '$1$1')]);
    }
}

/** The index of a line of `text` that holds a listed term, if any does. */
export function lineWithTerm(text: string, { words, stems }: TermList): number | undefined {
  const term = new RegExp(`(?<!\\p{L})(?:${words.join('|')})s?(?!\\p{L})|${stems.join('|')}`, 'u');
  for (const reading of readingsOf(text)) {
    const suspect = reading.replace(INNOCENT, ',');
    const at = suspect.search(term);
    if (at !== -1) return suspect.slice(0, at).split('\n').length - 1;
  }
  return undefined;
}
