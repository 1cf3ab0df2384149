import { cleanText, isBlank, shorten } from '../../../core/text/words.js';
import { Declined } from '../../errors.js';
import { md } from '../../messages/markdown.js';

export const MAX_TOURNAMENT_NAME_LENGTH = 60;

export const UNNAMED = 'Wizard tournament';

export const TOURNAMENT_NAME_OPTION = {
  type: 'String',
  description: 'What to call it',
  max_length: MAX_TOURNAMENT_NAME_LENGTH,
} as const;

export function tournamentName(typed: string | undefined, ifBlank = UNNAMED): string {
  const name = cleanText(typed ?? '').trim();
  return isBlank(name) ? ifBlank : shorten(name, MAX_TOURNAMENT_NAME_LENGTH);
}

/** A name for the result's page, which is public. A mention or a server's emoji in it would hold a Discord id. */
export function publicName(name: string): string {
  return name
    .replace(/<(?:@[!&]?|#|t:|a?:\w+:)\d+(?::\w)?>?(?:['’]s\b)?|\d{15,}/g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

/** A refusal of a command that repeats what was typed, since Discord has emptied the box by then. */
export function declinedCommand(
  why: string,
  command: string,
  typed: Record<string, string | number | undefined>,
): Declined {
  const options = Object.entries(typed).map(([name, value]) => `${name}: ${cleanText(String(value))}`);
  return new Declined(`${why}\n${md`-# You typed: /${command} ${options.join(' ')}`.markdown}`);
}
