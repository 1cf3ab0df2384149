import { RECORD_FILE } from '../../core/api/file-names.js';
import type { ResultFiles } from '../../core/api/result-files.js';
import type { Store } from './store.js';

export function resultKey(id: string, file: string): string {
  return `results/${id}/${file}`;
}

/**
 * The record goes last, and nothing is served without it, so a result exists whole or not at all.
 * Nobody can guess the id, so a key that exists already can only be this request, retried.
 */
export async function saveResult(
  store: Store,
  id: string,
  files: ResultFiles,
  record: Uint8Array,
): Promise<void> {
  await Promise.all(
    Object.entries(files).map(([name, bytes]) => store.putIfAbsent(resultKey(id, name), bytes)),
  );
  await store.putIfAbsent(resultKey(id, RECORD_FILE), record);
}

/** The record goes first, for the same reason. False if there was nothing to delete. */
export async function deleteResult(store: Store, id: string): Promise<boolean> {
  const keys = await store.list(resultKey(id, ''));
  if (keys.length === 0) return false;
  for (const key of new Set([resultKey(id, RECORD_FILE), ...keys])) await store.delete(key);
  return true;
}
