import { shorten } from '../../../core/text/words.js';
import { type CustomId, customId, TEXT_FIELD } from '../../discord/custom-id.js';
import { type Button, MAX_BUTTON_ROWS } from '../../messages/buttons.js';
import { BLANK, channelMention, md, type MessageLine, timestamp, verbatim } from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import { isScheduleStopped, MAX_QUIET_WEEKS, opensAt, type WeeklySchedule } from './schedule.js';
import { describeWeeklyTime } from './weekly-time.js';

const OF_A_SCHEDULE = { id: TEXT_FIELD };

export const SCHEDULE_BUTTONS = {
  /** Both the button and the form that it opens. */
  edit: customId('schedule:edit', OF_A_SCHEDULE),
  pause: customId('schedule:pause', OF_A_SCHEDULE),
  restart: customId('schedule:restart', OF_A_SCHEDULE),
  takeOver: customId('schedule:take-over', OF_A_SCHEDULE),
  remove: customId('schedule:remove', OF_A_SCHEDULE),
};

export const SCHEDULE_EXAMPLE = '`/schedule day: friday time: 20:00 zone: Berlin`';

const TROUBLES = {
  gone: '⚠️ Its channel has been deleted. Remove it, and type `/schedule` in another channel.',
  closed:
    '⚠️ Its channel is closed to me, so I cannot post there. Let me see it and send messages in it, then press **Restart**.',
  'other bot':
    '⚠️ Another Spellbrawl bot set this up, so I do not run it. If that bot is no longer used, press **Take over**.',
};

export interface ListedSchedule {
  schedule: WeeklySchedule;
  trouble: keyof typeof TROUBLES | undefined;
  /** This week's, while it is open. Its time may have been changed. */
  signUp?: { startsAt: number | null };
}

export function nextStartLine(schedule: WeeklySchedule, now: number): MessageLine {
  const opens = opensAt(schedule) > now ? timestamp(opensAt(schedule), 'R') : 'in a moment';
  return md`The next starts on ${timestamp(schedule.nextAt, 'F')}. Its sign-up opens ${opens}.`;
}

function stateLine({ schedule, trouble, signUp }: ListedSchedule, now: number): MessageLine {
  if (trouble) return verbatim(TROUBLES[trouble]);
  if (schedule.isPaused) return md`⏸️ Paused. No sign-up opens until you press **Resume**.`;
  if (signUp?.startsAt === null)
    return md`This week's sign-up is open, and waits for a moderator to press **Start** on it.`;
  if (signUp) return md`The next starts on ${timestamp(signUp.startsAt, 'F')}. Its sign-up is open now.`;
  return isScheduleStopped(schedule)
    ? md`⏸️ Stopped, after ${MAX_QUIET_WEEKS} weeks in a row with too few entrants. Press **Restart** to go on.`
    : nextStartLine(schedule, now);
}

type ListButton = { label: string; id: CustomId<{ id: string }> };

function runningButton({ schedule, trouble }: ListedSchedule): ListButton {
  if (trouble === 'other bot') return { label: 'Take over', id: SCHEDULE_BUTTONS.takeOver };
  if (trouble === 'closed' || isScheduleStopped(schedule))
    return { label: 'Restart', id: SCHEDULE_BUTTONS.restart };
  return schedule.isPaused
    ? { label: 'Resume', id: SCHEDULE_BUTTONS.restart }
    : { label: 'Pause', id: SCHEDULE_BUTTONS.pause };
}

function buttonsFor(listed: ListedSchedule[]): Button[] {
  const hasRowEach = listed.length <= MAX_BUTTON_ROWS;
  return listed.flatMap((one, at) =>
    [
      { label: 'Edit', id: SCHEDULE_BUTTONS.edit },
      runningButton(one),
      { label: 'Remove', id: SCHEDULE_BUTTONS.remove },
    ].map(({ label, id }, column) => ({
      label: `${label} ${at + 1}`,
      id: id.write(one.schedule),
      startsRow: hasRowEach && column === 0,
    })),
  );
}

export function scheduleListPost(listed: ListedSchedule[], news: MessageLine[], now: number): Post {
  const body = listed.flatMap((one, at) => [
    BLANK,
    md`**${at + 1} · ${shorten(one.schedule.name, SHORT_NAME_LENGTH)}** in ${channelMention(one.schedule.channelId)}`,
    describeWeeklyTime(one.schedule, now),
    stateLine(one, now),
  ]);
  return compose({
    head: [...news, md`📅 **Weekly tournaments**`],
    body:
      listed.length > 0
        ? body
        : [verbatim(`This server has none. To add one, type this in its channel: ${SCHEDULE_EXAMPLE}`)],
    buttons: buttonsFor(listed),
    overflowName: 'schedules.txt',
  });
}
