import { visiblePart } from './words.js';

/** Two names are the same if their keys are. Curled apostrophes and full-width letters count as plain, and what is invisible does not count. */
export function nameKey(name: string): string {
  return visiblePart(name)
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFC')
    .replace(/[‘’]/g, "'");
}
