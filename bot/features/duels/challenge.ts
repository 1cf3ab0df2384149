// A challenge, from when it is made until its Rematch button lapses. Nothing here reads a clock or the store.
import * as z from 'zod/mini';
import type { DocumentKind } from '../../../functions/store/documents.js';
import { snowflake } from '../../ids.js';
import { GameSetup, Player, playersWithout, type Start, withSetup } from '../../members/game-setup.js';
import { MESSAGE_FIELDS } from '../../members/stored-messages.js';

export const CHALLENGE_LIFE_MS = 60 * 60_000;

const Challenge = z.object({
  ...MESSAGE_FIELDS,
  /** The id of the command or press that made it, which tells the older of two. */
  madeBy: snowflake,
  /** The challenger, then whoever is challenged: null while that is anyone. */
  sides: z.array(z.nullable(Player)),
  isPractice: z.boolean(),
  /** Each side's chance to win, once both are known. */
  odds: z.nullable(z.array(z.number())),
  /** Each side's wins in this run of rematches, before this duel. */
  score: z.array(z.number()),
  /** Of the challenge, and once its duel is over, of the Rematch button. */
  lapsesAt: z.number(),
  draw: z.nullable(GameSetup),
  outcome: z.nullable(z.enum(['fought', 'declined', 'withdrawn', 'lapsed', 'failed'])),
  /** The id of the challenge that its Rematch button made. */
  rematch: z.nullable(z.string()),
});
export type Challenge = z.infer<typeof Challenge>;

export const CHALLENGES: DocumentKind<Challenge> = {
  noun: 'challenge',
  folder: 'challenges/',
  format: 1,
  open: (stored) => Challenge.parse(stored),
};

export function isChallengeOpen({ draw, outcome }: Challenge): boolean {
  return draw === null && outcome === null;
}

export function ownersOf({ sides }: Challenge): (string | null)[] {
  return sides.map((side) => side?.owner ?? null);
}

export function mayAccept({ sides: [challenger, challenged] }: Challenge, userId: string): boolean {
  return challenged ? challenged.owner === userId : challenger?.owner !== userId;
}

/** Only an open challenge can be accepted or closed, so of two that cross, the first stands. */
export function accepted(
  challenge: Challenge,
  by: { opponent: Player; odds: number[] | null; seed: string; start: Start },
): Challenge {
  const [challenger] = challenge.sides;
  if (!isChallengeOpen(challenge) || !challenger || by.start.at >= challenge.lapsesAt) return challenge;
  const sides = [challenger, by.opponent];
  return { ...challenge, sides, odds: by.odds, draw: { seed: by.seed, contenders: sides, start: by.start } };
}

export function closedAs(challenge: Challenge, outcome: 'declined' | 'withdrawn' | 'lapsed'): Challenge {
  return isChallengeOpen(challenge) ? { ...challenge, outcome } : challenge;
}

export function scoreAfter({ score, draw }: Challenge): number[] {
  return score.map((wins, side) => wins + (draw?.result?.tally.wins[side] ?? 0));
}

export function challengeWithout(userId: string, challenge: Challenge): Challenge {
  const without = { ...closedAs(challenge, 'withdrawn'), sides: playersWithout(userId, challenge.sides) };
  return withSetup(without, { contenders: playersWithout(userId, challenge.draw?.contenders ?? []) });
}
