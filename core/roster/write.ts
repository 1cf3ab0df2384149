import type { Competitor } from '../duel/competitor.js';
import { FIELDS } from './fields.js';

/** The text of a competitor file, which reads back as these competitors. */
export function writeRoster(competitors: Competitor[], fields = FIELDS): string {
  const linesOf = (competitor: Competitor): string[] =>
    fields.flatMap((field) =>
      field.valuesOf(competitor).map((value) => `${field.key}: ${value.join(' ')}\n`),
    );
  return competitors.map((competitor) => linesOf(competitor).join('')).join('\n');
}
