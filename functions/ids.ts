import { createHmac, randomBytes } from 'node:crypto';

export function isResultId(text: string): boolean {
  return /^[0-9a-f]{32}$/.test(text);
}

export function newSeed(): string {
  return randomBytes(8).toString('hex');
}

/** The options, with a fresh seed if they have none. An empty one is a form's field that was left blank. */
export function withSeed<Options extends { seed: string | undefined }>(
  options: Options,
  seed = newSeed(),
): Options & { seed: string } {
  return { ...options, seed: options.seed || seed };
}

export interface RequestIds {
  seed: string;
  resultId: (record: Uint8Array) => string;
}

/**
 * A request's seed and result id, from its `Idempotency-Key` or else from a random key. A retry with the same key stores
 * nothing new. Knowing the id is all that it takes to read a result, so it has 128 bits, and the seed does not give it away.
 */
export function idsFromKey(key = randomBytes(16).toString('hex')): RequestIds {
  const hash = (data: string | Uint8Array): string => createHmac('sha256', key).update(data).digest('hex');
  return { seed: hash('seed').slice(0, 16), resultId: (record) => hash(record).slice(0, 32) };
}
