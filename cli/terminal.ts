import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { styleText } from 'node:util';
import { writeProblem, type Note, type Reading, type Refusal } from '../core/text/problems.js';
import { EXIT } from './failure.js';

type Style = 'bold' | 'dim' | 'red' | 'yellow';

/** Waits for a slow reader, so that a long log is never held in memory. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function printJson(value: object): Promise<void> {
  return print(`${JSON.stringify(value, null, 2)}\n`);
}

/** For what is not a result. */
export function remark(text: string, style?: Style): void {
  process.stderr.write(`${style ? styleText(style, text, { stream: process.stderr }) : text}\n`);
}

function printNotes(notes: Note[]): void {
  for (const note of notes) remark(writeProblem({ ...note, message: `note: ${note.message}` }), 'yellow');
}

export function printProblems({ problems, notes }: Pick<Refusal, 'problems' | 'notes'>): void {
  for (const problem of problems) remark(writeProblem(problem), 'red');
  printNotes(notes);
  if (problems.length > 0) process.exitCode = EXIT.refused;
}

/** Thrown to end a command whose input was refused. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super('The input was refused.');
  }
}

/** The value of a reading, once its notes are printed. */
export function accept<T>(reading: Reading<T>): T {
  if (!reading.ok) throw new Refused(reading);
  printNotes(reading.notes);
  return reading.value;
}

/** Prints a log a round at a time. With `pause` it waits for Enter after each, until standard input ends. */
export async function printRounds(rounds: Iterable<string>, pause: boolean): Promise<void> {
  const keyboard = pause ? createInterface({ input: process.stdin, terminal: false }) : undefined;
  let lines = keyboard?.[Symbol.asyncIterator]();
  for (const round of rounds) {
    await print(
      round.replace(/^Round \d+$/m, (title) => styleText('bold', title, { stream: process.stdout })),
    );
    if (!lines) continue;
    process.stderr.write(styleText('dim', 'Press Enter to go on ', { stream: process.stderr }));
    if ((await lines.next()).done) lines = undefined;
    // The typed Enter has moved down a line. Go back, and clear the prompt.
    process.stderr.write(lines && process.stdin.isTTY && process.stderr.isTTY ? '\x1b[1A\x1b[2K' : '\n');
  }
  keyboard?.close();
}
