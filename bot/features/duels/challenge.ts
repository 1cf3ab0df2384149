// A challenge, from when it is made until its Rematch button lapses. Nothing here reads a clock or the store.
import * as z from 'zod/mini';
import type { DocumentKind } from '../../../functions/store/documents.js';
import { snowflake } from '../../ids.js';
import {
  Format1Setup,
  GameSetup,
  phaseOfSetup,
  Player,
  playersWithout,
  type Start,
  withSetup,
} from '../../members/game-setup.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import { MESSAGE_FIELDS } from '../../members/message-document.js';
import { wizardsHash } from '../../members/wizard.js';

export const CHALLENGE_LIFE_MS = 60 * 60_000;

const Challenge = z.object({
  format: z.literal(2),
  ...MESSAGE_FIELDS,
  /** The id of the command or press that made it. Ids rise with time, so this orders challenges. */
  madeBy: snowflake,
  /**
   * The challenger, then whoever is challenged, or null for anyone. These are the wizards as first posted, and a member's own
   * present one is used in their place. On Accept they move into `setup`.
   */
  sides: z.array(z.nullable(Player)),
  isPractice: z.boolean(),
  /** Whether its message pings whoever is challenged. */
  pings: z.optional(z.boolean()),
  /** Each side's chance to win, once both are known. */
  odds: z.nullable(z.array(z.number())),
  /** For a rematch: a hash of each side's wizard in the duel before. */
  earlier: z.optional(z.array(z.string())),
  /** Set on Accept: whether it goes into the players' records, and whether either has yet to use `/wizard`. */
  isRecorded: z.optional(z.boolean()),
  needsHint: z.optional(z.boolean()),
  /** Each side's wins in this run of rematches, before this duel. */
  score: z.array(z.number()),
  /** When the challenge lapses, or after its duel, when the Rematch button does. */
  lapsesAt: z.number(),
  setup: z.nullable(GameSetup),
  outcome: z.nullable(z.enum(['fought', 'declined', 'withdrawn', 'lapsed', 'failed'])),
  /** The id of the challenge that its Rematch button made. */
  rematch: z.nullable(z.string()),
});
export type Challenge = z.infer<typeof Challenge>;

function fromFormat1(stored: unknown): object {
  const { draw: setup, ...rest } = z.looseObject({ draw: Format1Setup }).parse(stored);
  return { ...rest, format: 2, setup, ...(setup && { sides: [] }) };
}

export const CHALLENGES: DocumentKind<Challenge> = {
  noun: 'challenge',
  folder: 'challenges/',
  format: 2,
  open: (stored, format) => Challenge.parse(format === 1 ? fromFormat1(stored) : stored),
};

/** After a duel it is `fought` while Rematch works. It is `closed` if there was no duel. */
export function phaseOfChallenge({
  setup,
  outcome,
}: Challenge): 'open' | 'starting' | 'playing' | 'fought' | 'closed' {
  if (outcome) return outcome === 'fought' ? 'fought' : 'closed';
  return phaseOfSetup(setup);
}

export function sidesOf({ setup, sides }: Challenge): (Player | null)[] {
  return setup?.players ?? sides;
}

export function ownersOf(challenge: Challenge): (string | null)[] {
  return sidesOf(challenge).map((side) => side?.owner ?? null);
}

export function mayAccept(challenge: Challenge, userId: string): boolean {
  const [challenger, challenged] = sidesOf(challenge);
  return challenged ? challenged.owner === userId : challenger?.owner !== userId;
}

export function hashOfSides(sides: (Player | null)[]): string {
  return wizardsHash(sides.flatMap((side) => side?.wizard ?? []));
}

export interface Acceptance extends Pick<Challenge, 'odds' | 'isRecorded' | 'needsHint'> {
  players: Player[];
  seed: string;
  start: Start;
  names: HiddenNames;
}

/** Only an open challenge can be accepted or closed, so of two answers at once, the first stands. */
export function accepted(
  challenge: Challenge,
  { players, seed, start, names, ...facts }: Acceptance,
): Challenge {
  if (phaseOfChallenge(challenge) !== 'open' || start.at >= challenge.lapsesAt) return challenge;
  const shown = players.map(({ owner, wizard }) => ({ owner, wizard: names.wizardOf(owner, wizard) }));
  return { ...challenge, ...facts, sides: [], setup: { seed, players: shown, start } };
}

export function closedAs(challenge: Challenge, outcome: 'declined' | 'withdrawn' | 'lapsed'): Challenge {
  return phaseOfChallenge(challenge) === 'open' ? { ...challenge, outcome } : challenge;
}

export function scoreAfter({ score, setup }: Challenge): number[] {
  return score.map((wins, side) => wins + (setup?.result?.tally.wins[side] ?? 0));
}

export function challengeWithout(userId: string, challenge: Challenge): Challenge {
  const without = { ...closedAs(challenge, 'withdrawn'), sides: playersWithout(userId, challenge.sides) };
  return withSetup(without, { players: playersWithout(userId, challenge.setup?.players ?? []) });
}
