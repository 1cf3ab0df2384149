/** With the closing step, no chapter takes more than 20. */
const MAX_STEPS = 19;
const SINGLE_ROUNDS = 12;

/** Names are cut to this where a line of the live view must not wrap on a phone. */
export const SHORT_NAME_LENGTH = 24;

export function liveSteps(rounds: number): number {
  return Math.max(1, Math.min(MAX_STEPS, rounds));
}

/** How many rounds have been shown after that many steps. The first twelve get a step each, and the rest share. */
export function roundsShownAfter(steps: number, rounds: number): number {
  if (rounds <= MAX_STEPS || steps <= SINGLE_ROUNDS) return steps;
  return (
    SINGLE_ROUNDS +
    Math.round(((steps - SINGLE_ROUNDS) * (rounds - SINGLE_ROUNDS)) / (MAX_STEPS - SINGLE_ROUNDS))
  );
}

/** A step, and any before it that were skipped. */
export interface StepRange {
  first: number;
  last: number;
}

/** The rounds that those steps show, and their heading. */
export function roundsInSteps<Round>(
  rounds: Round[],
  { first, last }: StepRange,
): { shown: Round[]; number: number; heading: string } {
  const before = roundsShownAfter(first, rounds.length);
  const number = roundsShownAfter(last + 1, rounds.length);
  const summed = number - before > 1 ? ` (${number - before} in one)` : '';
  return { shown: rounds.slice(before, number), number, heading: `Round ${number}${summed}` };
}
