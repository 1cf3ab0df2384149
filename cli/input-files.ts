import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { MAX_FILE_BYTES } from '../core/limits.js';
import type { InputFile } from '../core/text/decode.js';
import { type Reading, refusal } from '../core/text/problems.js';
import { cleanText } from '../core/text/words.js';
import { Refused } from './terminal.js';

const NO_SUCH_FILE = 'There is no such file. Check the name, and which folder you are in.';
const REASONS: Record<string, string> = {
  ENOENT: NO_SUCH_FILE,
  ENOTDIR: NO_SUCH_FILE,
  EISDIR: 'This is a folder. Give the name of a file inside it.',
  EACCES: 'You may not read this file. Check its permissions.',
};

/** Reads one byte past the limit at most, which is enough for the file to be refused by name. */
export async function readInput(path: string): Promise<InputFile> {
  try {
    return { name: path, bytes: await buffer(createReadStream(path, { end: MAX_FILE_BYTES })) };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Refused(refusal(path, REASONS[code] ?? `This file cannot be read: ${cleanText(message)}`));
  }
}

/** A refused roster may be a file of another kind. Only then are the readers of those loaded. */
export async function withKindExplained<T>(reading: Reading<T>, file: InputFile): Promise<Reading<T>> {
  return reading.ok ? reading : (await import('../core/api/file-kind.js')).explainNoRoster(reading, file);
}
