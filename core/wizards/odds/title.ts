import type { TableRule } from '../../sampling/budget.js';
import type { Competitor } from '../duel/competitor.js';
import type { Fixture, Seats } from '../tournament/formats/format.js';
import { firstSeats, inPairs, MAX_BATTLES_IN_A_MATCH } from '../tournament/formats/knockout.js';
import { everyPair } from '../tournament/formats/round-robin.js';
import { everyPairing, type PairingsOptions } from './every-pairing.js';
import type { KnownPairings } from './known-pairings.js';
import type { PairOdds } from './pair-odds.js';
import { isSmallTable } from './win-chances.js';

export interface TitleOdds {
  /** In the roster's order. */
  title: { name: string; chance: number }[];
  /** `exact` if every pairing was. */
  method: 'exact' | 'sampled';
  sampledPairings: number;
  /** How many whole tournaments were played, if the chances were found that way. */
  samples?: number;
}

/** Each competitor's chance to win a match against each other. */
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

/** From every pair, in round-robin order. */
function tableOf(size: number, pairs: PairOdds[]): MatchTable {
  const table: MatchTable = { wins: Array.from({ length: size }, () => []), sampled: [] };
  everyPair(size).forEach(({ a, b }, index) => {
    const { winA, draw, method } = pairs[index];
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

export function titleOddsOf(competitors: Competitor[], pairs: PairOdds[]): TitleOdds {
  const table = tableOf(competitors.length, pairs);
  const chances = titleChances(firstSeats(competitors.length), table);
  return {
    title: competitors.map(({ name }, position) => ({ name, chance: chances.get(position) ?? 0 })),
    method: table.sampled.length === 0 ? 'exact' : 'sampled',
    sampledPairings: table.sampled.length,
  };
}

/** Undefined if it is more work than a request may do. */
export function titleOdds(
  competitors: Competitor[],
  options: PairingsOptions,
  allowsTable?: TableRule,
): TitleOdds | undefined {
  const solved = everyPairing(competitors, options, allowsTable);
  return solved && titleOddsOf(competitors, solved.pairs);
}

/** The table that is shown beside a game. Like any extra, it takes only a little memory. */
export function matchChances(competitors: Competitor[], known?: KnownPairings): MatchTable | undefined {
  const solved = everyPairing(competitors, { known }, isSmallTable);
  return solved && tableOf(competitors.length, solved.pairs);
}
