// How many of a creature a line asks for.
import { NUMBER, numberFrom } from '../../../text/number-words.js';

/** "3 Owlbears", "3x Owlbear", "x3 Owlbear" and "Two wolves". */
const BEFORE = new RegExp(`^[x×]?(${NUMBER})(?: ?[x×*] | ?×| )(\\S.*)$`, 'i');
/** "Owlbear x3", "Owlbear (x3)", "Owlbear *3", "Owlbear, 3", "Owlbear - 3", "Owlbear (3)" and "Owlbear 3x". */
const AFTER = [
  /^(.+?),? ?(?:[ ([]x|[([]?[×*]) ?(\d{1,7})[)\]]?$/i,
  /^(.+?)(?:, ?| - |: | \(| \[)(\d{1,3})[)\]]?$/,
  /^(.+?),? \(?(\d{1,7}) ?[x×]\)?$/i,
];
/** A count on a line of its own. */
export const BARE_COUNT =
  /^\(?(?:[x×*] ?(\d{1,7})|(\d{1,7}) ?[x×]|(?:count|qty|quantity|number):? (\d{1,7}))\)?$/i;

/** "2 Beholders" is meant as creatures, though no such name is known. */
export const COUNTED_NAME = /^\d{1,3}(?: [\p{L}'-]+){1,2}s$|^[\p{L}' -]{1,40} x\d{1,3}$/u;

export interface Counted {
  name: string;
  /** Undefined if no count is given. */
  copies: number | undefined;
}

export function withoutCount(text: string): Counted {
  const after = AFTER.map((pattern) => pattern.exec(text)).find(Boolean);
  if (after) return { name: after[1], copies: Number(after[2]) };
  const before = BEFORE.exec(text);
  return before ? { name: before[2], copies: numberFrom(before[1]) } : { name: text, copies: undefined };
}
