import { slashCommand } from '../../discord/command.js';
import type { TypedValues } from '../../discord/command-options.js';
import type { Interaction } from '../../discord/interaction.js';
import { missingPermissions, requireMembership, requirePermissions } from '../../discord/permissions.js';
import { onPress } from '../../discord/router.js';
import { Declined, Denied } from '../../errors.js';
import { md, type MessageLine, roleMention } from '../../format/markdown.js';
import { compose } from '../../format/post.js';
import { whyNotNames } from '../../members/screening.js';
import type { Feature, Services } from '../feature.js';
import { declinedCommand, TOURNAMENT_NAME_OPTION, tournamentName } from '../tournaments/naming.js';
import { isSignUpOpen, type SignUp } from '../tournaments/sign-up.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import {
  type ListedSchedule,
  nextStartLine,
  SCHEDULE_BUTTONS,
  SCHEDULE_EXAMPLE,
  scheduleListPost,
} from './list.js';
import { MAX_SCHEDULES, restarted, type ServerSchedules, type WeeklySchedule } from './schedule.js';
import { channelStateAfter, WeeklyScheduler } from './scheduler.js';
import {
  describeWeeklyTime,
  nextWeeklyTime,
  readTimeOfDay,
  readZone,
  suggestZones,
  WEEKDAYS,
} from './weekly-time.js';

const DEFAULT_OPENS_HOURS = 24;
const BAD_TIME = 'I cannot read that time. Write it like `20:00`, `8pm` or `8:30 pm`.';
const BAD_ZONE =
  'I do not know that time zone. Start typing the nearest large city, and pick it from the list, like `Europe/Berlin` or `America/New_York`.';

const OPTIONS = {
  day: { type: 'String', description: 'The day of the week', choices: WEEKDAYS },
  time: { type: 'String', description: 'When it starts, like 20:00 or 8pm', max_length: 20 },
  zone: {
    type: 'String',
    description: 'The time zone, like Europe/Berlin',
    max_length: 60,
    suggest: suggestZones,
  },
  name: TOURNAMENT_NAME_OPTION,
  opens: {
    type: 'Integer',
    description: `How many hours before the start its sign-up opens (default: ${DEFAULT_OPENS_HOURS})`,
    min_value: 1,
    max_value: 72,
  },
} as const;
type Typed = TypedValues<typeof OPTIONS>;

/** Throws, with examples, if it cannot be read. */
function scheduleIn(
  typed: Typed,
  { logId: id, channelId }: Interaction,
  applicationId: string,
): WeeklySchedule {
  const refusal = (why: string): Declined => declinedCommand(why, 'schedule', typed);
  const { day, opens = DEFAULT_OPENS_HOURS } = typed;
  if (!day || !typed.time || !typed.zone)
    throw refusal(`❌ A schedule needs a \`day\`, a \`time\` and a \`zone\`, like ${SCHEDULE_EXAMPLE}.`);
  const [time, zone, name] = [
    readTimeOfDay(typed.time),
    readZone(typed.zone),
    tournamentName(typed.name, 'Weekly tournament'),
  ];
  if (!time || !zone)
    throw refusal([time ? [] : `❌ ${BAD_TIME}`, zone ? [] : `❌ ${BAD_ZONE}`].flat().join('\n'));
  const offence = whyNotNames([name]);
  if (offence) throw refusal(offence);
  const weekly = { day, ...time, zone };
  return {
    id,
    applicationId,
    channelId,
    name,
    ...weekly,
    opens,
    nextAt: nextWeeklyTime(weekly, Date.now()),
    quietWeeks: 0,
    refusal: null,
  };
}

function withSchedule(stored: ServerSchedules, added: WeeklySchedule): ServerSchedules {
  const { schedules } = stored;
  if (schedules.some(({ id }) => id === added.id)) return stored;
  if (
    schedules.some(
      (other) =>
        other.channelId === added.channelId &&
        describeWeeklyTime(other).plain === describeWeeklyTime(added).plain,
    )
  )
    throw new Declined(
      'This channel already has a tournament at that time. `/schedule` with no options lists it, and can remove or restart it.',
    );
  if (schedules.length >= MAX_SCHEDULES)
    throw new Declined(
      `A server may have ${MAX_SCHEDULES} weekly tournaments. Type \`/schedule\` with no options, and remove one first.`,
    );
  return { ...stored, schedules: [...schedules, added] };
}

async function addSchedule(
  interaction: Interaction,
  typed: Typed,
  { scheduler, signUps }: { scheduler: WeeklyScheduler; signUps: SignUps },
  services: Services,
): Promise<void> {
  const guildId = interaction.requireServer();
  const schedule = scheduleIn(typed, interaction, services.presence.applicationId());
  // A schedule that was removed leaves its sign-up, and that week must not be held twice.
  const isThisWeek = (signUp: SignUp): boolean =>
    signUp.channelId === schedule.channelId &&
    signUp.week?.scheduledAt === schedule.nextAt &&
    !signUp.outcome;
  if (signUps.messages.where(isThisWeek).length > 0)
    schedule.nextAt = nextWeeklyTime(schedule, schedule.nextAt);
  requirePermissions(interaction.event);
  await interaction.defer('asker');
  await requireMembership(interaction.event, services.rest);
  const { pingRole } = await services.settings.of(guildId);
  await scheduler.stored.change(guildId, (stored) => withSchedule(stored, schedule));
  const lines = [
    md`📅 **${schedule.name}** will play in this channel on ${describeWeeklyTime(schedule)}.`,
    nextStartLine(schedule, Date.now()),
    pingRole
      ? md`-# I ping ${roleMention(pingRole)} when a sign-up opens, and 10 minutes before the start.`
      : md`-# Nobody is pinged for it yet. \`/setup ping_role\` chooses a role to ping.`,
  ];
  await interaction.tell(compose({ head: lines, body: [], overflowName: 'schedule.txt' }));
}

export function scheduleFeature(services: Services, signUps: SignUps): Feature {
  const scheduler = new WeeklyScheduler(services, signUps);

  /** Reading the channel shows whether it is gone or hidden. That the bot may not post there shows only when it has tried. */
  async function channelOf(
    { channelId, refusal }: WeeklySchedule,
    { event, channelId: here }: Interaction,
  ): Promise<ListedSchedule['channel']> {
    if (channelId === here && missingPermissions(event)) return 'closed';
    return services.chat.newestId(channelId).then(
      () => refusal?.channel,
      (error: unknown) => (error instanceof Denied ? channelStateAfter(error) : refusal?.channel),
    );
  }

  async function showList(interaction: Interaction, ...news: MessageLine[]): Promise<void> {
    const { schedules } = await scheduler.stored.of(interaction.requireServer());
    const listed = await Promise.all(
      schedules.map(async (schedule) => ({
        schedule,
        channel: await channelOf(schedule, interaction),
        signUp: signUps.messages
          .where((one) => one.week?.scheduleId === schedule.id && isSignUpOpen(one))
          .at(0),
      })),
    );
    await interaction.reply(scheduleListPost(listed, news, Date.now()));
  }

  return {
    commands: [
      slashCommand({
        name: 'schedule',
        description: "Hold a tournament in this channel every week. With no options, list this server's",
        help: {
          section: 'organisers',
          text: '📅 `/schedule` holds a weekly tournament.',
        },
        isForServers: true,
        permission: 'ManageGuild',
        options: OPTIONS,
        async run(interaction, typed) {
          if (Object.keys(typed).length > 0)
            return addSchedule(interaction, typed, { scheduler, signUps }, services);
          await interaction.defer('asker');
          await showList(interaction);
        },
      }),
    ],
    // These buttons are only ever on the private reply to `/schedule`, so whoever presses one may use that command.
    components: [
      onPress(SCHEDULE_BUTTONS.remove, async (interaction, { id }) => {
        await interaction.acknowledgePress();
        await scheduler.stored.amend(interaction.requireServer(), (stored) => ({
          ...stored,
          schedules: stored.schedules.filter((one) => one.id !== id),
        }));
        const isOpen =
          signUps.messages.where((signUp) => signUp.week?.scheduleId === id && isSignUpOpen(signUp)).length >
          0;
        await showList(
          interaction,
          md`✅ Removed.${isOpen ? md` This week's sign-up is still open: cancel it under its **Manage** button, or let it play.` : ''}`,
        );
      }),
      onPress(SCHEDULE_BUTTONS.restart, async (interaction, { id }) => {
        await interaction.acknowledgePress();
        const after = await scheduler.change(interaction.requireServer(), id, (schedule) =>
          restarted(schedule, Date.now()),
        );
        await showList(interaction, after ? md`✅ Restarted.` : md`That one has been removed.`);
      }),
    ],
    begin: () => scheduler.begin(),
    stop: () => scheduler.stop(),
  };
}
