import type { DecodedFile } from './decode.js';
import { isListItem, plainRow, withoutListMarks } from './dressing.js';
import type { Reading } from './problems.js';

/** The file with its rows made plain, or undefined if they are plain already. */
export function withPlainRows(file: DecodedFile): DecodedFile | undefined {
  return file.rewritten(plainRow);
}

/**
 * Reads a file of rows as it stands, and if that is refused, again without what chat and phones add. In that order, because
 * a name may have quotes or stars of its own. Bullets before several rows that bring in names are a list, and come off first,
 * unless the rows have tabs, which a chat does not keep.
 */
export function readUndressing<T>(
  file: DecodedFile,
  { strict, bringsNames }: { strict?: boolean; bringsNames: boolean },
  read: (file: DecodedFile) => Reading<T>,
): Reading<T> {
  if (strict) return read(file);
  const isList =
    bringsNames &&
    (file.lines ?? []).filter(({ text }) => !text.includes('\t') && isListItem(text)).length > 1;
  const unlisted = isList ? file.rewritten(withoutListMarks) : undefined;
  const asList = unlisted && read(unlisted);
  if (asList?.ok) return asList;

  const asItStands = read(file);
  if (asItStands.ok) return asItStands;
  const plain = withPlainRows(file);
  const asPlain = plain && read(plain);
  return asPlain && (asPlain.ok || asPlain.problems.length <= asItStands.problems.length)
    ? asPlain
    : asItStands;
}
