import { resolve } from 'node:path';
import { DiskStore } from '../functions/store/disk.js';
import type { Store } from '../functions/store/store.js';
import type { Settings } from './settings.js';

export async function openStore({
  SPELLBRAWL_BUCKET: bucket,
  SPELLBRAWL_DATA_DIR: folder,
}: Settings): Promise<Store> {
  if (!bucket) return new DiskStore(resolve(folder));
  // The SDK is slow to load, so only those who use it pay.
  const { S3Store } = await import('../functions/store/s3.js');
  return new S3Store(bucket);
}
