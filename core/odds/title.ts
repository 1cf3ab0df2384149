import type { Competitor } from '../duel/competitor.js';
import type { TableRule } from '../sampling/budget.js';
import { firstSeats, inPairs, MAX_BATTLES_IN_A_MATCH, type Seats } from '../tournament/knockout.js';
import type { Fixture } from '../tournament/schedule.js';
import { everyPairing, type PairingsOptions } from './every-pairing.js';
import { isSmallTable } from './win-chances.js';

export interface TitleOdds {
  /** In the roster's order. */
  title: { name: string; chance: number }[];
  /** `exact` if every pairing was. */
  method: 'exact' | 'sampled';
  sampledPairings: number;
}

/** For some of a roster, each one's chance to win a match against each other. */
export interface MatchTable {
  /** By two positions in the roster. */
  wins: number[][];
  /** The pairings that were too large to solve. */
  sampled: Fixture[];
}

/** A draw is fought again, and after the last a coin decides. */
function chanceToWinMatch(win: number, draw: number): number {
  let chance = 1 / 2;
  for (let battle = 0; battle < MAX_BATTLES_IN_A_MATCH; battle++) chance = win + draw * chance;
  return chance;
}

/** The table for those at `positions`, which rise. Undefined if it is more work than a request may do. */
export function matchTable(
  competitors: Competitor[],
  positions: number[],
  options: PairingsOptions,
  allowsTable?: TableRule,
): MatchTable | undefined {
  const solved = everyPairing(
    positions.map((position) => competitors[position]),
    options,
    allowsTable,
  );
  if (!solved) return undefined;
  const table: MatchTable = { wins: competitors.map(() => []), sampled: [] };
  solved.pairs.forEach(({ winA, draw, method }, index) => {
    const { a: first, b: second } = solved.request.order[index];
    const [a, b] = [positions[first], positions[second]];
    table.wins[a][b] = chanceToWinMatch(winA, draw);
    table.wins[b][a] = 1 - table.wins[a][b];
    if (method === 'sampled') table.sampled.push({ a, b });
  });
  return table;
}

/** The chance of each who has a seat to win the bracket from there, by position in the roster. */
export function titleChances(seats: Seats, { wins }: MatchTable): Map<number, number> {
  // A part of the bracket is the chance of each of its entrants to come out of it.
  const advance = (own: Map<number, number>, other: Map<number, number>): [number, number][] =>
    Array.from(own, ([position, chance]) => {
      const beats = [...other].reduce((sum, [foe, isThere]) => sum + isThere * wins[position][foe], 0);
      return [position, other.size === 0 ? chance : chance * beats];
    });
  let parts = seats.map((seat) => new Map(seat === null ? [] : [[seat, 1]]));
  while (parts.length > 1)
    parts = inPairs(parts).map(
      ([upper, lower]) => new Map([...advance(upper, lower), ...advance(lower, upper)]),
    );
  return parts[0];
}

export function titleOdds(
  competitors: Competitor[],
  options: PairingsOptions,
  allowsTable?: TableRule,
): TitleOdds | undefined {
  const table = matchTable(competitors, [...competitors.keys()], options, allowsTable);
  if (!table) return undefined;
  const chances = titleChances(firstSeats(competitors.length), table);
  return {
    title: competitors.map(({ name }, position) => ({ name, chance: chances.get(position) ?? 0 })),
    method: table.sampled.length === 0 ? 'exact' : 'sampled',
    sampledPairings: table.sampled.length,
  };
}

/** Title chances are shown beside a game once this few are left. */
export const MAX_RATED_ENTRANTS = 32;

/** The table that is shown beside a game. Like any extra, it takes only a little memory. */
export function matchChances(competitors: Competitor[], seats: Seats): MatchTable | undefined {
  const positions = seats.filter((seat) => seat !== null).sort((x, y) => x - y);
  return matchTable(competitors, positions, {}, isSmallTable);
}
