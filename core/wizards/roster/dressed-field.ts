import { withoutListMarks } from '../../text/dressing.js';
import { visiblePart } from '../../text/words.js';
import { fieldNamed } from './field-names.js';

/** A label, its colon, and any emphasis that closes after the colon. */
const LABELLED = /^([^:\uff1a]{1,60})[:\uff1a]([*_`]{0,4})/;
/** Whatever is no letter, but for a comment's # and the ~~ that strikes a line out. */
const AROUND_LABEL = /^([^\p{L}#~]*)(\p{L}[\p{L}_]*?)([^\p{L}]*)$/u;

/** A field as it would be typed plainly, if the line is one with emphasis, a bullet, wide letters or invisible marks. */
export function plainField(text: string): string | undefined {
  if (!/[:\uff1a]/.test(text)) return undefined;
  const line = withoutListMarks(text.trim());
  const [start, label, afterColon] = LABELLED.exec(line) ?? [];
  if (!start) return undefined;
  const [, before, word = '', after] = AROUND_LABEL.exec(visiblePart(label.normalize('NFKC'))) ?? [];
  // "POW 12: strong" is no field.
  if (!fieldNamed(word) || /\d/.test(after)) return undefined;
  // Stars after the colon belong to the value, unless they close some before the label.
  const value = ((/[*_`]/.test(before) && after === '' ? '' : afterColon) + line.slice(start.length)).trim();
  return `${word}: ${value}`.trimEnd();
}
