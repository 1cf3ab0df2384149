// A server's weekly tournaments. Nothing here reads a clock or the store, and each change is idempotent.
import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { DAY_MS, HOUR_MS } from '../../durations.js';
import { snowflake } from '../../ids.js';
import type { PerServerKind } from '../../members/per-server.js';
import { Reset } from '../../members/reset.js';
import { nextWeeklyTime, WEEKDAYS } from './weekly-time.js';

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
  /** The start of the week that is in hand. It moves on only when that week's sign-up has closed, or was missed. */
  nextAt: z.number(),
  /** Weeks in a row with too few entrants. */
  quietWeeks: z.number(),
  /** Set when Discord refused its latest post: the channel was `gone`, or `closed` to the bot. */
  refusal: z.nullable(z.object({ channel: z.enum(['gone', 'closed']), at: z.number() })),
});
export type WeeklySchedule = z.infer<typeof WeeklySchedule>;

const ServerSchedules = z.object({ format: z.literal(1), schedules: z.array(WeeklySchedule), reset: Reset });
export type ServerSchedules = z.infer<typeof ServerSchedules>;

export const SCHEDULES: PerServerKind<ServerSchedules> = {
  noun: 'list of schedules',
  folder: 'schedules/',
  format: 1,
  open: (stored) => ServerSchedules.parse(stored),
  empty: { format: 1, schedules: [] },
  lostInDamage:
    "This server's stored schedules were damaged, so it has none. A manager can set them up again with `/schedule`.",
};

export function isScheduleStopped({ quietWeeks }: WeeklySchedule): boolean {
  return quietWeeks >= MAX_QUIET_WEEKS;
}

export function opensAt({ nextAt, opens }: WeeklySchedule): number {
  return nextAt - opens * HOUR_MS;
}

/** The same in every process and after every restart, so a week can have only one sign-up. */
export function signUpIdOf({ id, nextAt }: WeeklySchedule): string {
  return createHash('sha256').update(`${id} ${nextAt}`).digest('hex').slice(0, 12);
}

/** `played` starts the count of quiet weeks afresh. A week that was `skipped`, or cancelled, leaves it as it is. */
export type WeekOutcome = 'played' | 'quiet' | 'skipped';

/** Moves on from the week that starts at `weekAt`, unless it has already. Weeks that are in the past by now are passed over. */
export function afterWeek(
  schedule: WeeklySchedule,
  weekAt: number,
  outcome: WeekOutcome,
  now: number,
): WeeklySchedule {
  if (schedule.nextAt !== weekAt) return schedule;
  return {
    ...schedule,
    // When clocks go back an hour, one time of day comes twice. Looking from a day later passes over the second.
    nextAt: nextWeeklyTime(schedule, Math.max(now, weekAt + DAY_MS)),
    quietWeeks: outcome === 'played' ? 0 : schedule.quietWeeks + Number(outcome === 'quiet'),
  };
}

export function restarted(schedule: WeeklySchedule, now: number): WeeklySchedule {
  const nextAt = schedule.nextAt > now ? schedule.nextAt : nextWeeklyTime(schedule, now);
  return { ...schedule, nextAt, quietWeeks: 0, refusal: null };
}
