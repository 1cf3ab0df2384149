import { distance } from 'fastest-levenshtein';

/** The candidate that a mistyped word most likely means, if any is within `edits` of it. */
export function nearest(word: string, candidates: readonly string[], edits: number): string | undefined {
  let best: string | undefined;
  let allowed = edits;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const apart = distance(word.toLowerCase(), candidate.toLowerCase());
    if (apart <= allowed) {
      best = candidate;
      allowed = apart - 1;
    }
  }
  return best;
}

/** The keyword that a word is a slip for: an edit or two away, or with its letters in another order. */
export function misspelled(word: string, keywords: readonly string[]): string | undefined {
  const sorted = (text: string): string => text.split('').sort().join('');
  // One edit away from two letters is almost any other two.
  const long = keywords.filter(({ length }) => length > 2);
  return (
    nearest(word, long, word.length > 6 ? 2 : 1) ??
    long.find((other) => other.length === word.length && sorted(other) === sorted(word))
  );
}
