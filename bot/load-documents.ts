import pMap, { pMapSkip } from 'p-map';
import { NewerVersionError } from '../core/api/record.js';
import type { Documents } from '../functions/store/documents.js';

export const PARALLEL_READS = 32;

/** For `catch`: a document in a newer format counts as missing. `Documents` has logged it. */
export function unlessNewer(error: unknown): undefined {
  if (!(error instanceof NewerVersionError)) throw error;
}

/** Every document of a kind that this release can read. An outage throws. */
export async function loadAll<T extends { format: number }>(documents: Documents<T>): Promise<T[]> {
  const load = async (key: string): Promise<T | typeof pMapSkip> =>
    (await documents.get(key).catch(unlessNewer)) ?? pMapSkip;
  return pMap(await documents.keys(), load, { concurrency: PARALLEL_READS });
}
