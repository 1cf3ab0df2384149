import { resolve } from 'node:path';
import { DiskStore } from '../functions/store/disk.js';
import type { Store } from '../functions/store/store.js';
import type { Settings } from './settings.js';
import { remark } from './terminal.js';

/** What `start` writes into the data folder. */
export const EXAMPLE_PAGES = { replay: 'example.html', workshop: 'workshop.html' };

export async function openStore({
  SPELLBRAWL_BUCKET: bucket,
  SPELLBRAWL_DATA_DIR: folder,
}: Settings): Promise<Store> {
  if (bucket) {
    // The SDK is slow to load, so only those who use it pay.
    const { S3Store } = await import('../functions/store/s3.js');
    return new S3Store(bucket);
  }
  const store = new DiskStore(resolve(folder));
  await store
    .makePrivate(Object.values(EXAMPLE_PAGES))
    .catch(({ message }: Error) =>
      remark(`Other users may be able to read the data folder. Make it this user's own. ${message}`, 'red'),
    );
  return store;
}
