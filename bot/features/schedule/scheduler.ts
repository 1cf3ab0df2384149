import { RESTJSONErrorCodes, Routes } from 'discord.js';
import { expiringCache } from '../../async/expiring-cache.js';
import { KeyedTasks } from '../../async/keyed-tasks.js';
import { ask, isDenied } from '../../discord/rest.js';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../durations.js';
import { unlessDenied } from '../../errors.js';
import type { Services } from '../feature.js';
import { isSignUpOpen } from '../tournaments/sign-up.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import {
  afterWeek,
  isFromTheFuture,
  isScheduleStopped,
  opensAt,
  type WeeklySchedule,
  withSkippedWeeksRestored,
} from './schedule.js';
import type { Schedules } from './schedules.js';
import { WeekSignUps } from './week-sign-ups.js';

/** The wall clock can be set, and timers stand still during a suspend, so no wait is longer than this. */
const CHECK_MS = 30_000;
/** How soon a sign-up that Discord refused is tried again, in case a permission has been put right. */
const RETRY_REFUSED_MS = { closed: 15 * MINUTE_MS, gone: DAY_MS };

type Step = () => Promise<unknown>;

/** Does what each schedule needs, when it is due. Once a week's sign-up is open, that does the rest. */
export class WeeklyScheduler {
  readonly tasks: KeyedTasks;
  private readonly weeks: WeekSignUps;
  /** The ids of other bots' schedules that were looked at within the hour. */
  private readonly othersChecked = expiringCache<true>(HOUR_MS, 50_000);

  constructor(
    private readonly schedules: Schedules,
    private readonly signUps: SignUps,
    private readonly services: Services,
  ) {
    const { documents } = schedules.stored;
    this.weeks = new WeekSignUps(schedules, signUps, services);
    this.tasks = new KeyedTasks({
      keys: () => documents.keys(),
      run: (guildId) => this.doWhatIsDue(guildId),
      onFailure: (err, guild) => services.log.warn({ guild, err }, 'A schedule is waiting to try again.'),
    });
    documents.onChange((guildId) => void this.tasks.run(guildId));
  }

  private async doWhatIsDue(guildId: string): Promise<number | undefined> {
    const { stored } = this.schedules;
    const { schedules } = await stored.recall(guildId);
    if (schedules.length === 0) return undefined;
    if (schedules.some((schedule) => this.stepDue(guildId, schedule))) {
      // Another bot on this store may have got further, so they are read afresh.
      for (const schedule of (await stored.of(guildId)).schedules) await this.stepDue(guildId, schedule)?.();
    }
    const waits = schedules.map((schedule) => opensAt(schedule) - Date.now());
    return Math.min(CHECK_MS, ...waits.filter((wait) => wait > 0));
  }

  private stepDue(guildId: string, schedule: WeeklySchedule): Step | undefined {
    const { presence } = this.services;
    const { id, signUpId, nextAt, refusal } = schedule;
    const now = Date.now();
    if (!presence.mayActOn({ guildId })) return undefined;
    if (!presence.isOwn({ ...schedule, guildId }))
      return this.othersChecked.has(id) ? undefined : () => this.takeOverIfAbandoned(guildId, schedule);
    if (this.withClockMended(schedule, now) !== schedule)
      return () => this.schedules.change(guildId, id, (stored) => this.withClockMended(stored, now));

    const signUp = this.signUps.messages.get(signUpId);
    if (signUp && !presence.isOwn(signUp)) return () => this.weeks.takeOver(signUp);
    if (signUp) {
      const hasMoved = isSignUpOpen(signUp) && signUp.week?.scheduledAt !== nextAt;
      return hasMoved ? () => this.weeks.move(schedule) : undefined;
    }

    if (schedule.isPaused || isScheduleStopped(schedule)) return undefined;
    if (now >= nextAt) return () => this.skipWeek(guildId, schedule);
    const retryAt = refusal ? refusal.at + RETRY_REFUSED_MS[refusal.channel] : 0;
    // A refusal that seems to lie in the future was timed by a wrong clock.
    const isWaitingToRetry = refusal !== null && refusal.at <= now && now < retryAt;
    return now >= opensAt(schedule) && !isWaitingToRetry
      ? () => this.weeks.open(guildId, schedule)
      : undefined;
  }

  /** It may be the present clock that is wrong, so whatever could cost entrants their week waits until that is trusted. */
  private withClockMended(schedule: WeeklySchedule, now: number): WeeklySchedule {
    const { clock } = this.services;
    if (isFromTheFuture(schedule, now) && clock.isTrusted())
      return withSkippedWeeksRestored({ ...schedule, notBefore: now }, now);
    const restored = withSkippedWeeksRestored(schedule, now);
    const hasEntrants = Boolean(this.signUps.messages.get(schedule.signUpId)?.entrants.length);
    return restored !== schedule && hasEntrants && !clock.isTrusted() ? schedule : restored;
  }

  private async skipWeek(guildId: string, { id, signUpId, nextAt }: WeeklySchedule): Promise<void> {
    await this.schedules.change(guildId, id, (stored) =>
      stored.nextAt === nextAt ? afterWeek(stored, signUpId, 'missed', Date.now()) : stored,
    );
    this.services.log.info(
      { guild: guildId },
      'A weekly tournament was skipped, since no sign-up was open at its start.',
    );
  }

  /** After a move to a new Discord application, the bot that made a schedule is no longer in its server. */
  private async takeOverIfAbandoned(guildId: string, { id, applicationId }: WeeklySchedule): Promise<void> {
    const { rest, log } = this.services;
    // A bot's user has the id of its application.
    const hasLeft = await ask(rest.get(Routes.guildMember(guildId, applicationId))).then(
      () => false,
      (error: unknown) => unlessDenied(error) ?? isDenied(error, RESTJSONErrorCodes.UnknownMember),
    );
    if (hasLeft) await this.schedules.takeOver(guildId, id);
    this.othersChecked.set(id, true);
    log.warn(
      { guild: guildId },
      hasLeft
        ? `Took over a schedule from Discord application ${applicationId}, whose bot has left the server.`
        : `A schedule belongs to Discord application ${applicationId}, whose bot is still in the server, so this bot does not run it. To move it, remove that bot, or press Take over in /schedule.`,
    );
  }
}
