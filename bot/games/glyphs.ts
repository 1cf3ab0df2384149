import { readFile } from 'node:fs/promises';

/**
 * A test of whether the font has every character of a text. The renderer draws a box for one that it lacks, and cannot be asked
 * beforehand, so the build lists the font's characters.
 */
export async function glyphTest(assets: URL): Promise<(text: string) => boolean> {
  const characters = new Set(await readFile(new URL('DejaVuSans.characters.txt', assets), 'utf8'));
  return (text) => Array.from(text).every((character) => characters.has(character));
}
