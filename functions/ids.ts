import { randomBytes } from 'node:crypto';

/** 128 random bits. Knowing the id is all that it takes to read a result, and nothing lists ids. */
export function newResultId(): string {
  return randomBytes(16).toString('hex');
}

export function isResultId(text: string): boolean {
  return /^[0-9a-f]{32}$/.test(text);
}

export function newSeed(): string {
  return randomBytes(8).toString('hex');
}

/** The options, with a fresh seed if they have none. An empty one is a form's field that was left blank. */
export function withSeed<Options extends { seed: string | undefined }>(
  options: Options,
): Options & { seed: string } {
  return { ...options, seed: options.seed || newSeed() };
}
