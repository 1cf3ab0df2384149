import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { applyPlan, planCopy } from '../../functions/store/copy.js';
import { DiskStore } from '../../functions/store/disk.js';
import { S3Store } from '../../functions/store/s3.js';
import { StoreUnavailableError } from '../../functions/store/store.js';
import { newBucket } from '../support/buckets.js';
import { file, ROOT, scratchFolder } from '../support/files.js';
import { runCli } from '../support/processes.js';

const s3 = inject('s3');
const SEASON = join(ROOT, 'test/fixtures/season');
const MEMBER = 'members/800000000000000500.json';

function contentsOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'latin1')]));
}

function season() {
  const folder = scratchFolder();
  cpSync(SEASON, folder, { recursive: true });
  return folder;
}

test.runIf(s3)(
  'a season goes to a bucket and back, byte for byte, and a second run copies nothing',
  async () => {
    const bucket = `s3://${await newBucket(s3)}`;
    const restored = join(scratchFolder(), 'new');
    const run = (...args) => runCli(['copy', ...args], { env: { AWS_ENDPOINT_URL: s3 } });
    const files = Object.keys(contentsOf(SEASON)).length;

    const answers = [await run(SEASON, bucket), await run(SEASON, bucket), await run(bucket, restored)];

    expect(answers.map(({ stdout }) => stdout.match(/\d+/g).map(Number))).toEqual([
      [files, 0, 0],
      [0, files, 0],
      [files, 0, 0],
    ]);
    expect([contentsOf(restored), statSync(restored).mode & 0o777]).toEqual([contentsOf(SEASON), 0o700]);
  },
);

test.runIf(s3)(
  '--replace overwrites and deletes in a bucket, and a key cannot lead out of the folder',
  async () => {
    const name = await newBucket(s3);
    const store = new S3Store(name, { endpoint: s3 });
    await store.putIfAbsent(MEMBER, file('older').bytes);
    await store.putIfAbsent('members/1.json', file('forgotten').bytes);
    const env = { AWS_ENDPOINT_URL: s3 };

    await runCli(['copy', SEASON, `s3://${name}`, '--replace'], { env });

    const plan = await planCopy(new DiskStore(SEASON), store, () => {});
    expect([plan.missing, plan.different, plan.extra]).toEqual([[], [], []]);
    const sly = { listDeep: async () => ['results/../../outside', 'results/a\\..\\b'] };
    expect((await planCopy(sly, new DiskStore(scratchFolder()), () => {})).missing).toEqual([]);
  },
);

test.for([
  {
    has: 'a file differently',
    change: (source) => writeFileSync(join(source, MEMBER), '{}'),
    says: 'with other contents',
  },
  { has: 'a forgotten member', change: (source) => rmSync(join(source, MEMBER)), says: 'lacks' },
])(
  'a target that has $has is left alone, until --replace, which spares what is not ours',
  async ({ change, says }) => {
    const source = season();
    const target = season();
    writeFileSync(join(target, 'notes.txt'), 'mine');
    const before = contentsOf(target);
    change(source);
    writeFileSync(join(source, 'members/2.json'), 'new');

    const refused = await runCli(['copy', source, target]);
    expect([refused.status, refused.stderr, contentsOf(target)]).toEqual([
      1,
      expect.stringMatching(`1 file .*${says}.*--replace`),
      before,
    ]);
    await runCli(['copy', source, target, '--replace']);

    expect(contentsOf(target)).toEqual({ ...contentsOf(source), 'notes.txt': 'mine' });
  },
);

test.for([
  ['no-such-folder', 1, 'holds no Spellbrawl data'],
  ['s3://bucket/folder', 2, 'is no store'],
  ['s3:bucket', 2, 'is no store'],
])('the source %s empties no target', async ([source, status, says]) => {
  const target = season();

  expect(await runCli(['copy', source, target, '--replace'])).toMatchObject({
    status,
    stderr: expect.stringContaining(says),
  });
  expect(contentsOf(target)).toEqual(contentsOf(SEASON));
});

test('a copy that breaks leaves no half result, and goes on when it is run again', async () => {
  const folder = scratchFolder();
  const source = new DiskStore(SEASON);
  const failing = new DiskStore(folder);
  const put = failing.putIfAbsent.bind(failing);
  const writes = [];
  failing.putIfAbsent = (key, bytes) => {
    if (key === MEMBER) return Promise.reject(new StoreUnavailableError('a test', 'it is full'));
    writes.push(put(key, bytes));
    return writes.at(-1);
  };
  const [record] = Object.keys(contentsOf(SEASON)).filter((path) => path.endsWith('record.json'));

  await expect(
    applyPlan(await planCopy(source, failing, () => {}), source, failing, () => {}),
  ).rejects.toThrow('full');
  await Promise.all(writes);
  expect(existsSync(join(folder, record))).toBe(false);

  expect((await runCli(['copy', SEASON, folder])).status).toBe(0);
  expect(contentsOf(folder)).toEqual(contentsOf(SEASON));
});

test('a target that does not keep what it is given is found out', async () => {
  const source = new DiskStore(SEASON);
  const faulty = new DiskStore(scratchFolder());
  const put = faulty.putIfAbsent.bind(faulty);
  faulty.putIfAbsent = (key, bytes) => put(key, key === MEMBER ? bytes.slice(1) : bytes);

  await expect(applyPlan(await planCopy(source, faulty, () => {}), source, faulty, () => {})).rejects.toThrow(
    'did not read back',
  );
});

test("--replace spares someone else's results folder, and what is not Spellbrawl's is named and not copied", async () => {
  const source = season();
  const target = scratchFolder();
  mkdirSync(join(target, 'results'));
  writeFileSync(join(target, 'results/thesis.csv'), 'years of work');
  writeFileSync(join(source, 'members/notes.md'), 'mine');

  const { stderr } = await runCli(['copy', source, target, '--replace']);

  expect(stderr).toContain('members/notes.md');
  expect(contentsOf(target)).toEqual({ ...contentsOf(SEASON), 'results/thesis.csv': 'years of work' });
});

test.for(['season', 'season-2'])('every file that a bot stored in %s is copied', async (fixture) => {
  const plan = await planCopy(
    new DiskStore(join(ROOT, 'test/fixtures', fixture)),
    new DiskStore(scratchFolder()),
    () => {},
  );

  expect([plan.foreign, plan.missing.length > 0]).toEqual([[], true]);
});

test('a link to a disk that is not mounted is an outage, and deletes nothing', async () => {
  const source = season();
  const target = season();
  rmSync(join(source, 'results'), { recursive: true });
  symlinkSync(join(source, 'unmounted'), join(source, 'results'));

  const { status } = await runCli(['copy', source, target, '--replace']);

  expect([status, contentsOf(target)]).toEqual([1, contentsOf(SEASON)]);
});

test("a result's record is deleted before its other files, so that a break leaves no half result", async () => {
  const source = season();
  rmSync(join(source, 'results'), { recursive: true });
  const from = new DiskStore(source);
  const to = new DiskStore(season());
  await to.putIfAbsent(`results/${'0'.repeat(32)}/summary.txt`, file('A summary').bytes);
  const deleted = [];
  to.delete = async (key) => void deleted.push(key.endsWith('record.json'));

  await applyPlan(await planCopy(from, to, () => {}), from, to, () => {});

  expect(deleted.indexOf(false)).toBe(deleted.lastIndexOf(true) + 1);
});
