import type { JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import { visiblePart, withCommas } from '../../../core/text/words.js';
import type { Address } from './address.js';
import { Page } from './context.js';
import { Link } from './parts.js';

const MAX_SUGGESTIONS = 8;
/** Letters that Unicode does not take apart into a plain one and a mark. */
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  þ: 'th',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  // A sigma has another shape at the end of a word, which is where a half-typed name has it.
  ς: 'σ',
};

/** A name as someone might type it: without case, accents or apostrophes, and with spaces for dashes. */
function searchKey(text: string): string {
  return visiblePart(text)
    .toLowerCase()
    .replace(/['‘’ʼ`´"“”]/g, '')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[\p{Pd} ]+/gu, ' ')
    .replace(/[^ -~]/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** Words may be typed in any order, but the name that has them as typed comes first. */
function closeness(key: string, typed: string): number {
  return Number(key === typed) + Number(key.includes(typed));
}

export interface Findable {
  label: string;
  to: Address;
}

/** A box to type a name into, with the matches under it. Enter goes to the first. */
export function Search({ noun, among }: { noun: string; among: Findable[] }): JSX.Element {
  const { navigation } = useContext(Page);
  const [text, setText] = useState('');
  const keyed = useMemo(() => among.map((one) => ({ ...one, key: searchKey(one.label) })), [among]);
  const matchesOf = (typed: string): typeof keyed =>
    typed === ''
      ? []
      : keyed
          .filter(({ key }) => typed.split(' ').every((word) => key.includes(word)))
          .sort((x, y) => closeness(y.key, typed) - closeness(x.key, typed));
  const found = matchesOf(searchKey(text));
  const goToFirst = (typed: string): void =>
    matchesOf(searchKey(typed))
      .slice(0, 1)
      .forEach(({ to }) => navigation?.go(to));
  return (
    <div role="search">
      <input
        type="search"
        placeholder={`Find a ${noun}`}
        aria-label={`Find a ${noun}`}
        autocomplete="off"
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && goToFirst(currentTarget.value)}
      />
      <div class="matches" aria-live="polite">
        {found.slice(0, MAX_SUGGESTIONS).map(({ label, to }) => (
          <Link to={to}>
            <bdi>{label}</bdi>
          </Link>
        ))}
        {found.length > MAX_SUGGESTIONS && (
          <p class="quiet">And {withCommas(found.length - MAX_SUGGESTIONS)} more. Keep typing.</p>
        )}
        {found.length === 0 && text.trim() !== '' && <p class="quiet">No {noun} has that name.</p>}
      </div>
    </div>
  );
}
