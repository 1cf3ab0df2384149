import { randomUUID } from 'node:crypto';
import { closeSync, fchmodSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { refusal } from '../core/text/problems.js';
import { cleanText, listInWords } from '../core/text/words.js';
import { placesOf, whyUnwritable } from './output-places.js';
import { Refused } from './terminal.js';

export interface Output {
  path: string;
  content: string | Uint8Array;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function writeDraft(draft: string, content: Output['content'], mode: number | undefined): void {
  const file = openSync(draft, 'wx', mode);
  try {
    if (mode !== undefined) fchmodSync(file, mode);
    writeFileSync(file, content);
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** A reader that has seen enough, such as `head`, is no error. */
async function writeToDevice({ path, content }: Output): Promise<void> {
  await appendFile(path, content).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

/** Runs `cleanUp` after the work, or when a signal such as Ctrl-C ends the program first. */
async function cleaningUp(cleanUp: () => void, work: () => Promise<void>): Promise<void> {
  const release = (): void => {
    cleanUp();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  };
  const stop = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    await work();
  } finally {
    // A signal that came during the work is heard only on a whole turn of the event loop.
    await setImmediate();
    await setImmediate();
    release();
  }
}

/** Writes each file beside its place, then the devices, and only then renames, so that a failure leaves the old files whole. */
export async function writeOutputs(outputs: Output[], inputs: string[]): Promise<void> {
  const places = placesOf(
    outputs.map(({ path }) => path),
    inputs,
  );
  const placed = outputs.map((output, index) => ({ ...output, ...places[index] }));
  const files = placed
    .filter((output) => output.kind === 'file')
    .map((file) => ({ ...file, draft: join(dirname(file.target), `.spellbrawl-${randomUUID()}`) }));

  const written: string[] = [];
  const attempt = async (path: string, action: () => void | Promise<void>): Promise<void> => {
    try {
      await action();
    } catch (error) {
      const outcome =
        written.length === 0
          ? 'No file was changed.'
          : `Only ${listInWords(written.map(cleanText))} got written.`;
      throw new Refused(refusal(path, `${whyUnwritable(error as NodeJS.ErrnoException)} ${outcome}`));
    }
  };

  await cleaningUp(
    () => files.forEach(({ draft }) => rmSync(draft, { force: true })),
    async () => {
      for (const { path, draft, content, mode } of files)
        await attempt(path, () => writeDraft(draft, content, mode));
      for (const device of placed.filter(({ kind }) => kind === 'device')) {
        await attempt(device.path, () => writeToDevice(device));
        written.push(device.path);
      }
      for (const { path, draft, target } of files) {
        await attempt(path, () => renameSync(draft, target));
        written.push(path);
      }
    },
  );
  for (const output of placed) if (output.kind === 'stream') output.stream.write(output.content);
}
