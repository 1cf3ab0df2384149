// A server's weekly tournaments. Nothing here reads a clock or the store, and each change is idempotent.
import { createHash } from 'node:crypto';
import { DAY_MS, HOUR_MS, WEEK_MS } from '../../durations.js';
import { snowflake } from '../../ids.js';
import type { PerServerKind } from '../../members/per-server.js';
import { Reset } from '../../members/reset.js';
import { MEMBERS_FORMATS } from '../tournaments/format.js';
import { isSameWeeklyTime, nextWeeklyTime, WEEKDAYS } from './weekly-time.js';
import * as z from 'zod/mini';

export const MAX_SCHEDULES = 7;
/** Discord bans automated posts that only keep a server looking active, so a schedule stops when nobody comes. */
export const MAX_QUIET_WEEKS = 3;

const WeeklySchedule = z.object({
  id: z.string(),
  applicationId: snowflake,
  channelId: snowflake,
  name: z.string(),
  day: z.enum(WEEKDAYS),
  hour: z.int(),
  minute: z.int(),
  zone: z.string(),
  /** How many hours before the start its sign-up opens. */
  opens: z.number(),
  chosenFormat: z.optional(z.enum(MEMBERS_FORMATS)),
  /** The start of the week that is in hand. It moves on only when that week's sign-up has closed, or was missed. */
  nextAt: z.number(),
  /** The id of that week's sign-up. It is stored before the sign-up opens, so a week can have only one. */
  signUpId: z.string(),
  /** Weeks before this time have been held, or came before the schedule. Null in a migrated schedule. */
  notBefore: z.nullable(z.number()),
  isPaused: z.boolean(),
  /** Weeks in a row with too few entrants. */
  quietWeeks: z.number(),
  /** Set when Discord refused its latest post: the channel was `gone`, or `closed` to the bot. */
  refusal: z.nullable(z.object({ channel: z.enum(['gone', 'closed']), at: z.number() })),
});
export type WeeklySchedule = z.infer<typeof WeeklySchedule>;

const ServerSchedules = z.object({ format: z.literal(2), schedules: z.array(WeeklySchedule), reset: Reset });
export type ServerSchedules = z.infer<typeof ServerSchedules>;

/** What an organiser chooses. */
export type ScheduleChoices = Pick<
  WeeklySchedule,
  'name' | 'day' | 'hour' | 'minute' | 'zone' | 'opens' | 'chosenFormat'
>;

/** The same in every process, so that two agree on a sign-up's id. */
function idFrom(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12);
}

function fromVersion1(stored: unknown): object {
  const old = z
    .looseObject({ schedules: z.array(z.looseObject({ id: z.string(), nextAt: z.number() })) })
    .parse(stored);
  const schedules = old.schedules.map((schedule) => ({
    ...schedule,
    signUpId: idFrom(`${schedule.id} ${schedule.nextAt}`),
    notBefore: null,
    isPaused: false,
  }));
  return { ...old, format: 2, schedules };
}

export const SCHEDULES: PerServerKind<ServerSchedules> = {
  noun: 'list of schedules',
  folder: 'schedules/',
  staysInMemory: true,
  storageVersion: 2,
  migrations: [fromVersion1],
  schema: ServerSchedules,
  empty: { format: 2, schedules: [] },
  lostInDamage:
    "This server's stored schedules were damaged, so it has none. A manager can set them up again with `/schedule`.",
};

export function newSchedule(
  fields: ScheduleChoices & Pick<WeeklySchedule, 'id' | 'applicationId' | 'channelId'>,
  notBefore: number,
): WeeklySchedule {
  return {
    ...fields,
    nextAt: nextWeeklyTime(fields, notBefore),
    signUpId: idFrom(fields.id),
    notBefore,
    isPaused: false,
    quietWeeks: 0,
    refusal: null,
  };
}

export function isScheduleStopped({ quietWeeks }: WeeklySchedule): boolean {
  return quietWeeks >= MAX_QUIET_WEEKS;
}

export function isScheduleRunning(schedule: WeeklySchedule): boolean {
  return !schedule.isPaused && !isScheduleStopped(schedule) && schedule.refusal?.channel !== 'gone';
}

export function opensAt({ nextAt, opens }: WeeklySchedule): number {
  return nextAt - opens * HOUR_MS;
}

/** A week is `quiet` if too few came, and `missed` if its time passed without a start. */
export type WeekOutcome = 'played' | 'quiet' | 'cancelled' | 'missed';

/** Moves on from the week of that sign-up, unless it has already. Weeks that are in the past by now are passed over. */
export function afterWeek(
  schedule: WeeklySchedule,
  signUpId: string,
  outcome: WeekOutcome,
  now: number,
): WeeklySchedule {
  if (schedule.signUpId !== signUpId) return schedule;
  // When clocks go back an hour, one time of day comes twice. Looking from a day later passes over the second.
  const dayAfter = schedule.nextAt + DAY_MS;
  return {
    ...schedule,
    nextAt: nextWeeklyTime(schedule, Math.max(now, dayAfter)),
    signUpId: idFrom(signUpId),
    notBefore: outcome === 'missed' ? schedule.notBefore : dayAfter,
    refusal: outcome === 'played' ? null : schedule.refusal,
    quietWeeks: outcome === 'played' ? 0 : schedule.quietWeeks + Number(outcome === 'quiet'),
  };
}

/** A clock that was ahead makes a schedule pass over weeks that have not come yet. This takes it back to the first of them. */
export function withSkippedWeeksRestored(schedule: WeeklySchedule, now: number): WeeklySchedule {
  const { nextAt, notBefore } = schedule;
  // Without `notBefore`, this week may have been cancelled, so only a start that is further off must be wrong.
  const furthest = now + (notBefore === null ? 2 : 1) * WEEK_MS + HOUR_MS;
  if (nextAt <= furthest) return schedule;
  const first = nextWeeklyTime(schedule, Math.max(now, notBefore ?? now));
  return first + DAY_MS < nextAt ? { ...schedule, nextAt: first } : schedule;
}

/** True if its last week, or the day that it was made, lies so far ahead that a clock must have been wrong, then or now. */
export function isFromTheFuture({ notBefore }: WeeklySchedule, now: number): boolean {
  return notBefore !== null && notBefore > now + WEEK_MS + 2 * DAY_MS;
}

/** A week that has been held is not held again at the new time. */
export function edited(schedule: WeeklySchedule, choices: ScheduleChoices, now: number): WeeklySchedule {
  if (isSameWeeklyTime(schedule, choices)) return { ...schedule, ...choices };
  return {
    ...schedule,
    ...choices,
    nextAt: nextWeeklyTime(choices, Math.max(now, schedule.notBefore ?? now)),
  };
}

/** If its start has passed meanwhile, the scheduler moves it on. */
export function restarted(schedule: WeeklySchedule): WeeklySchedule {
  return { ...schedule, isPaused: false, quietWeeks: 0, refusal: null };
}
