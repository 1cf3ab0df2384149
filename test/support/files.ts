import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

export const read = (path) => readFileSync(join(ROOT, path), 'utf8');
export const file = (content, name = 'input.txt') => ({
  name,
  bytes: typeof content === 'string' ? new TextEncoder().encode(content) : content,
});
export const projectFile = (path) => file(read(path), basename(path));
export const textOf = (bytes) => new TextDecoder().decode(bytes);

/** A new folder, holding these files. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(process.env.SPELLBRAWL_TEST_SCRATCH ?? tmpdir(), 'case-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
