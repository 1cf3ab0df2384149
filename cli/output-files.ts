import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { refusal } from '../core/text/problems.js';
import { cleanText } from '../core/text/words.js';
import { Refused } from './terminal.js';

export interface Output {
  path: string;
  content: string | Uint8Array;
}

const NO_SUCH_FOLDER = 'Its folder does not exist. Make the folder, or choose another name.';
const REASONS: Record<string, string> = {
  ENOENT: NO_SUCH_FOLDER,
  ENOTDIR: NO_SUCH_FOLDER,
  EACCES: 'You may not write there. Choose another place.',
  ENOSPC: 'The disk is full. Free some space.',
};

function refuse(path: string, reason: string): never {
  throw new Refused(refusal(path, `${reason} Nothing was written.`));
}

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    return refuse(path, REASONS[code] ?? `It cannot be written: ${cleanText(message)}.`);
  }
}

const statOf = (path: string): Stats | undefined =>
  attempt(path, () => statSync(path, { throwIfNoEntry: false }));

/** The same for two names of one file, through links or in another letter case. */
function identityOf(path: string): string {
  const stats = statOf(path);
  return stats
    ? `${stats.dev}:${stats.ino}`
    : attempt(path, () => join(realpathSync(dirname(resolve(path))), basename(path)));
}

function checkPlaces(outputs: Output[], inputs: string[]): void {
  const taken = new Map(
    inputs.map((path) => [identityOf(path), 'This is one of the inputs, which are never written over.']),
  );
  for (const { path } of outputs) {
    const stats = statOf(path);
    if (stats?.isDirectory()) refuse(path, 'This is a folder. Give the name of a file.');
    if (stats && !stats.isFile()) continue;
    const reason = taken.get(identityOf(path));
    if (reason) refuse(path, `${reason} Choose another name.`);
    taken.set(identityOf(path), 'Two results would go to this file.');
  }
}

function writeDraft(draft: string, content: Output['content'], mode: number | undefined): void {
  const file = openSync(draft, 'wx', mode);
  try {
    writeFileSync(file, content);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/**
 * Writes every output beside its place, and only then renames them, so that a failure leaves the old files whole.
 * It is synchronous, so that Ctrl-C cannot come between.
 */
export function writeOutputs(outputs: Output[], inputs: string[]): void {
  checkPlaces(outputs, inputs);
  const drafts: string[] = [];
  try {
    const finishes = outputs.map(({ path, content }) => {
      const stats = statOf(path);
      // A device or a pipe, such as /dev/stdout, cannot be replaced.
      if (stats && !stats.isFile()) return () => attempt(path, () => writeFileSync(path, content));
      const target = stats ? realpathSync(path) : path;
      const draft = join(dirname(target), `.spellbrawl-${randomUUID()}`);
      drafts.push(draft);
      attempt(path, () => writeDraft(draft, content, stats?.mode));
      return () => attempt(path, () => renameSync(draft, target));
    });
    for (const finish of finishes) finish();
  } finally {
    for (const draft of drafts) rmSync(draft, { force: true });
  }
}
