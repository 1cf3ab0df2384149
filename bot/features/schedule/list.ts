import { shorten } from '../../../core/text/words.js';
import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import { BLANK, channelMention, md, type MessageLine, timestamp, verbatim } from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import { isScheduleStopped, MAX_QUIET_WEEKS, opensAt, type WeeklySchedule } from './schedule.js';
import { describeWeeklyTime } from './weekly-time.js';

export const SCHEDULE_BUTTONS = {
  remove: customId('schedule:remove', { id: TEXT_FIELD }),
  restart: customId('schedule:restart', { id: TEXT_FIELD }),
};

export const SCHEDULE_EXAMPLE = '`/schedule day: friday time: 20:00 zone: Europe/Berlin`';

const CHANNEL_TROUBLE = {
  gone: '⚠️ Its channel has been deleted. Remove it, and type `/schedule` in another channel.',
  closed:
    '⚠️ Its channel is closed to me, so I cannot post there. Let me see it and send messages in it, then press **Restart**.',
};

export interface ListedSchedule {
  schedule: WeeklySchedule;
  channel: keyof typeof CHANNEL_TROUBLE | undefined;
  /** This week's, while it is open. Its time may have been changed. */
  signUp?: { startsAt: number | null };
}

export function nextStartLine(schedule: WeeklySchedule, now: number): MessageLine {
  const opens =
    opensAt(schedule) > now
      ? md`Its sign-up opens ${timestamp(opensAt(schedule), 'R')}.`
      : md`Its sign-up is open now.`;
  return md`The next starts on ${timestamp(schedule.nextAt, 'F')}. ${opens}`;
}

function stateLine({ schedule, channel, signUp }: ListedSchedule, now: number): MessageLine {
  if (channel) return verbatim(CHANNEL_TROUBLE[channel]);
  if (signUp?.startsAt === null)
    return md`This week's sign-up is open, and waits for **Start** under **Manage**.`;
  if (signUp) return md`The next starts on ${timestamp(signUp.startsAt, 'F')}. Its sign-up is open now.`;
  return isScheduleStopped(schedule)
    ? md`⏸️ Stopped, after ${MAX_QUIET_WEEKS} weeks in a row with too few entrants. Press **Restart** to go on.`
    : nextStartLine(schedule, now);
}

export function scheduleListPost(listed: ListedSchedule[], news: MessageLine[], now: number): Post {
  const body = listed.flatMap((one, at) => [
    BLANK,
    md`**${at + 1} · ${shorten(one.schedule.name, SHORT_NAME_LENGTH)}** in ${channelMention(one.schedule.channelId)}`,
    describeWeeklyTime(one.schedule),
    stateLine(one, now),
  ]);
  const buttons = listed.flatMap(({ schedule, channel }, at) => [
    { label: `Remove ${at + 1}`, id: SCHEDULE_BUTTONS.remove.write(schedule) },
    ...(channel === 'closed' || isScheduleStopped(schedule)
      ? [{ label: `Restart ${at + 1}`, id: SCHEDULE_BUTTONS.restart.write(schedule) }]
      : []),
  ]);
  return compose({
    head: [...news, md`📅 **Weekly tournaments**`],
    body:
      listed.length > 0
        ? body
        : [verbatim(`This server has none. To add one, type this in its channel: ${SCHEDULE_EXAMPLE}`)],
    buttons,
    overflowName: 'schedules.txt',
  });
}
