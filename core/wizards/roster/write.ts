import type { Competitor } from '../duel/competitor.js';
import { cleanText } from '../../text/words.js';
import { FIELDS } from './fields.js';

/** The text of a competitor file, which reads back as these competitors. */
export function writeRoster(competitors: Competitor[], fields = FIELDS): string {
  const linesOf = (competitor: Competitor): string[] =>
    fields.flatMap((field) =>
      field.valuesOf(competitor).map((value) => `${field.key}: ${cleanText(value.join(' '))}\n`),
    );
  return competitors.map((competitor) => linesOf(competitor).join('')).join('\n');
}
