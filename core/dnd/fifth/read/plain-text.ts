import { cleanText } from '../../../text/words.js';

/** Most lines have nothing to take off, and one test tells so. */
const SURELY_PLAIN = /^[a-z\d"(](?:[a-z\d"'(),.;+/-]| (?! ))*$/i;
/** Homebrewery's frames and breaks. */
const HOMEBREWERY =
  /\{\{[\w,:#%-]{0,80}|\}\}|^\\(?:page|column)\w*$|<\/?(?:br|div|p|b|i|em|strong)\b[^<>]{0,100}>/g;

/** A line as it reads on the page: without Markdown, a table's bars, or a printer's dashes and ligatures. */
export function plainText(text: string): string {
  if (text.length < 200 && SURELY_PLAIN.test(text)) return text;
  return cleanText(text)
    .replace(/[\ufb00-\ufb06\uff01-\uff5e]/g, (joined) => joined.normalize('NFKC'))
    .replace(/[\u2212\u2010-\u2013]/g, '-')
    .replace(/\u00ad/g, '')
    .replace(HOMEBREWERY, ' ')
    .replace(/\[([^[\]]{0,200})\]\([^()]{0,400}\)/g, '$1')
    .replace(/(?<=[\p{L})] ?)\* ?(?=\d{1,7}$)/u, ' x')
    .replace(/[*_`]/g, '')
    .replace(/\||::/g, ' ')
    .replace(/\s+/g, ' ')
    .replace(/^(?: ?[>#]){0,20} ?(?:[-•] (?=[\p{L}\d]))?/u, '')
    .replace(/^[- :=]*$/, '')
    .trim();
}
