// The renderer draws a box for a character that its font lacks, and has no way to be asked beforehand.

/** The ranges of code points in a TrueType font's character map, from its subtable of format 12. */
function rangesIn(font: Uint8Array): [first: number, last: number][] {
  const view = new DataView(font.buffer, font.byteOffset, font.byteLength);
  const entries = (count: number, start: number, size: number): number[] =>
    Array.from({ length: count }, (_, index) => start + index * size);

  const CMAP = 0x636d6170;
  const table = entries(view.getUint16(4), 12, 16).find((at) => view.getUint32(at) === CMAP) ?? 0;
  const map = view.getUint32(table + 8);
  const subtable = entries(view.getUint16(map + 2), map + 4, 8)
    .map((at) => map + view.getUint32(at + 4))
    .find((at) => view.getUint16(at) === 12);
  if (subtable === undefined) throw new Error('The font has no character map of format 12.');
  return entries(view.getUint32(subtable + 12), subtable + 16, 12).map((at) => [
    view.getUint32(at),
    view.getUint32(at + 4),
  ]);
}

/** A test of whether the font has every character of a text. */
export function glyphTest(font: Uint8Array): (text: string) => boolean {
  const ranges = rangesIn(font);
  const has = (point = 0): boolean => ranges.some(([first, last]) => first <= point && point <= last);
  return (text) => Array.from(text).every((character) => has(character.codePointAt(0)));
}
