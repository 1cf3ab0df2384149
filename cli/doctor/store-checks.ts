import { randomUUID } from 'node:crypto';
import { DAMAGED_FOLDER } from '../../functions/store/damaged.js';
import type { Store } from '../../functions/store/store.js';
import type { Settings } from '../settings.js';
import { Checklist, demand } from './checklist.js';

const FIX = {
  disk: 'Check that SPELLBRAWL_DATA_DIR names a folder that this user may write to, on a file system that has hard links.',
  bucket:
    'Check SPELLBRAWL_BUCKET, AWS_REGION and your AWS keys, and that they may get, put, list and delete in that bucket.',
};
const IGNORES_CONDITIONS =
  'The store ignores conditional writes, so changes could be lost. Use AWS S3, the data folder, or a server that honours If-Match and If-None-Match.';
const IGNORES_DELETE_CONDITIONS =
  'The store ignores If-Match on a delete, so a change that is made just before a deletion could be lost. Use AWS S3, the data folder, or a server that honours it.';

async function tryConditionalDelete(store: Store, key: string, oldVersion: string): Promise<string> {
  const version = await store.putIfAbsent(key, new TextEncoder().encode('last'));
  await store.deleteIfUnchanged(key, oldVersion);
  demand(await store.get(key), IGNORES_DELETE_CONDITIONS);
  await store.deleteIfUnchanged(key, version ?? '');
  if (await store.get(key)) throw new Error('A delete with the right version left the file');
  return 'A delete that had to fail did fail, and the next one worked.';
}

/** Resolves with whether the store can be written. */
export async function checkStore(
  list: Checklist,
  store: Store,
  { SPELLBRAWL_BUCKET: bucket }: Settings,
): Promise<boolean> {
  // The bot's role may use this folder, and the bot empties it of old files, so even an interrupted check leaves nothing for long.
  const key = `${DAMAGED_FOLDER}${Date.now()}-doctor-${randomUUID()}`;
  const [first, second, third] = ['first', 'second', 'third'].map((text) => new TextEncoder().encode(text));
  const fix = bucket ? FIX.bucket : FIX.disk;
  let version = '';

  const canWrite = await list.check('Store write', fix, async () => {
    version = (await store.putIfAbsent(key, first)) ?? '';
    const stored = await store.get(key);
    if (!version || new TextDecoder().decode(stored?.bytes) !== 'first')
      throw new Error('What was written could not be read back');
    return 'A file was written, and read back.';
  });
  if (!canWrite) {
    // The write may have worked, though reading it back did not.
    if (version) await store.delete(key).catch(() => {});
    return false;
  }
  await list.check('Store conditional write', fix, async () => {
    if (!(await store.putIfUnchanged(key, second, version)))
      throw new Error('A write with the right version was refused');
    demand(
      !(await store.putIfAbsent(key, third)) && !(await store.putIfUnchanged(key, third, version)),
      IGNORES_CONDITIONS,
    );
    return 'Two writes that had to fail did fail.';
  });
  await list.check('Store list', fix, async () => {
    if (!(await store.list(DAMAGED_FOLDER)).includes(key)) throw new Error('The listing lacks the file');
    return 'The file is listed.';
  });
  if (store.sweep)
    await list.check('Store folders', fix, async () => {
      await store.sweep?.();
      return "All the bot's folders can be read.";
    });
  const canDelete = await list.check('Store delete', `${fix} The file ${key} is left behind.`, async () => {
    await store.delete(key);
    if (await store.get(key)) throw new Error('The file is still there');
    return 'The file is gone.';
  });
  if (canDelete)
    await list.check(
      'Store conditional delete',
      `${fix} Without conditional deletes, /forget cannot work.`,
      () => tryConditionalDelete(store, key, version).finally(() => store.delete(key)),
    );
  return true;
}
