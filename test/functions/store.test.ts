import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { listen } from '../../cli/listen.js';
import { openStore } from '../../cli/open-store.js';
import { DiskStore } from '../../functions/store/disk.js';
import { S3Store } from '../../functions/store/s3.js';
import { StoreUnavailableError } from '../../functions/store/store.js';
import { newBucket } from '../support/buckets.js';
import { scratchFolder } from '../support/files.js';
import { NOWHERE } from '../support/loopback-only.js';
import { times } from '../support/rosters.js';

const s3 = inject('s3');
const bytes = (...values) => new Uint8Array(values);

function aFileForAFolder() {
  const path = join(scratchFolder(), 'file');
  writeFileSync(path, '');
  return new DiskStore(path);
}

const STORES = [
  {
    kind: 'disk',
    present: true,
    open: async () => new DiskStore(join(scratchFolder(), 'new')),
    broken: aFileForAFolder,
  },
  {
    kind: 'S3',
    present: s3,
    open: async () => new S3Store(await newBucket(s3), { endpoint: s3 }),
    broken: () => new S3Store('bucket', { endpoint: NOWHERE }),
  },
];

for (const { kind, present, open, broken } of STORES) {
  describe.runIf(present)(`the store on ${kind}`, () => {
    let store;
    beforeAll(async () => void (store = await open()));

    test('gives back any bytes, and nothing for a missing key', async () => {
      const version = await store.putIfAbsent('a/bytes', bytes(0, 255, 254, 10));
      await store.putIfAbsent('a/empty', bytes());

      expect(await store.get('a/bytes')).toEqual({ bytes: bytes(0, 255, 254, 10), version });
      expect([(await store.get('a/empty')).bytes, await store.get('a/none')]).toEqual([bytes(), undefined]);
    });

    test('lets one of five racing writers create a key', async () => {
      const versions = await Promise.all(times(5, (index) => store.putIfAbsent('b/race', bytes(index))));

      expect(versions.filter(Boolean)).toHaveLength(1);
      expect((await store.get('b/race')).bytes).toEqual(bytes(versions.findIndex(Boolean)));
    });

    test('replaces a key only at the version that was read', async () => {
      const first = await store.putIfAbsent('c/key', bytes(1));
      const raced = await Promise.all(
        [2, 3].map((value) => store.putIfUnchanged('c/key', bytes(value), first)),
      );

      expect(raced.filter(Boolean)).toEqual([(await store.get('c/key')).version]);
      expect([
        await store.putIfUnchanged('c/key', bytes(4), first),
        await store.putIfUnchanged('c/none', bytes(4), first),
      ]).toEqual([undefined, undefined]);
    });

    test('deletes a key only at the version that was read', async () => {
      const first = await store.putIfAbsent('e/key', bytes(1));
      const second = await store.putIfUnchanged('e/key', bytes(2), first);

      expect([await store.deleteIfUnchanged('e/key', first), (await store.get('e/key')).version]).toEqual([
        false,
        second,
      ]);
      expect([await store.deleteIfUnchanged('e/key', second), await store.get('e/key')]).toEqual([
        true,
        undefined,
      ]);
    });

    test('lists a folder, past one page of S3, and deletes', async () => {
      const keys = times(1002, (index) => `d/${String(index).padStart(4, '0')}`);
      for (let at = 0; at < keys.length; at += 50)
        await Promise.all(keys.slice(at, at + 50).map((key) => store.putIfAbsent(key, bytes())));
      await store.putIfAbsent('d2/other', bytes());
      await store.delete(keys[0]);
      await store.delete('d/none');

      expect([(await store.list('d/')).sort(), await store.list('none/')]).toEqual([keys.slice(1), []]);
    });

    test('never takes an outage for a missing key', async () => {
      const down = broken();

      for (const call of [
        () => down.get('a/b'),
        () => down.putIfAbsent('a/b', bytes()),
        () => down.list('a/'),
      ]) {
        await expect(call()).rejects.toThrow(StoreUnavailableError);
      }
    });
  });
}

test('of two processes on one folder, only one replaces a version', async () => {
  const folder = scratchFolder();
  const stores = times(4, () => new DiskStore(folder));
  const first = await stores[0].putIfAbsent('a/key', bytes(9));

  const raced = await Promise.all(
    stores.map((store, value) => store.putIfUnchanged('a/key', bytes(value), first)),
  );

  expect([raced.filter(Boolean), readdirSync(folder)]).toEqual([
    [(await stores[0].get('a/key')).version],
    ['a'],
  ]);
});

test('the disk store leaves no drafts behind', async () => {
  const folder = scratchFolder();
  const store = new DiskStore(folder);

  await store.putIfUnchanged('a/key', bytes(2), await store.putIfAbsent('a/key', bytes(1)));
  await store.putIfAbsent('a/key', bytes(3));

  expect(readdirSync(join(folder, 'a'))).toEqual(['key']);
});

test('a sweep deletes the drafts that a killed process left, and nothing else', async () => {
  const folder = scratchFolder();
  const store = new DiskStore(folder);
  const kept = ['members/1.json', 'members/.DS_Store', 'results/a/summary.txt'];
  for (const key of [...kept, `members/.${randomUUID()}`, `results/a/.${randomUUID()}`])
    await store.putIfAbsent(key, bytes(1));

  await store.sweep();

  expect(new Set(readdirSync(folder, { recursive: true }))).toEqual(
    new Set([...kept, 'members', 'results', 'results/a']),
  );
});

test("a sweep never enters someone else's folder", async () => {
  const folder = scratchFolder();
  const store = new DiskStore(folder);
  const foreign = `lost+found/.${randomUUID()}`;
  await store.putIfAbsent(foreign, bytes(1));

  await store.sweep();

  expect(await store.get(foreign)).toBeDefined();
});

const modeOf = (...path) => (statSync(join(...path)).mode & 0o777).toString(8);

test("new folders and files are their owner's alone, whatever the umask", async () => {
  const root = join(scratchFolder(), 'new');

  await new DiskStore(root).putIfAbsent('members/1.json', bytes(1));

  expect(['', 'members', 'members/1.json'].map((path) => modeOf(root, path))).toEqual(['700', '700', '600']);
});

test.for([
  { other: 'lost+found', root: '700' },
  { other: 'photos', root: '755' },
])(
  'opening an existing folder that also holds $other closes our folders, and leaves it at $root',
  async ({ other, root }) => {
    const folder = scratchFolder();
    const paths = ['', 'members', other];
    for (const path of paths) {
      mkdirSync(join(folder, path), { recursive: true });
      chmodSync(join(folder, path), 0o755);
    }

    await openStore({ SPELLBRAWL_DATA_DIR: folder });

    expect(paths.map((path) => modeOf(folder, path))).toEqual([root, '700', '755']);
  },
);

test('where a role may list only its own folders, a 403 for a missing key is no outage, and one for a key that is there is', async () => {
  const xml = (status, body) =>
    new Response(body, { status, headers: { 'content-type': 'application/xml' } });
  const server = await listen('127.0.0.1', 0, ({ url }) => {
    const prefix = new URL(url).searchParams.get('prefix');
    if (prefix === null) return xml(403, '<Error><Code>AccessDenied</Code></Error>');
    return xml(
      200,
      `<ListBucketResult>${prefix === 'a/there' ? '<Contents><Key>a/there</Key></Contents>' : ''}</ListBucketResult>`,
    );
  });
  onTestFinished(() => server.close());
  const store = new S3Store('bucket', { endpoint: server.url });

  expect(await store.get('a/missing')).toBeUndefined();
  await expect(store.get('a/there')).rejects.toThrow(StoreUnavailableError);
});
