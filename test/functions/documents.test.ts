import { expect, test, vi } from 'vitest';
import * as z from 'zod/mini';
import { deleteOldDamaged } from '../../functions/store/damaged.js';
import { DiskStore } from '../../functions/store/disk.js';
import { Documents } from '../../functions/store/documents.js';
import { StoreUnavailableError } from '../../functions/store/store.js';
import { file, scratchFolder, textOf } from '../support/files.js';
import { watched } from '../support/functions.js';
import { times } from '../support/rosters.js';

const KIND = {
  noun: 'tally',
  folder: 'tallies/',
  storageVersion: 2,
  migrations: [({ total }) => ({ format: 2, count: total })],
  schema: z.object({ format: z.literal(2), count: z.number() }),
};
const addOne = (old) => ({ format: 2, count: (old?.count ?? 0) + 1 });

function open() {
  const store = watched(new DiskStore(scratchFolder()));
  return {
    store,
    documents: new Documents(store, KIND),
    put: (key, json) => store.putIfAbsent(`tallies/${key}.json`, file(JSON.stringify(json)).bytes),
  };
}

test('a hundred changes at once are all made, in order, with two writes', async () => {
  const { store, documents } = open();

  const seen = await Promise.all(times(100, () => documents.update('a', addOne)));

  expect(seen.map(({ count }) => count)).toEqual(times(100, (index) => index + 1));
  expect(store.calls.filter((call) => call.startsWith('put'))).toHaveLength(2);
});

test("another process's change is kept, and seen", async () => {
  const { store, documents } = open();
  const other = new Documents(store, KIND);

  for (const writer of [documents, other, documents, other]) await writer.update('a', addOne);

  expect(await documents.get('a')).toEqual({ format: 2, count: 4 });
});

test('a write that the store retried, and then refused because of its own first try, counts as made', async () => {
  const { store, documents } = open();
  const put = store.putIfAbsent;
  store.putIfAbsent = async (...args) => (await put(...args), put(...args));

  expect(await documents.update('a', (old) => old ?? addOne())).toEqual({ format: 2, count: 1 });
  expect(store.calls.at(-1)).toBe('get tallies/a.json');
});

test('a change that throws fails alone, and an outage fails all who wait', async () => {
  const { store, documents } = open();
  const refuse = () => {
    throw new Error('No.');
  };

  const results = await Promise.allSettled(
    [addOne, refuse, addOne].map((change) => documents.update('a', change)),
  );
  store.failing = () => 'before';
  await expect(documents.update('a', addOne)).rejects.toThrow(StoreUnavailableError);
  store.failing = () => undefined;

  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect((await documents.get('a')).count).toBe(2);
});

test('an older format is migrated, and a newer one is left as it is', async () => {
  const { store, documents, put } = open();
  await Promise.all([put('old', { format: 1, total: 7 }), put('new', { format: 3 })]);

  expect(await documents.get('old')).toEqual({ format: 2, count: 7 });
  await expect(documents.update('new', addOne)).rejects.toThrow(
    'This tally has format 3, which is newer than format 2',
  );
  expect(store.calls.filter((call) => call.startsWith('put'))).toHaveLength(2);
});

test('create leaves what is there, and delete takes the key away', async () => {
  const { documents, put } = open();
  await put('a', { format: 2, count: 5 });

  expect(
    [await documents.create('a', addOne()), await documents.create('b', addOne())].map(({ count }) => count),
  ).toEqual([5, 1]);
  await documents.delete('a');
  expect([await documents.keys(), await documents.get('a')]).toEqual([['b'], undefined]);
});

test.for(['', '{"format":2,"cou', '{"format":2}', 'null', '[]'])(
  'the damaged document %j is kept for 7 days, and starts afresh',
  async (text) => {
    const { store, documents } = open();
    await store.putIfAbsent('tallies/a.json', file(text).bytes);
    const copiesAfter = async (days) => {
      const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + days * 86_400_000);
      await deleteOldDamaged(store);
      clock.mockRestore();
      return Promise.all(
        (await store.list('damaged/')).map(async (key) => textOf((await store.get(key)).bytes)),
      );
    };

    expect(await documents.update('a', addOne)).toEqual({ format: 2, count: 1 });
    expect([await copiesAfter(6.9), await copiesAfter(7)]).toEqual([[text], []]);
  },
);

test("a delete never removes another process's change, which it has not seen", async () => {
  const { store, documents } = open();
  await documents.update('a', addOne);
  const { deleteIfUnchanged } = store;
  store.deleteIfUnchanged = async (...args) => (
    await new Documents(store, KIND).update('a', addOne),
    deleteIfUnchanged(...args)
  );

  await documents.update('a', (old) => (old.count === 1 ? undefined : old));

  expect((await documents.get('a')).count).toBe(2);
});

test.for([
  [false, 30],
  [true, 0],
])(
  'with staysInMemory %s, recalling 30 MB of documents a second time takes %i reads',
  async ([staysInMemory, reads]) => {
    const { store, put } = open();
    const documents = new Documents(store, { ...KIND, staysInMemory });
    const keys = times(30, String);
    for (const key of keys) await put(key, { format: 2, count: 1, padding: 'x'.repeat(1e6) });
    for (const key of keys) await documents.recall(key);
    store.calls.length = 0;

    for (const key of keys) await documents.recall(key);

    expect(store.calls).toHaveLength(reads);
  },
);
