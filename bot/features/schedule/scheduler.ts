import { RESTJSONErrorCodes } from 'discord.js';
import { RetryingTask } from '../../async/retrying-task.js';
import { isDenied } from '../../discord/rest.js';
import { DAY_MS, MINUTE_MS } from '../../durations.js';
import { Denied } from '../../errors.js';
import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import { PerServer } from '../../members/per-server.js';
import type { Services } from '../feature.js';
import { newSignUp, REMINDER_MS, type SignUp } from '../tournaments/sign-up.js';
import type { ScheduleListener, SignUps } from '../tournaments/sign-ups.js';
import {
  afterWeek,
  isScheduleStopped,
  opensAt,
  SCHEDULES,
  type ServerSchedules,
  signUpIdOf,
  type WeeklySchedule,
} from './schedule.js';

/** The wall clock can be set, and timers stand still during a suspend, so no wait is longer than this. */
const CHECK_MS = 30_000;
/** How soon a sign-up that Discord refused is tried again, in case a permission has been put right. */
const RETRY_REFUSED_MS = 15 * MINUTE_MS;

export function channelStateAfter(error: Denied): 'gone' | 'closed' {
  return isDenied(error, RESTJSONErrorCodes.UnknownChannel) ? 'gone' : 'closed';
}

/** Opens each week's sign-up. From then on the sign-up does the rest, and reports back how the week went. */
export class WeeklyScheduler implements ScheduleListener {
  readonly stored: PerServer<ServerSchedules>;
  /** One for each server that has a schedule, so that one server's trouble delays no other. */
  private readonly timers = new Map<string, RetryingTask>();
  private readonly loading: RetryingTask;
  private isStopped = false;

  constructor(
    private readonly services: Services,
    private readonly signUps: SignUps,
  ) {
    signUps.schedules = this;
    this.stored = new PerServer(SCHEDULES, services);
    this.stored.documents.onChange((guildId) => void this.check(guildId));
    this.loading = new RetryingTask(
      async () => {
        for (const guildId of await this.stored.documents.keys()) await this.check(guildId);
        return undefined;
      },
      (err) => services.log.warn({ err }, 'Waiting to try again to read the schedules.'),
    );
  }

  begin(): void {
    this.loading.run();
  }

  stop(): Promise<unknown> {
    this.isStopped = true;
    return Promise.all([this.loading, ...this.timers.values()].map((task) => task.stop()));
  }

  /** Resolves with the schedule as it then is, if it is still there. */
  async change(
    guildId: string,
    id: string,
    change: (schedule: WeeklySchedule) => WeeklySchedule,
  ): Promise<WeeklySchedule | undefined> {
    await this.stored.amend(guildId, (stored) => ({
      ...stored,
      schedules: stored.schedules.map((one) => (one.id === id ? change(one) : one)),
    }));
    return this.stored.peek(guildId).schedules.find((one) => one.id === id);
  }

  async weekEnded({ guildId, week, outcome, setup }: SignUp): Promise<boolean> {
    if (!week) return true;
    const how = outcome === 'too few' ? 'quiet' : setup?.start ? 'played' : 'skipped';
    const after = await this.change(guildId, week.scheduleId, (schedule) =>
      afterWeek(schedule, week.scheduledAt, how, Date.now()),
    ).catch(unlessNewer);
    return !after || !isScheduleStopped(after);
  }

  async postRefused({ guildId, week }: SignUp, error: Denied): Promise<void> {
    if (week) await this.noteRefusal(guildId, week.scheduleId, error);
  }

  private async noteRefusal(guildId: string, id: string, err: Denied): Promise<void> {
    this.services.log.warn({ guild: guildId, err }, 'A scheduled sign-up could not be posted.');
    const refusal = { channel: channelStateAfter(err), at: Date.now() };
    await this.change(guildId, id, (schedule) => ({ ...schedule, refusal }));
  }

  private async check(guildId: string): Promise<void> {
    if (this.isStopped) return;
    const report = (err: unknown): void =>
      this.services.log.warn({ guild: guildId, err }, 'A schedule is waiting to try again.');
    const timer = this.timers.get(guildId) ?? new RetryingTask(() => this.doWhatIsDue(guildId), report);
    this.timers.set(guildId, timer);
    timer.run();
    await timer.idle();
  }

  /** Infinity while it is stopped, or this week's sign-up is there. */
  private dueAt(guildId: string, schedule: WeeklySchedule): number {
    const { nextAt, refusal } = schedule;
    const isIdle =
      isScheduleStopped(schedule) ||
      this.signUps.messages.get(signUpIdOf(schedule)) ||
      !this.services.presence.mayActOn({ ...schedule, guildId });
    if (isIdle) return Infinity;
    const retryAt = refusal ? refusal.at + (refusal.channel === 'gone' ? DAY_MS : RETRY_REFUSED_MS) : 0;
    return Math.min(nextAt, Math.max(opensAt(schedule), retryAt));
  }

  private async doWhatIsDue(guildId: string): Promise<number | undefined> {
    const waitFor = (schedule: WeeklySchedule): number => this.dueAt(guildId, schedule) - Date.now();
    const { schedules } = await this.stored.recall(guildId);
    if (schedules.length === 0) return undefined;
    const wait = Math.min(CHECK_MS, ...schedules.map(waitFor));
    if (wait > 0) return wait;

    // Another bot on this store may have got further, so they are read afresh.
    for (const schedule of (await this.stored.of(guildId)).schedules) {
      const { id, nextAt } = schedule;
      if (waitFor(schedule) > 0) continue;
      if (Date.now() >= nextAt)
        await this.change(guildId, id, (stored) => afterWeek(stored, nextAt, 'skipped', Date.now()));
      else await this.openSignUp(guildId, schedule);
    }
    return CHECK_MS;
  }

  private async openSignUp(guildId: string, schedule: WeeklySchedule): Promise<void> {
    const { id: scheduleId, channelId, name, nextAt } = schedule;
    const { chat, settings } = this.services;
    const newest = await chat
      .as('background')
      .newestId(channelId)
      .catch((error: unknown) => {
        if (!(error instanceof Denied)) throw error;
        return this.noteRefusal(guildId, scheduleId, error);
      });
    if (newest === undefined) return;
    if (schedule.refusal) await this.change(guildId, scheduleId, (stored) => ({ ...stored, refusal: null }));
    const { pingRole = null } = (await settings.of(guildId).catch(unlessNewer)) ?? {};
    const now = Date.now();
    // One that opens at the last moment needs no reminder straight after.
    const week = {
      scheduleId,
      scheduledAt: nextAt,
      pingRole,
      isReminded: nextAt - now < REMINDER_MS + MINUTE_MS,
    };
    const signUp = newSignUp(
      {
        id: signUpIdOf(schedule),
        guildId,
        channelId,
        name,
        hostId: NOBODY,
        hostModerates: false,
        startsAt: nextAt,
        week,
      },
      now,
    );
    await this.signUps.messages.openInBackground(signUp, newest);
  }
}
