import { DecodedFile, type InputFile } from '../../core/text/decode.js';
import type { Refusal } from '../../core/text/problems.js';
import { lineWithTerm } from './match.js';
import { HATE } from './terms.js';

/** It may be posted in the channel, so it does not repeat the term. */
const HAS_HATE =
  'This line has what looks like a term of hate, which I do not post in a server. Change it, and try again. My filter can be wrong: if so, sorry.';

/** Refuses a file for hate alone, since a fantasy game has honest uses for coarse words. */
export function screenFile(file: InputFile): Refusal | undefined {
  const { lines = [] } = new DecodedFile(file);
  const index = lineWithTerm(lines.map(({ text }) => text).join('\n'), HATE);
  if (index === undefined) return undefined;
  return {
    ok: false,
    problems: [{ file: file.name, line: lines[index].number, message: HAS_HATE }],
    notes: [],
  };
}
