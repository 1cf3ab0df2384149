// When an open sign-up is due to do something, and the changes to its time.
import { DAY_MS, MINUTE_MS, WEEK_MS } from '../../durations.js';
import { endedAs, isSignUpOpen, type SignUp, withWeek } from './sign-up.js';

const REMINDER_MS = 10 * MINUTE_MS;
/** A timed start that is later than this waits to be started by hand, since the entrants have probably gone. */
export const MAX_LATE_MS = 30 * MINUTE_MS;
/** The same for one that has been waiting for another tournament in its channel. */
export const MAX_WAIT_FOR_CHANNEL_MS = 90 * MINUTE_MS;
/** A week that is later than this is held open only briefly, since the next one's sign-up could be due. */
const MAX_LATE_WEEK_MS = 3 * DAY_MS;
/** So that a host cannot pester the entrants by changing the time again and again. */
const MOVE_NOTICE_GAP_MS = 10 * MINUTE_MS;

export function isTooSoonToRemind(startsAt: number, now: number): boolean {
  return startsAt - now < REMINDER_MS + MINUTE_MS;
}

/** When one that waits for Start is closed. */
export function lapsesAt({ week, delay, lastActiveAt }: SignUp): number {
  if (!week) return lastActiveAt + WEEK_MS;
  if (!delay) return Math.max(lastActiveAt, week.scheduledAt) + DAY_MS;
  return delay.noticedAt + (delay.noticedAt - delay.dueAt > MAX_LATE_WEEK_MS ? MAX_LATE_MS : DAY_MS);
}

/** True if it only seemed late, by a clock that has since been put back. */
export function wasLateByMistake({ delay }: SignUp, now: number): boolean {
  return delay !== undefined && now < delay.dueAt + MAX_LATE_MS && now < delay.noticedAt;
}

/** When it is to remind, start or lapse. */
export function timerDueAt(signUp: SignUp): number {
  const { week, startsAt } = signUp;
  if (startsAt === null) return lapsesAt(signUp);
  return week && !week.isReminded ? startsAt - REMINDER_MS : startsAt;
}

/** Infinity if no notice is owed. */
export function noticeDueAt({ notice, moveToldAt = -Infinity }: SignUp): number {
  if (!notice) return Infinity;
  const followsEarlierMove = notice.of === 'move' && moveToldAt <= notice.at;
  return followsEarlierMove ? moveToldAt + MOVE_NOTICE_GAP_MS : 0;
}

/** With null, it waits for Start. */
export function movedTo(signUp: SignUp, startsAt: number | null, now: number): SignUp {
  if (!isSignUpOpen(signUp) || signUp.startsAt === startsAt) return signUp;
  const hasAudience = signUp.entrants.length > 0 || signUp.week?.isReminded;
  const isReminded = startsAt !== null && isTooSoonToRemind(startsAt, now);
  return {
    ...withWeek(signUp, { isReminded }),
    delay: undefined,
    startsAt,
    setback: null,
    lastActiveAt: now,
    notice: hasAudience ? { of: 'move', at: now } : undefined,
  };
}

/** A sign-up whose start is too late. If it can still be played, it waits to be started by hand. */
export function afterMissedStart(signUp: SignUp, dueAt: number, now: number): SignUp {
  if (signUp.entrants.length < 2) return endedAs(signUp, signUp.week ? 'missed' : 'too few');
  return {
    ...signUp,
    delay: { dueAt, noticedAt: now },
    startsAt: null,
    setback: 'late',
    lastActiveAt: now,
    notice: { of: 'delay', at: now },
  };
}
