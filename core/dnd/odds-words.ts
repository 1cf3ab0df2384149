// Words that the odds of every ruleset share.
import { withCommas } from '../text/words.js';
import type { PartyOdds } from './odds.js';
import type { Copies } from './sheet/teams.js';

/** Copies become one entry, with their mean chance. */
export function withCopiesFolded(
  chances: { name: string; chance: number }[],
  copies: Copies[],
): { name: string; chance: number }[] {
  const groupOf = new Map(
    copies.flatMap((group) => group.members.map((_, index) => [`${group.name} ${index + 1}`, group])),
  );
  const folded = new Map<Copies | number, { name: string; chance: number }>();
  chances.forEach(({ name, chance }, index) => {
    const group = groupOf.get(name);
    const sum = folded.get(group ?? index)?.chance ?? 0;
    folded.set(
      group ?? index,
      group
        ? {
            name: `${group.name} (each of ${withCommas(group.members.length)})`,
            chance: sum + chance / group.members.length,
          }
        : { name, chance },
    );
  });
  // A sum of shares can miss 1 by a rounding error, and would then not be shown as certain.
  return [...folded.values()].map(({ name, chance }) => ({ name, chance: Number(chance.toFixed(12)) }));
}

/** How far a sampled chance may be from the true one, in points. */
export function marginOf({ teams, characters }: Pick<PartyOdds, 'teams' | 'characters'>): string {
  const gaps = [
    ...teams.flatMap(({ win, interval }) => interval.map((end) => Math.abs(end - win))),
    ...characters.flatMap(({ survives, interval }) => interval.map((end) => Math.abs(end - survives))),
  ];
  return (Math.ceil(1000 * Math.max(...gaps)) / 10).toFixed(1);
}
