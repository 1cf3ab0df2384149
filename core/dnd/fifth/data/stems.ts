/** Singular and plural give one stem: "hoof" and "hooves", "harpy" and "harpies", "succubus" and "succubi". */
export function stemOf(word: string): string {
  return word
    .replace(/ves$/, 'f')
    .replace(/ies$/, 'i')
    .replace(/(?<=..)(?:[ui]?ses|[ui]?s|es)$/, '')
    .replace(/men$/, 'man')
    .replace(/(?<=..)(?:ie|[eiys])$/, '');
}

/** Case, accents, apostrophes and hyphens do not count. */
export function bareWordsOf(text: string): string[] {
  const bare = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/['’\p{M}]/gu, '');
  return bare.match(/[\p{L}\d]+/gu) ?? [];
}

export function stemsOf(text: string): string[] {
  return bareWordsOf(text).map(stemOf);
}

/** For two words with one stem. "Sp" and "Spi" have the stem of "Spy", but are pieces of other words. */
export function isSameOrPlural(written: string, word: string): boolean {
  return written === word || /(?:s|men)$/.test(written) || written === word.replace(/us$/, 'i');
}
