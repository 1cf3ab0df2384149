import pMap, { pMapSkip } from 'p-map';
import type { Documents } from '../functions/store/documents.js';
import { isOutage } from './errors.js';
import type { Logger } from './log.js';

const PARALLEL_READS = 32;

/** Every document of a kind. One that cannot be read is reported, and left as it is. An outage throws. */
export async function loadAll<T extends { format: number }>(
  documents: Documents<T>,
  log: Logger,
): Promise<T[]> {
  const load = async (key: string): Promise<T | typeof pMapSkip> => {
    try {
      return (await documents.get(key)) ?? pMapSkip;
    } catch (err) {
      if (isOutage(err)) throw err;
      log.error({ err }, `${documents.pathOf(key)} cannot be read, and was left as it is.`);
      return pMapSkip;
    }
  };
  return pMap(await documents.keys(), load, { concurrency: PARALLEL_READS });
}
