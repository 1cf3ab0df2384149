// A document that cannot be read is copied here before it is replaced, so that the operator can repair it.
import type { Store } from './store.js';

export const DAMAGED_FOLDER = 'damaged/';
export const DAMAGED_DAYS = 7;

export class DamagedDocumentError extends Error {
  override readonly name = 'DamagedDocumentError';

  constructor(
    readonly noun: string,
    cause: unknown,
  ) {
    super(`The ${noun} is damaged: ${cause instanceof Error ? cause.name : String(cause)}`, { cause });
  }
}

/** Keeps a copy under a key such as `damaged/1798196438998-members-123.json`, and returns that key. */
export async function keepDamaged(store: Store, path: string, bytes: Uint8Array): Promise<string> {
  const key = `${DAMAGED_FOLDER}${Date.now()}-${path.replaceAll('/', '-')}`;
  await store.putIfAbsent(key, bytes);
  return key;
}

export async function deleteOldDamaged(store: Store): Promise<void> {
  const oldest = Date.now() - DAMAGED_DAYS * 24 * 60 * 60 * 1000;
  for (const key of await store.list(DAMAGED_FOLDER))
    if (Number.parseInt(key.slice(DAMAGED_FOLDER.length)) <= oldest) await store.delete(key);
}
