import { resolve } from 'node:path';
import { cleanText, count, quote } from '../../core/text/words.js';
import { carryOut, type CopyPlan, planCopy } from '../../functions/store/copy.js';
import { DiskStore } from '../../functions/store/disk.js';
import { StoreUnavailableError, type WholeStore } from '../../functions/store/store.js';
import { EXIT, Failure } from '../failure.js';
import { progressMeter } from '../progress.js';
import { loadSettings } from '../settings.js';
import { print } from '../terminal.js';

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

function whyNot(
  { missing, different, extra, same }: CopyPlan,
  from: string,
  to: string,
  mayReplace: boolean,
): string | undefined {
  if (missing.length + different.length + same.length === 0)
    return `${from} holds no Spellbrawl data, so nothing was copied or deleted. Give the data folder itself, or the bucket.`;
  if (mayReplace || different.length + extra.length === 0) return undefined;
  const held = [
    ...(different.length > 0 ? [`${count(different.length, 'file')} that ${from} has differently`] : []),
    ...(extra.length > 0 ? [`${count(extra.length, 'file')} that ${from} lacks`] : []),
  ];
  return `${to} holds ${held.join(', and ')}, so nothing was changed. To overwrite or delete those, and make it an exact copy, add --replace.`;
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
    const why = whyNot(plan, cleanText(from), cleanText(to), replace);
    if (why) throw new Failure(why);
    await carryOut(plan, source, target, report);
    clear();
    const copied = count(plan.missing.length + plan.different.length, 'file');
    await print(
      `Copied and checked ${copied}. Already there: ${plan.same.length}. Deleted: ${plan.extra.length}.\n`,
    );
  } catch (error) {
    clear();
    if (!(error instanceof StoreUnavailableError)) throw error;
    throw new Failure(
      `${cleanText(error.message)}\nThe copy is not complete. Put that right, and run the same command again: it goes on from here.`,
    );
  }
}
