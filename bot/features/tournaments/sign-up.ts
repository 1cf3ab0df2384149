// A sign-up, from /tournament until its tournament's ending. Nothing here reads a clock or the store, and each change is
// idempotent.
import * as z from 'zod/mini';
import { seededDice } from '../../../core/dice.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import type { DocumentKind } from '../../../functions/store/documents.js';
import { NOBODY, snowflake } from '../../ids.js';
import {
  GameSetup,
  isPlayedBy,
  phaseOfSetup,
  Player,
  playersWithout,
  type Start,
  withSetup,
} from '../../members/game-setup.js';
import { MESSAGE_FIELDS } from '../../members/message-document.js';
import { Version1Setup, Version2Setup } from '../../members/setup-migrations.js';
import { MEMBERS_FORMATS, roomIn } from './format.js';
import { Picks, picksWithout } from './picks.js';

/** What a sign-up has if a schedule opened it. */
const Week = z.object({
  scheduleId: z.string(),
  /** The start that the schedule gave it, whatever it is changed to. */
  scheduledAt: z.number(),
  /** The role that its present message pings. */
  pingRole: z.nullable(snowflake),
  isReminded: z.boolean(),
  /** Set once the schedule has been told how the week went. Until then the sign-up is not deleted, so it cannot open twice. */
  scheduleState: z.optional(z.enum(['running', 'stopped'])),
});

const SignUp = z.object({
  format: z.literal(3),
  ...MESSAGE_FIELDS,
  guildId: snowflake,
  name: z.string(),
  /** `NOBODY` for a scheduled one, and once its host has been forgotten. */
  hostId: snowflake,
  hostModerates: z.boolean(),
  week: z.optional(Week),
  /** Without it, the number of entrants decides. */
  chosenFormat: z.optional(z.enum(MEMBERS_FORMATS)),
  /** In the order of joining. Their wizards are read at Start. */
  entrants: z.array(snowflake),
  /** Those who may not join again. This outlasts `/forget`. */
  removed: z.array(snowflake),
  startsAt: z.nullable(z.number()),
  lastActiveAt: z.number(),
  /** Whether it counts in the standings. That is settled just after Start, and is null until then. */
  counts: z.nullable(z.boolean()),
  /** It is kept after a start that fails, until the entrants change. */
  setup: z.nullable(GameSetup),
  picks: z.optional(Picks),
  /** Why it did not start when it should have. */
  setback: z.nullable(z.enum(['late', 'refused', 'failed'])),
  outcome: z.nullable(z.enum(['played', 'cancelled', 'too few', 'lapsed', 'missed', 'lost'])),
  /** Set while it waits for Start because it was late: when it should have started, and when that was noticed. */
  delay: z.optional(z.object({ dueAt: z.number(), noticedAt: z.number() })),
  /** What its entrants are still to be told. */
  notice: z.optional(z.object({ of: z.enum(['end', 'delay', 'move']), at: z.number() })),
  /** When they were last told of a move. */
  moveToldAt: z.optional(z.number()),
});
export type SignUp = z.infer<typeof SignUp>;

function fromVersion1(stored: unknown): object {
  const old = z
    .looseObject({ draw: Version1Setup, entrants: z.array(z.object({ id: snowflake })) })
    .parse(stored);
  return { ...old, format: 2, setup: old.draw, entrants: old.entrants.map(({ id }) => id) };
}

function fromVersion2(stored: unknown): object {
  const OldWeek = z.looseObject({ schedule: z.optional(z.string()) });
  const old = z
    .looseObject({ setup: Version2Setup, week: z.optional(OldWeek), owesNotice: z.optional(z.boolean()) })
    .parse(stored);
  const scheduleState = old.week?.schedule === 'goes on' ? 'running' : old.week?.schedule;
  return {
    ...old,
    format: 3,
    // One that has been drawn may have been played already, and there were only knockouts.
    ...(old.setup && { chosenFormat: 'knockout' }),
    week: old.week && { ...old.week, scheduleState },
    notice: old.owesNotice ? { of: 'end', at: 0 } : undefined,
  };
}

export const SIGN_UPS: DocumentKind<SignUp> = {
  noun: 'sign-up',
  folder: 'sign-ups/',
  storageVersion: 3,
  migrations: [fromVersion1, fromVersion2],
  schema: SignUp,
};

export function newSignUp(
  fields: Pick<
    SignUp,
    | 'id'
    | 'guildId'
    | 'channelId'
    | 'name'
    | 'hostId'
    | 'hostModerates'
    | 'startsAt'
    | 'week'
    | 'chosenFormat'
  >,
  now: number,
): SignUp {
  return {
    format: 3,
    ...fields,
    messageId: null,
    entrants: [],
    removed: [],
    lastActiveAt: now,
    counts: null,
    setup: null,
    setback: null,
    outcome: null,
  };
}

export function isOfficial({ week, hostModerates }: SignUp): boolean {
  return week !== undefined || hostModerates;
}

export function withWeek(signUp: SignUp, changes: Partial<z.infer<typeof Week>>): SignUp {
  return signUp.week ? { ...signUp, week: { ...signUp.week, ...changes } } : signUp;
}

export function phaseOfSignUp({ setup, outcome }: SignUp): 'open' | 'starting' | 'playing' | 'over' {
  return outcome ? 'over' : phaseOfSetup(setup);
}

export function isSignUpOpen(signUp: SignUp): boolean {
  return phaseOfSignUp(signUp) === 'open';
}

export function whyNotJoin(signUp: SignUp, userId: string): 'closed' | 'removed' | 'full' | undefined {
  if (!isSignUpOpen(signUp)) return 'closed';
  if (signUp.removed.includes(userId)) return 'removed';
  return signUp.entrants.length >= roomIn(signUp) && !signUp.entrants.includes(userId) ? 'full' : undefined;
}

export function withEntrant(signUp: SignUp, userId: string, now: number): SignUp {
  if (whyNotJoin(signUp, userId) || signUp.entrants.includes(userId)) return signUp;
  return { ...signUp, entrants: [...signUp.entrants, userId], setup: null, lastActiveAt: now };
}

export function withoutEntrant(signUp: SignUp, userId: string, now: number): SignUp {
  if (!isSignUpOpen(signUp) || !signUp.entrants.includes(userId)) return signUp;
  return {
    ...signUp,
    entrants: signUp.entrants.filter((id) => id !== userId),
    setup: null,
    lastActiveAt: now,
  };
}

/** Only entrants are removed, which bounds the list by those who tapped Join. */
export function withRemoved(signUp: SignUp, userIds: string[], now: number): SignUp {
  const removed = isSignUpOpen(signUp) ? userIds.filter((id) => signUp.entrants.includes(id)) : [];
  return removed.reduce(
    (less, id) => ({ ...withoutEntrant(less, id, now), removed: [...less.removed, id] }),
    signUp,
  );
}

/** Fisher and Yates's shuffle, in which every order is as likely as any other. */
export function shuffled<T>(items: T[], seed: string): T[] {
  const dice = seededDice(seed, 'draw');
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = dice.roll(last + 1) - 1;
    const swapped = order[last];
    order[last] = order[other];
    order[other] = swapped;
  }
  return order;
}

/** Changes nothing unless it is open, has at least two entrants, and `wizards` has the wizard of each. */
export function started(
  signUp: SignUp,
  { wizards, seed, start }: { wizards: Map<string, Competitor>; seed: string; start: Start },
): SignUp {
  const players = signUp.entrants.flatMap((id): Player[] => {
    const wizard = wizards.get(id);
    return wizard ? [{ owner: id, wizard }] : [];
  });
  if (!isSignUpOpen(signUp) || players.length < Math.max(2, signUp.entrants.length)) return signUp;
  return {
    ...signUp,
    startsAt: null,
    setback: null,
    delay: undefined,
    notice: undefined,
    setup: { ...(signUp.setup ?? { seed, players: shuffled(players, seed) }), start },
  };
}

export function reopened(
  signUp: SignUp,
  playbackId: string,
  setback: 'refused' | 'failed',
  now: number,
): SignUp {
  return isPlayedBy(signUp, { id: playbackId })
    ? { ...withSetup(signUp, { start: null }), counts: null, setback, lastActiveAt: now }
    : signUp;
}

export function endedAs(signUp: SignUp, outcome: 'cancelled' | 'too few' | 'lapsed' | 'missed'): SignUp {
  if (!isSignUpOpen(signUp)) return signUp;
  const owesNotice = signUp.entrants.length > 0 && outcome !== 'lapsed';
  return { ...signUp, outcome, notice: owesNotice ? { of: 'end', at: signUp.lastActiveAt } : undefined };
}

export function holdsId(signUp: SignUp, userId: string): boolean {
  const hasPicked = Object.values(signUp.picks ?? {}).some((match) => userId in match);
  return signUp.hostId === userId || signUp.entrants.includes(userId) || hasPicked;
}

export function signUpWithout(userId: string, signUp: SignUp): SignUp {
  const left = withoutEntrant(signUp, userId, signUp.lastActiveAt);
  return {
    ...withSetup(left, { players: playersWithout(userId, left.setup?.players ?? []) }),
    hostId: left.hostId === userId ? NOBODY : left.hostId,
    entrants: left.entrants.filter((id) => id !== userId),
    picks: left.picks && picksWithout(userId, left.picks),
  };
}
