// What a member may choose for a wizard of their own. The solver then sets its hit points.
import type { Competitor } from '../duel/competitor.js';
import { count, quote } from '../../text/words.js';
import type { Entry, FieldValue } from './field-value.js';
import { FIELD_OF } from './fields.js';

export type FairRange = readonly [least: number, most: number];

export const MAX_FAIR_NAME_LENGTH = 32;

/** For each field: how many lines of it a fair wizard may have, and the range of each number on a line. */
export const FAIR_RANGES = {
  pow: { lines: 1, numbers: [[14, 18]] },
  def: { lines: 1, numbers: [[16, 20]] },
  attacks: {
    lines: 2,
    numbers: [
      [5, 50],
      [6, 20],
    ],
  },
  heals: {
    lines: 1,
    numbers: [
      [5, 30],
      [2, 10],
      [5, 20],
    ],
  },
  environmentals: {
    lines: 1,
    numbers: [
      [5, 40],
      [2, 5],
      [2, 4],
    ],
  },
  wimpyChances: {
    lines: 1,
    numbers: [
      [5, 30],
      [2, 10],
    ],
  },
} as const satisfies Record<
  Exclude<keyof Competitor, 'name' | 'hp' | 'look'>,
  { lines: number; numbers: readonly FairRange[] }
>;

const FAIR_FIELDS = Object.entries(FAIR_RANGES).map(([property, ranges]) => ({
  field: FIELD_OF[property as keyof typeof FAIR_RANGES],
  ...ranges,
}));

/** A field's ranges in words, as "ATT, up to 2 lines: chance 5 to 50, most damage 6 to 20". */
export function describeFairRanges(): string[] {
  return FAIR_FIELDS.map(({ field, lines, numbers }) => {
    const ranges = numbers.map(
      ([least, most], at) => `${field.repeats ? `${field.numbers[at].label} ` : ''}${least} to ${most}`,
    );
    return `${field.key}${field.repeats ? `, up to ${count(lines, 'line')}` : ''}: ${ranges.join(', ')}`;
  });
}

/** Why a line that was read is not a fair wizard's. `times` counts the competitor's lines of that field, this one included. */
export function fairFaults({ field, value }: Entry, { numbers, text }: FieldValue, times: number): string[] {
  const faults: string[] = [];
  if (Array.from(text).length > MAX_FAIR_NAME_LENGTH)
    faults.push(
      `The ${field.text} ${quote(text)} is over a fair wizard's limit of ${MAX_FAIR_NAME_LENGTH} characters. Shorten it.`,
    );
  const fair = FAIR_FIELDS.find((other) => other.field === field);
  if (fair && field.repeats && times > fair.lines)
    faults.push(`A fair wizard has at most ${count(fair.lines, `${field.key} line`)}. Remove this one.`);
  fair?.numbers.forEach(([least, most], at) => {
    const what = field.repeats
      ? `In ${field.key} ${quote(value)}, the ${field.numbers[at].label}`
      : field.key;
    if (numbers[at] < least || numbers[at] > most)
      faults.push(`${what} is ${numbers[at]}. For a fair wizard, write ${least} to ${most}.`);
  });
  return faults;
}
