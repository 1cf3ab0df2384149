// A challenge, from when it is made until its Rematch button lapses. Nothing here reads a clock or the store.
import * as z from 'zod/mini';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { STANCE_NAMES, type StanceName } from '../../../core/wizards/roster/stances.js';
import type { DocumentKind } from '../../../functions/store/documents.js';
import { snowflake } from '../../ids.js';
import {
  GameSetup,
  phaseOfSetup,
  Player,
  playersWithout,
  type Start,
  withSetup,
} from '../../members/game-setup.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import { MESSAGE_FIELDS } from '../../members/message-document.js';
import { Version1Setup, Version2Setup } from '../../members/setup-migrations.js';
import { wizardsHash } from '../../members/wizard.js';

export const CHALLENGE_LIFE_MS = 60 * 60_000;

/** One for each side. Null is no stance. */
const Stances = z.array(z.nullable(z.enum(STANCE_NAMES)));

const Challenge = z.object({
  format: z.literal(3),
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
  /** What each side has chosen. It is secret until the duel begins. */
  stances: z.optional(Stances),
  /** Set from Accept until the stances have been given to the wizards in `setup`. */
  isChoosing: z.optional(z.boolean()),
  /** Set from then on: the numbers that the wizards have without their stances. */
  usual: z.optional(z.array(z.object({ pow: z.number(), def: z.number(), hp: z.number() }))),
  /** For a rematch: what each side chose in the duel before. */
  earlierStances: z.optional(Stances),
  /** Each side's chance to win, once the stances are known. */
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

function fromVersion1(stored: unknown): object {
  const { draw: setup, ...rest } = z.looseObject({ draw: Version1Setup }).parse(stored);
  return { ...rest, format: 2, setup, ...(setup && { sides: [] }) };
}

/** Format 2 could hold a practice duel that a crash had left open. */
function fromVersion2(stored: unknown): object {
  const old = z.looseObject({ setup: Version2Setup }).parse(stored);
  const isStuck = old.isPractice === true && !old.setup?.start && !old.outcome;
  return { ...old, format: 3, ...(isStuck && { outcome: 'failed' }) };
}

export const CHALLENGES: DocumentKind<Challenge> = {
  noun: 'challenge',
  folder: 'challenges/',
  storageVersion: 3,
  migrations: [fromVersion1, fromVersion2],
  schema: Challenge,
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

/** The sides without their stances for this duel. */
export function usualSidesOf(challenge: Challenge): (Player | null)[] {
  return sidesOf(challenge).map(
    (side, at) => side && { ...side, wizard: { ...side.wizard, ...challenge.usual?.[at] } },
  );
}

export function wizardsOn(sides: (Player | null)[]): Competitor[] {
  return sides.flatMap((side) => side?.wizard ?? []);
}

export function stancesOf({ stances = [null, null] }: Challenge): z.infer<typeof Stances> {
  return stances;
}

/** The challenger's choice is final, and can be made until the duel begins. */
export function withChallengersStance(challenge: Challenge, stance: StanceName): Challenge {
  const [own, other] = stancesOf(challenge);
  const mayChoose = phaseOfChallenge(challenge) === 'open' || (challenge.isChoosing && !challenge.outcome);
  return mayChoose && own === null ? { ...challenge, stances: [stance, other] } : challenge;
}

/** `duel` was worked out for `stances`. If the challenger has chosen since, nothing changes. */
export function withStancesTaken(
  challenge: Challenge,
  stances: z.infer<typeof Stances>,
  duel: { wizards: Competitor[]; odds: number[] | null },
): Challenge {
  const { setup, isChoosing } = challenge;
  if (!setup || !isChoosing || stancesOf(challenge)[0] !== stances[0]) return challenge;
  const numbersOf = ({ pow, def, hp }: Competitor): Pick<Competitor, 'pow' | 'def' | 'hp'> => ({
    pow,
    def,
    hp,
  });
  const players = setup.players.map(({ owner, wizard }, side) => ({
    owner,
    wizard: { ...wizard, ...numbersOf(duel.wizards[side]) },
  }));
  const usual = setup.players.map(({ wizard }) => numbersOf(wizard));
  return { ...withSetup(challenge, { players }), isChoosing: undefined, usual, odds: duel.odds };
}

export function ownersOf(challenge: Challenge): (string | null)[] {
  return sidesOf(challenge).map((side) => side?.owner ?? null);
}

export function mayAccept(challenge: Challenge, userId: string): boolean {
  const [challenger, challenged] = sidesOf(challenge);
  return challenged ? challenged.owner === userId : challenger?.owner !== userId;
}

export function hashOfSides(sides: (Player | null)[]): string {
  return wizardsHash(wizardsOn(sides));
}

export interface Acceptance extends Pick<Challenge, 'isRecorded' | 'needsHint'> {
  /** Of whoever accepts. */
  stance: StanceName | null;
  players: Player[];
  seed: string;
  start: Start;
  names: HiddenNames;
}

/** Only an open challenge can be accepted or closed, so of two answers at once, the first stands. */
export function accepted(
  challenge: Challenge,
  { players, seed, start, names, stance, ...facts }: Acceptance,
): Challenge {
  if (phaseOfChallenge(challenge) !== 'open' || start.at >= challenge.lapsesAt) return challenge;
  const shown = players.map(({ owner, wizard }) => ({ owner, wizard: names.wizardOf(owner, wizard) }));
  return {
    ...challenge,
    ...facts,
    stances: [stancesOf(challenge)[0], stance],
    isChoosing: true,
    odds: null,
    sides: [],
    setup: { seed, players: shown, start },
  };
}

export function closedAs(challenge: Challenge, outcome: 'declined' | 'withdrawn' | 'lapsed'): Challenge {
  return phaseOfChallenge(challenge) === 'open' ? { ...challenge, outcome } : challenge;
}

export function scoreAfter({ score, setup }: Challenge): number[] {
  return score.map((wins, side) => wins + Number(setup?.result?.matches[0].winner === side));
}

export function challengeWithout(userId: string, challenge: Challenge): Challenge {
  const without = { ...closedAs(challenge, 'withdrawn'), sides: playersWithout(userId, challenge.sides) };
  return withSetup(without, { players: playersWithout(userId, challenge.setup?.players ?? []) });
}
