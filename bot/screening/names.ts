// Discord's AutoMod does not read a bot's messages, so the names that members choose are checked here.
import { md } from '../messages/markdown.js';
import { lineWithTerm } from './match.js';
import { HATE, OBSCENITY } from './terms.js';

export function isHateful(text: string): boolean {
  return lineWithTerm(text, HATE) !== undefined;
}

export function isOffensive(name: string): boolean {
  return isHateful(name) || lineWithTerm(name, OBSCENITY) !== undefined;
}

/** Why the first of these names that looks offensive is refused, in markdown. */
export function whyNotNames(names: string[]): string | undefined {
  const name = names.find(isOffensive);
  return (
    name &&
    md`❌ I cannot use the name "${name}", since it looks offensive. My filter can be wrong: if so, sorry, and please choose another.`
      .markdown
  );
}
