import type { Competitor } from '../duel/competitor.js';

/** The corners of the fair ranges. Each beats the next, and the last beats the first. */
export const CIRCLE = ['Reckless', 'Armoured', 'Elusive', 'Tough'] as const;
export const STANCE_NAMES = [...CIRCLE, 'Balanced'] as const;
export type StanceName = (typeof STANCE_NAMES)[number];

/** The fair hit points follow from these. */
export const STANCES: Record<StanceName, Pick<Competitor, 'pow' | 'def'>> = {
  Reckless: { pow: 18, def: 16 },
  Armoured: { pow: 18, def: 20 },
  Elusive: { pow: 14, def: 20 },
  Tough: { pow: 14, def: 16 },
  Balanced: { pow: 16, def: 18 },
};

export const WHAT_BEATS_WHAT = [...CIRCLE, CIRCLE[0]].join(' beats ');

/** Other numbers are legal, and have no stance's name. */
export function stanceOf({ pow, def }: Pick<Competitor, 'pow' | 'def'>): StanceName | undefined {
  return STANCE_NAMES.find((name) => STANCES[name].pow === pow && STANCES[name].def === def);
}

export function beatenBy(stance: StanceName | undefined): StanceName | undefined {
  const at = CIRCLE.findIndex((name) => name === stance);
  return at === -1 ? undefined : CIRCLE[(at + 1) % CIRCLE.length];
}
