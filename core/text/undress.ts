import type { DecodedFile } from './decode.js';
import { isListItem, plainRow, withoutListMarks } from './dressing.js';
import type { Reading } from './problems.js';

/** The file with its rows made plain, or undefined if they are plain already. */
export function withPlainRows(file: DecodedFile): DecodedFile | undefined {
  return file.rewritten(plainRow);
}

/** Bullets before several rows are a list, unless the rows have tabs, which a chat does not keep. */
function withoutBullets(file: DecodedFile): DecodedFile {
  const items = (file.lines ?? []).filter(({ text }) => !text.includes('\t') && isListItem(text));
  return (items.length > 1 ? file.rewritten(withoutListMarks) : undefined) ?? file;
}

/**
 * Reads a file of rows as it stands, and only if that is refused, again without what chat and phones add. One cleaning
 * would not do, because a name may have quotes or stars of its own. Where rows bring in names, bullets come off first. They are put back if that is refused, since "1. Goblin" and "2. Goblin" may be names.
 */
export function readUndressing<T>(
  file: DecodedFile,
  { strict, bringsNames }: { strict?: boolean; bringsNames: boolean },
  read: (file: DecodedFile) => Reading<T>,
): Reading<T> {
  if (strict) return read(file);
  const unlisted = bringsNames ? withoutBullets(file) : file;
  const first = read(unlisted);
  if (first.ok) return first;
  const other = withPlainRows(unlisted) ?? file;
  if (other === unlisted) return first;
  const second = read(other);
  return second.ok || second.problems.length <= first.problems.length ? second : first;
}
