// A sign-up, from /tournament until its tournament's ending. Nothing here reads a clock or the store, and each change does
// nothing the second time.
import * as z from 'zod/mini';
import { seededDice } from '../../../core/dice.js';
import type { Competitor } from '../../../core/duel/competitor.js';
import { MAX_COMPETITORS } from '../../../core/limits.js';
import type { DocumentKind } from '../../../functions/store/documents.js';
import { NOBODY, snowflake } from '../../ids.js';
import { GameSetup, Player, playersWithout, type Start, withSetup } from '../../members/game-setup.js';
import { MESSAGE_FIELDS } from '../../members/stored-messages.js';

export const MAX_TOURNAMENT_NAME_LENGTH = 60;
export const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
/** Any later, and those who joined have probably gone. */
export const MAX_LATE_MS = 30 * 60_000;

const SignUp = z.object({
  ...MESSAGE_FIELDS,
  guildId: snowflake,
  name: z.string(),
  hostId: snowflake,
  hostModerates: z.boolean(),
  /** In the order of joining. The wizard's name is only for show: wizards are read at Start. */
  entrants: z.array(z.object({ id: snowflake, wizard: z.string() })),
  /** Those who may not join again. */
  removed: z.array(snowflake),
  startsAt: z.nullable(z.number()),
  lastActiveAt: z.number(),
  /** Until then, it counts in the standings only if its host moderates. */
  blockedUntil: z.number(),
  /** Null until that is settled, just after Start. */
  counts: z.nullable(z.boolean()),
  /** It outlasts a start that fails, for as long as the entrants stay the same. */
  draw: z.nullable(GameSetup),
  /** Why it did not start when it should have. */
  setback: z.nullable(z.enum(['late', 'refused', 'failed'])),
  outcome: z.nullable(z.enum(['played', 'cancelled', 'too few', 'lapsed', 'lost'])),
});
export type SignUp = z.infer<typeof SignUp>;

export const SIGN_UPS: DocumentKind<SignUp> = {
  noun: 'sign-up',
  folder: 'sign-ups/',
  format: 1,
  open: (stored) => SignUp.parse(stored),
};

export function isSignUpOpen({ draw, outcome }: SignUp): boolean {
  return outcome === null && !draw?.start;
}

export function hasJoined({ entrants }: SignUp, userId: string): boolean {
  return entrants.some(({ id }) => id === userId);
}

export function whyNotJoin(signUp: SignUp, userId: string): 'closed' | 'removed' | 'full' | undefined {
  if (!isSignUpOpen(signUp)) return 'closed';
  if (signUp.removed.includes(userId)) return 'removed';
  return signUp.entrants.length >= MAX_COMPETITORS && !hasJoined(signUp, userId) ? 'full' : undefined;
}

export function withEntrant(signUp: SignUp, entrant: SignUp['entrants'][number], now: number): SignUp {
  if (whyNotJoin(signUp, entrant.id) || hasJoined(signUp, entrant.id)) return signUp;
  return { ...signUp, entrants: [...signUp.entrants, entrant], draw: null, lastActiveAt: now };
}

export function withoutEntrant(signUp: SignUp, userId: string, now: number): SignUp {
  if (!isSignUpOpen(signUp) || !hasJoined(signUp, userId)) return signUp;
  return {
    ...signUp,
    entrants: signUp.entrants.filter(({ id }) => id !== userId),
    draw: null,
    lastActiveAt: now,
  };
}

/** Only entrants are removed, which bounds the list by those who tapped Join. */
export function withRemoved(signUp: SignUp, userIds: string[], now: number): SignUp {
  const removed = isSignUpOpen(signUp) ? userIds.filter((id) => hasJoined(signUp, id)) : [];
  return removed.reduce(
    (less, id) => ({ ...withoutEntrant(less, id, now), removed: [...less.removed, id] }),
    signUp,
  );
}

export function withWizardName(signUp: SignUp, userId: string, wizard: string): SignUp {
  return isSignUpOpen(signUp)
    ? { ...signUp, entrants: signUp.entrants.map((one) => (one.id === userId ? { ...one, wizard } : one)) }
    : signUp;
}

/** Fisher and Yates's shuffle, in which every order is as likely as any other. */
export function shuffled<T>(items: T[], seed: string): T[] {
  const dice = seededDice(seed, 'draw');
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = dice.roll(last + 1) - 1;
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/** Leaves it as it is if it is not open, has fewer than two, or has an entrant whose wizard is not among `wizards`. */
export function started(
  signUp: SignUp,
  { wizards, seed, start }: { wizards: Map<string, Competitor>; seed: string; start: Start },
): SignUp {
  const contenders = signUp.entrants.flatMap(({ id }): Player[] => {
    const wizard = wizards.get(id);
    return wizard ? [{ owner: id, wizard }] : [];
  });
  if (!isSignUpOpen(signUp) || contenders.length < Math.max(2, signUp.entrants.length)) return signUp;
  return {
    ...signUp,
    startsAt: null,
    setback: null,
    draw: { ...(signUp.draw ?? { seed, contenders: shuffled(contenders, seed) }), start },
  };
}

export function reopened(
  signUp: SignUp,
  playbackId: string,
  setback: 'refused' | 'failed',
  now: number,
): SignUp {
  return signUp.draw?.start?.playbackId === playbackId
    ? { ...withSetup(signUp, { start: null }), counts: null, setback, lastActiveAt: now }
    : signUp;
}

export function endedAs(signUp: SignUp, outcome: 'cancelled' | 'too few' | 'lapsed'): SignUp {
  return isSignUpOpen(signUp) ? { ...signUp, outcome } : signUp;
}

export function holdsId(signUp: SignUp, userId: string): boolean {
  return signUp.hostId === userId || hasJoined(signUp, userId) || signUp.removed.includes(userId);
}

export function signUpWithout(userId: string, signUp: SignUp): SignUp {
  const left = withoutEntrant(signUp, userId, signUp.lastActiveAt);
  return {
    ...withSetup(left, { contenders: playersWithout(userId, left.draw?.contenders ?? []) }),
    hostId: left.hostId === userId ? NOBODY : left.hostId,
    entrants: left.entrants.filter(({ id }) => id !== userId),
    removed: left.removed.filter((id) => id !== userId),
  };
}
