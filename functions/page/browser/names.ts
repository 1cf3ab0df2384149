import { visiblePart, withCommas } from '../../../core/text/words.js';
import { type Child, element, link, quietLine } from './dom.js';

/** No name can hold a control character, so one marks a name's place in a sentence. */
const MARK = '\u0001';
const MAX_SUGGESTIONS = 8;

/** Everyone in a game. Their names become links to their own views, wherever they stand. */
export class Names {
  constructor(private readonly names: string[]) {}

  /** The same people, with marks for names. Whatever is narrated about them can then be given to `linked`. */
  static marked<T extends { name: string }>(people: T[]): T[] {
    return people.map((one, position) => ({ ...one, name: `${MARK}${position}${MARK}` }));
  }

  /** In a `bdi`, a right-to-left name leaves the words around it in their places. */
  link(position: number): HTMLElement {
    return link({ who: position + 1 }, element('bdi', {}, this.names[position]));
  }

  linked(sentence: string): Child[] {
    return sentence.split(MARK).map((part, index) => (index % 2 === 1 ? this.link(Number(part)) : part));
  }

  /** A box to type a name into, with the matches under it. Enter goes to the first. */
  finder(noun: string): HTMLElement {
    const key = (text: string): string =>
      visiblePart(text).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
    const keys = this.names.map(key);
    const input = element('input', {
      type: 'search',
      placeholder: `Find your ${noun}`,
      'aria-label': `Find your ${noun}`,
      autocomplete: 'off',
    });
    const matches = element('div', { class: 'matches', 'aria-live': 'polite' });
    input.addEventListener('input', () => {
      const typed = key(input.value);
      const found = typed === '' ? [] : [...keys.keys()].filter((position) => keys[position].includes(typed));
      found.sort((x, y) => Number(keys[y] === typed) - Number(keys[x] === typed));
      const rest = found.length - MAX_SUGGESTIONS;
      const word =
        rest > 0
          ? `And ${withCommas(rest)} more. Type on.`
          : typed !== '' && found.length === 0
            ? `No ${noun} has that name.`
            : '';
      matches.replaceChildren(
        ...found.slice(0, MAX_SUGGESTIONS).map((position) => this.link(position)),
        ...(word ? [quietLine(word)] : []),
      );
    });
    input.addEventListener(
      'keydown',
      ({ key: pressed }) => pressed === 'Enter' && matches.querySelector('a')?.click(),
    );
    return element('div', { role: 'search' }, input, matches);
  }
}
