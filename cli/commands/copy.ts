import { resolve } from 'node:path';
import { cleanText, count, quote } from '../../core/text/words.js';
import { applyPlan, type CopyPlan, planCopy } from '../../functions/store/copy.js';
import { DiskStore } from '../../functions/store/disk.js';
import { StoreUnavailableError, type WholeStore } from '../../functions/store/store.js';
import { EXIT, Failure } from '../failure.js';
import { progressMeter } from '../progress.js';
import { loadSettings } from '../settings.js';
import { print, remark } from '../terminal.js';

async function storeAt(place: string): Promise<WholeStore> {
  if (place !== '' && !/^(\w+:\/\/|s3:)/i.test(place)) return new DiskStore(resolve(place));
  const bucket = /^s3:\/\/([^/]+)\/?$/i.exec(place)?.[1];
  if (!bucket)
    throw new Failure(
      `${quote(place)} is no store. Give a folder, or a whole bucket like s3://my-bucket.`,
      EXIT.usage,
    );
  const { S3Store } = await import('../../functions/store/s3.js');
  return new S3Store(bucket);
}

const forExample = (keys: string[]): string => `such as ${quote(keys[0])}`;

function whyRefused(
  { missing, different, extra, same }: CopyPlan,
  from: string,
  to: string,
  mayReplace: boolean,
): string | undefined {
  if (missing.length + different.length + same.length === 0)
    return `${from} holds no Spellbrawl data, so nothing was copied or deleted. Give the data folder itself, or the bucket.`;
  if (mayReplace || different.length + extra.length === 0) return undefined;
  const held = [
    ...(different.length > 0
      ? [`${count(different.length, 'file')} with other contents than in ${from}, ${forExample(different)}`]
      : []),
    ...(extra.length > 0 ? [`${count(extra.length, 'file')} that ${from} lacks, ${forExample(extra)}`] : []),
  ];
  return `Nothing was changed, since ${to} holds ${held.join(', and ')}. To overwrite or delete those, and make it an exact copy, add --replace.`;
}

export async function copy(
  from: string,
  to: string,
  { replace = false }: { replace?: boolean },
): Promise<void> {
  // The AWS settings may be in .env.
  loadSettings();
  const source = await storeAt(from);
  const target = await storeAt(to);
  const { report, clear } = progressMeter();
  try {
    const plan = await planCopy(source, target, report);
    const why = whyRefused(plan, cleanText(from), cleanText(to), replace);
    if (why) throw new Failure(why);
    const copied = count(await applyPlan(plan, source, target, report), 'file');
    clear();
    if (plan.foreign.length > 0)
      remark(
        `Not copied: ${count(plan.foreign.length, 'file')} that Spellbrawl did not write, ${forExample(plan.foreign)}.`,
        'yellow',
      );
    await print(
      `Copied and checked ${copied}. Already there: ${plan.same.length}. Deleted: ${plan.extra.length}.\n`,
    );
  } catch (error) {
    clear();
    if (!(error instanceof StoreUnavailableError)) throw error;
    throw new Failure(
      `${cleanText(error.message)}\nThe copy is not complete. Put that right, and run the same command again. What has been copied is kept.`,
    );
  }
}
