import { plainSection, type Section } from '../../text/report.js';
import { count, percent } from '../../text/words.js';
import type { PartyOdds } from '../odds.js';
import { marginOf, withCopiesFolded } from '../odds-words.js';

/** A dungeon master reads this at the table, so a long list is cut to its top. */
const MAX_LISTED = 12;

export const SIMPLE_RULES =
  'Simple rules: one attack a turn at a random foe, no critical hits, no spells or healing, and death below 0 HP.';

export const FIFTH_EDITION_EXISTS =
  'For Multiattack, critical hits, area spells and healing, set rules to 5e.';

/** The most likely first. */
export function chanceLines(
  chances: { name: string; chance: number }[],
  noun: string,
  { decimals = 0, most = MAX_LISTED } = {},
): string[] {
  const sorted = chances.toSorted((x, y) => y.chance - x.chance);
  const rest = sorted.length - most;
  return [
    ...sorted.slice(0, most).map(({ name, chance }) => `${name}: ${percent(chance, decimals)}`),
    ...(rest > 0 ? [`And ${count(rest, `more ${noun}`)}, none more likely than these`] : []),
  ];
}

export function describePartyOdds(odds: PartyOdds): Section[] {
  const { samples, meanRounds, teams, characters, copies } = odds;
  const winners = withCopiesFolded(
    teams.map(({ name, win }) => ({ name, chance: win })),
    copies,
  );
  const undecided = 1 - teams.reduce((sum, { win }) => sum + win, 0);
  const dying = withCopiesFolded(
    characters.map(({ name, survives }) => ({ name, chance: 1 - survives })),
    copies,
  );
  return [
    plainSection('The fight', [
      odds.sides,
      ...odds.warnings.map((warning) => `⚠️ ${warning}`),
      SIMPLE_RULES,
      ...(odds.hasTeams ? [FIFTH_EDITION_EXISTS] : []),
      `Sampled from ${count(samples, 'session')}. Under these rules, each chance is within ${marginOf(odds)} points, 19 times in 20.`,
    ]),
    plainSection('Who wins', [
      ...chanceLines(winners, 'team', { decimals: 1 }),
      ...(undecided > 0.5 / samples ? [`No winner: ${percent(undecided, 1)}`] : []),
      `It takes ${meanRounds.toFixed(1)} rounds on average.`,
    ]),
    plainSection('Chance of dying', chanceLines(dying, 'character')),
  ];
}
