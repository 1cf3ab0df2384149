// Copies a whole store. A copy that is cut short leaves only whole files, so it can be run again.
import pMap from 'p-map';
import { RECORD_FILE } from '../../core/api/file-names.js';
import { OWN_FOLDERS } from './folders.js';
import { type Stored, StoreUnavailableError, type WholeStore } from './store.js';

const AT_ONCE = { concurrency: 16 };

/** `done` is from 0 to 1. */
export type CopyProgress = (task: 'comparing' | 'copying' | 'deleting', done: number) => void;

/** What would make the target the same as the source, by key. */
export interface CopyPlan {
  missing: string[];
  different: string[];
  /** Only the target has these. */
  extra: string[];
  same: string[];
  /** In the source's folders, but with a name that Spellbrawl never gives. */
  foreign: string[];
}

/** A folder of someone else's may well have a `results/` too, so only these are ever copied or deleted. */
const OWN_KEY =
  /^(?:results\/[0-9a-f]{32}\/[a-z]+\.(?:txt|json)|records\/\d+\/\d+\.json|damaged\/\w[\w.-]*|[a-z-]+\/[0-9a-f]+\.json)$/;

/** Hidden names are writes that never finished. */
async function keysIn(store: WholeStore): Promise<string[]> {
  const keys = await Promise.all(OWN_FOLDERS.map((folder) => store.listDeep(`${folder}/`)));
  return keys.flat().filter((key) => !/\/(?:\.[^/]*)?$/.test(key));
}

function isSame(one: Stored | undefined, other: Stored | undefined): boolean {
  return one !== undefined && other !== undefined && Buffer.compare(one.bytes, other.bytes) === 0;
}

/** One group is done before the next begins. */
async function inGroups(
  groups: string[][],
  work: (key: string) => Promise<void>,
  report: (done: number) => void,
): Promise<void> {
  const total = groups.flat().length;
  let done = 0;
  for (const keys of groups) await pMap(keys, (key) => work(key).then(() => report(++done / total)), AT_ONCE);
}

/** Nothing of a result is served without its record, so records are written last and deleted first. */
function withRecordsLast(keys: string[]): string[][] {
  const isRecord = (key: string): boolean => key.endsWith(`/${RECORD_FILE}`);
  return [keys.filter((key) => !isRecord(key)), keys.filter(isRecord)];
}

export async function planCopy(
  source: WholeStore,
  target: WholeStore,
  progress: CopyProgress,
): Promise<CopyPlan> {
  const inSource = await keysIn(source);
  const wanted = new Set(inSource.filter((key) => OWN_KEY.test(key)));
  const there = new Set((await keysIn(target)).filter((key) => OWN_KEY.test(key)));
  const plan: CopyPlan = {
    foreign: inSource.filter((key) => !wanted.has(key)),
    missing: [...wanted].filter((key) => !there.has(key)),
    extra: [...there].filter((key) => !wanted.has(key)),
    different: [],
    same: [],
  };
  const compare = async (key: string): Promise<void> => {
    const [original, copy] = await Promise.all([source.get(key), target.get(key)]);
    (isSame(original, copy) ? plan.same : plan.different).push(key);
  };
  await inGroups([[...there].filter((key) => wanted.has(key))], compare, (done) =>
    progress('comparing', done),
  );
  return plan;
}

/** Each file is read back after it is written. Files that only the target has are deleted last. Resolves with how many were copied. */
export async function applyPlan(
  plan: CopyPlan,
  source: WholeStore,
  target: WholeStore,
  progress: CopyProgress,
): Promise<number> {
  const different = new Set(plan.different);
  let copied = 0;
  async function copy(key: string): Promise<void> {
    const original = await source.get(key);
    // A running bot has deleted it since it was listed.
    if (!original) return different.has(key) ? target.delete(key) : undefined;
    const old = different.has(key) ? await target.get(key) : undefined;
    await (old
      ? target.putIfUnchanged(key, original.bytes, old.version)
      : target.putIfAbsent(key, original.bytes));
    if (!isSame(original, await target.get(key)))
      throw new StoreUnavailableError(
        'being copied to',
        `${key} did not read back as it was written. Stop any bot that uses it.`,
      );
    copied++;
  }
  await inGroups(withRecordsLast([...plan.missing, ...different]), copy, (done) => progress('copying', done));
  await inGroups(
    withRecordsLast(plan.extra).toReversed(),
    (key) => target.delete(key),
    (done) => progress('deleting', done),
  );
  // A half-written file could hold a member who has been forgotten since.
  await target.sweep?.();
  return copied;
}
