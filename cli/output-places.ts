// Where an output really goes, and whether it may go there.
import {
  accessSync,
  constants,
  fstatSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { refusal } from '../core/text/problems.js';
import { cleanText } from '../core/text/words.js';
import { Refused } from './terminal.js';

export type OutputPlace =
  | { kind: 'file'; target: string; mode: number | undefined }
  /** A device, a pipe or a descriptor that the shell opened. It is added to, and never replaced. */
  | { kind: 'device' }
  | { kind: 'stream'; stream: NodeJS.WriteStream };

const NO_SUCH_FOLDER = 'Its folder does not exist. Make the folder, or choose another name.';
const REASONS: Record<string, string> = {
  ENOENT: NO_SUCH_FOLDER,
  ENOTDIR: NO_SUCH_FOLDER,
  EACCES: 'You may not write there. Choose another place.',
  ENOSPC: 'The disk is full. Free some space.',
};

export function whyUnwritable({ code = '', message }: NodeJS.ErrnoException): string {
  return REASONS[code] ?? `It cannot be written: ${cleanText(message)}.`;
}

function refuse(path: string, reason: string): never {
  throw new Refused(refusal(path, `${reason} Nothing was written.`));
}

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    return refuse(path, whyUnwritable(error as NodeJS.ErrnoException));
  }
}

const statOf = (path: string): Stats | undefined =>
  attempt(path, () => statSync(path, { throwIfNoEntry: false }));
const identityIn = ({ dev, ino }: Stats): string => `${dev}:${ino}`;

/** The end of any chain of links, even if nothing is there yet. A loop of links has been refused by `statOf`. */
function targetOf(path: string): string {
  const folder = realpathSync(dirname(path));
  const place = join(folder, basename(path));
  return lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()
    ? targetOf(resolve(folder, readlinkSync(place)))
    : place;
}

/** The same for two names of one file, through links or in another letter case. */
function identityOf(path: string): string {
  const stats = statOf(path);
  return stats ? identityIn(stats) : attempt(path, () => targetOf(path));
}

function placeOf(path: string): OutputPlace {
  const stats = statOf(path);
  if (stats?.isDirectory() || path.endsWith('/')) refuse(path, 'This is a folder. Give the name of a file.');
  const stream = [process.stdout, process.stderr].find(
    ({ fd }) => stats && identityIn(fstatSync(fd)) === identityIn(stats),
  );
  if (stream) return { kind: 'stream', stream };
  if (stats && (!stats.isFile() || /^\/(dev|proc\/self)\/fd\//.test(resolve(path))))
    return { kind: 'device' };
  // Renaming asks only the folder's leave, so the file's is asked here.
  if (stats && (stats.mode & 0o222) === 0)
    refuse(path, 'This file is read-only. Make it writable, or choose another name.');
  if (stats) attempt(path, () => accessSync(path, constants.W_OK));
  return { kind: 'file', target: attempt(path, () => targetOf(path)), mode: stats?.mode };
}

/** Throws if an output would go over an input, over another output, or where it cannot be written. */
export function placesOf(paths: string[], inputs: string[]): OutputPlace[] {
  const taken = new Map(
    inputs.map((path) => [identityOf(path), 'This is one of the inputs, which are never written over.']),
  );
  return paths.map((path) => {
    const reason = statOf(path)?.isFile() === false ? undefined : taken.get(identityOf(path));
    if (reason) refuse(path, `${reason} Choose another name.`);
    const place = placeOf(path);
    if (place.kind === 'file') taken.set(identityOf(path), 'Two results would go to this file.');
    return place;
  });
}
