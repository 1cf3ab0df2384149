import { RESTJSONErrorCodes } from 'discord.js';
import { isDenied } from '../../discord/rest.js';
import type { Denied } from '../../errors.js';
import { unlessNewer } from '../../load-documents.js';
import { PerServer } from '../../members/per-server.js';
import type { Services } from '../feature.js';
import type { SignUp } from '../tournaments/sign-up.js';
import type { ScheduleListener } from '../tournaments/sign-ups.js';
import {
  afterWeek,
  isScheduleRunning,
  isScheduleStopped,
  SCHEDULES,
  type ServerSchedules,
  type WeeklySchedule,
  type WeekOutcome,
} from './schedule.js';

export function channelStateAfter(error: Denied): 'gone' | 'closed' {
  return isDenied(error, RESTJSONErrorCodes.UnknownChannel) ? 'gone' : 'closed';
}

function weekOutcomeOf({ outcome, setup }: SignUp): WeekOutcome {
  if (setup?.start) return 'played';
  if (outcome === 'too few') return 'quiet';
  return outcome === 'cancelled' ? 'cancelled' : 'missed';
}

/** Reads and changes the stored schedules. */
export class Schedules implements ScheduleListener {
  readonly stored: PerServer<ServerSchedules>;

  constructor(private readonly services: Services) {
    this.stored = new PerServer(SCHEDULES, services);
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

  takeOver(guildId: string, id: string): Promise<WeeklySchedule | undefined> {
    const applicationId = this.services.presence.applicationId();
    return this.change(guildId, id, (schedule) => ({ ...schedule, applicationId, refusal: null }));
  }

  async hasRunningSchedule(guildId: string): Promise<boolean> {
    return (await this.stored.recall(guildId)).schedules.some(isScheduleRunning);
  }

  async weekEnded(signUp: SignUp): Promise<boolean> {
    if (!signUp.week) return true;
    const after = await this.change(signUp.guildId, signUp.week.scheduleId, (schedule) =>
      afterWeek(schedule, signUp.id, weekOutcomeOf(signUp), Date.now()),
    ).catch(unlessNewer);
    return !after || !isScheduleStopped(after);
  }

  async postRefused({ guildId, week }: SignUp, error: Denied): Promise<void> {
    if (week) await this.noteRefusal(guildId, week.scheduleId, error);
  }

  async noteRefusal(guildId: string, id: string, err: Denied): Promise<undefined> {
    this.services.log.warn({ guild: guildId, err }, 'A scheduled sign-up could not be posted.');
    const refusal = { channel: channelStateAfter(err), at: Date.now() };
    await this.change(guildId, id, (schedule) => ({ ...schedule, refusal }));
  }
}
