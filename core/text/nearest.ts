import { distance } from 'fastest-levenshtein';

/** The candidate that a mistyped word most likely means, if any is within `edits` of it. */
export function nearest(word: string, candidates: readonly string[], edits: number): string | undefined {
  let best: string | undefined;
  let allowed = edits;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > allowed) continue;
    const apart = distance(word.toLowerCase(), candidate.toLowerCase());
    if (apart <= allowed) [best, allowed] = [candidate, apart - 1];
  }
  return best;
}
