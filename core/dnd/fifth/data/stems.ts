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
export function stemsOf(text: string): string[] {
  const bare = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/['’\p{M}]/gu, '');
  return (bare.match(/[\p{L}\d]+/gu) ?? []).map(stemOf);
}
