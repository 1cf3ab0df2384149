import { Denied, unlessDenied } from '../../errors.js';
import { NOBODY } from '../../ids.js';
import { unlessNewer } from '../../load-documents.js';
import type { Services } from '../feature.js';
import { isSignUpOpen, newSignUp, type SignUp, withWeek } from '../tournaments/sign-up.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { isTooSoonToRemind, movedTo } from '../tournaments/timing.js';
import type { WeeklySchedule } from './schedule.js';
import type { Schedules } from './schedules.js';

/** What a schedule does to its week's sign-up. */
export class WeekSignUps {
  constructor(
    private readonly schedules: Schedules,
    private readonly signUps: SignUps,
    private readonly services: Services,
  ) {}

  async open(guildId: string, schedule: WeeklySchedule): Promise<void> {
    const { id: scheduleId, signUpId, channelId, name, nextAt, chosenFormat } = schedule;
    const newest = await this.newestIdIn(channelId).catch((error: unknown) => {
      if (!(error instanceof Denied)) throw error;
      return this.schedules.noteRefusal(guildId, scheduleId, error);
    });
    if (newest === undefined) return;
    if (schedule.refusal)
      await this.schedules.change(guildId, scheduleId, (stored) => ({ ...stored, refusal: null }));
    const { pingRole = null } = (await this.services.settings.of(guildId).catch(unlessNewer)) ?? {};
    const now = Date.now();
    const week = { scheduleId, scheduledAt: nextAt, pingRole, isReminded: isTooSoonToRemind(nextAt, now) };
    const signUp = newSignUp(
      {
        id: signUpId,
        guildId,
        channelId,
        name,
        hostId: NOBODY,
        hostModerates: false,
        startsAt: nextAt,
        week,
        chosenFormat,
      },
      now,
    );
    await this.signUps.messages.openInBackground(signUp, newest);
  }

  /** Gives an open sign-up its schedule's new time. */
  async move({ signUpId, nextAt }: WeeklySchedule): Promise<void> {
    const now = Date.now();
    await this.signUps.messages.change(signUpId, (stored) =>
      isSignUpOpen(stored) && stored.week?.scheduledAt !== nextAt
        ? withWeek(movedTo(stored, nextAt, now), { scheduledAt: nextAt })
        : stored,
    );
  }

  /** Another bot's buttons do not reach this one, so its sign-up is posted afresh, with its entrants. */
  async takeOver(signUp: SignUp): Promise<void> {
    if (!isSignUpOpen(signUp)) {
      await this.schedules.weekEnded(signUp);
      return;
    }
    const applicationId = this.services.presence.applicationId();
    const postingAfter = (await this.newestIdIn(signUp.channelId).catch(unlessDenied)) ?? '0';
    await this.signUps.messages.change(signUp.id, (stored) =>
      stored.applicationId === applicationId
        ? stored
        : { ...withWeek(stored, { pingRole: null }), applicationId, messageId: null, postingAfter },
    );
  }

  private newestIdIn(channelId: string): Promise<string> {
    return this.services.chat.as('step').newestId(channelId);
  }
}
