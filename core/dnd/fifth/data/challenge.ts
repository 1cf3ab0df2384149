// Experience points, from SRD 5.2.

const XP_OF_FRACTIONS = new Map([
  [0, 10],
  [0.125, 25],
  [0.25, 50],
  [0.5, 100],
]);

/** From challenge 1 to 30. */
// oxfmt-ignore
const XP_BY_CHALLENGE = [
  200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000,
  15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
];

/** One hero's budget for a fight of each difficulty, from level 1 to 20. */
// oxfmt-ignore
const BUDGETS = {
  Low: [50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600, 1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400],
  Moderate: [75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300, 2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10_700, 13_200],
  High: [100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100, 4100, 4700, 5400, 6200, 7800, 9800, 11_700, 14_200, 17_200, 22_000],
};

export interface XpRating {
  /** The lowest difficulty whose budget covers the foes. */
  label: keyof typeof BUDGETS | 'Above High';
  xp: number;
  /** Of that difficulty, or of High. */
  budget: number;
}

export function xpOf(challenge: number): number | undefined {
  return XP_OF_FRACTIONS.get(challenge) ?? XP_BY_CHALLENGE[challenge - 1];
}

export function rateByXp(levels: number[], xp: number): XpRating {
  const budgetFor = (label: keyof typeof BUDGETS): number =>
    levels.reduce((sum, level) => sum + BUDGETS[label][level - 1], 0);
  const label = (['Low', 'Moderate', 'High'] as const).find((one) => xp <= budgetFor(one));
  return { label: label ?? 'Above High', xp, budget: budgetFor(label ?? 'High') };
}
