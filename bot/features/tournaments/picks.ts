// Whom spectators have backed. A game never depends on these, so they are stored beside it, in its sign-up.
import * as z from 'zod/mini';
import type { MatchResult } from '../../../core/wizards/tournament/bracket.js';
import { snowflake } from '../../ids.js';

/** By match, then by member: the position in the roster of the wizard that they backed. A match is named by its two positions, as "3-4". */
export const Picks = z.record(z.string(), z.record(snowflake, z.number()));
export type Picks = z.infer<typeof Picks>;

const matchKey = (pair: number[]): string => pair.join('-');

export function withPick(picks: Picks | undefined, pair: number[], userId: string, side: number): Picks {
  return { ...picks, [matchKey(pair)]: { ...picks?.[matchKey(pair)], [userId]: pair[side] } };
}

/** How many have backed each side. */
export function crowdSplit(picks: Picks | undefined, pair: number[]): number[] {
  const backed = Object.values(picks?.[matchKey(pair)] ?? {});
  return pair.map((position) => backed.filter((other) => other === position).length);
}

/** How many each member got right. If two meet twice, the picks are on their later match. */
export function rightPicks(picks: Picks | undefined, matches: MatchResult[]): Record<string, number> {
  const winners = new Map(matches.map(({ a, b, winner }) => [matchKey([a, b]), winner]));
  const right: Record<string, number> = {};
  for (const [key, match] of Object.entries(picks ?? {})) {
    for (const [userId, backed] of Object.entries(match))
      if (backed === winners.get(key)) right[userId] = (right[userId] ?? 0) + 1;
  }
  return right;
}

export function picksWithout(userId: string, picks: Picks): Picks {
  return Object.fromEntries(
    Object.entries(picks).map(([key, { [userId]: _pick, ...others }]) => [key, others]),
  );
}
