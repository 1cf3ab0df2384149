import { type Reading, refusal } from '../text/problems.js';
import { lengthFault } from '../text/values.js';
import { cleanText, quote } from '../text/words.js';
import { GAME_OPTIONS } from './options.js';

/** A seed is cleaned like a name, so that what is shown with the results replays them on every surface. */
export function readSeed(seed: string): Reading<string> {
  const fault = lengthFault(seed, 'The seed');
  return fault ? refusal('seed', `${fault}.`) : { ok: true, value: cleanText(seed), notes: [] };
}

type ChoiceOf<Name extends 'format' | 'rules' | 'targets'> = (typeof GAME_OPTIONS)[Name]['choices'][number];

/** For callers of the library without types. Every other surface has checked the word already. */
export function readChoice<Name extends 'format' | 'rules' | 'targets'>(
  name: Name,
  word: string | undefined,
): Reading<ChoiceOf<Name> | undefined> {
  const choices: readonly ChoiceOf<Name>[] = GAME_OPTIONS[name].choices;
  const value = choices.find((choice) => choice === word);
  return value || word === undefined
    ? { ok: true, value, notes: [] }
    : refusal(
        name,
        `The ${name} ${name === 'format' ? 'is' : 'are'} ${quote(String(word))}. Give one of: ${choices.join(', ')}.`,
      );
}
export function withSeedRead<T>(
  { seed }: { seed?: string },
  work: (seed: string | undefined) => Reading<T>,
): Reading<T> {
  const read = seed === undefined ? undefined : readSeed(seed);
  return read && !read.ok ? read : work(read?.value);
}
