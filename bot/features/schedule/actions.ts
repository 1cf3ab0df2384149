import type { FilledForm } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { missingPermissions, requireMembership, requirePermissions } from '../../discord/permissions.js';
import { DAY_MS } from '../../durations.js';
import { Declined, Denied } from '../../errors.js';
import { md, type MessageLine, roleMention } from '../../messages/markdown.js';
import { compose } from '../../messages/post.js';
import type { Services } from '../feature.js';
import { isSignUpOpen, type SignUp } from '../tournaments/sign-up.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { readChoices } from './choices.js';
import { scheduleForm, typedInForm } from './edit-form.js';
import { type ListedSchedule, nextStartLine, scheduleListPost } from './list.js';
import { edited, MAX_SCHEDULES, newSchedule, type ScheduleChoices, type WeeklySchedule } from './schedule.js';
import { channelStateAfter, type Schedules } from './schedules.js';
import { describeWeeklyTime, isSameWeeklyTime, nextWeeklyTime } from './weekly-time.js';

const REMOVED = 'That one has been removed.';
const SAME_TIME =
  'This channel already has a tournament at that time. `/schedule` with no options lists it, and can edit or remove it.';
const TOO_MANY = `A server may have ${MAX_SCHEDULES} weekly tournaments. Type \`/schedule\` with no options, and remove one first.`;

function clashes(schedule: WeeklySchedule, all: WeeklySchedule[]): boolean {
  return all.some(
    (other) =>
      other.id !== schedule.id && other.channelId === schedule.channelId && isSameWeeklyTime(other, schedule),
  );
}

function withAdded(schedules: WeeklySchedule[], added: WeeklySchedule): WeeklySchedule[] {
  if (schedules.some(({ id }) => id === added.id)) return schedules;
  if (clashes(added, schedules)) throw new Declined(SAME_TIME);
  if (schedules.length >= MAX_SCHEDULES) throw new Declined(TOO_MANY);
  return [...schedules, added];
}

/** What an organiser can do to a server's schedules. Each interaction must have been deferred, unless it opens a form. */
export class ScheduleActions {
  constructor(
    private readonly schedules: Schedules,
    private readonly signUps: SignUps,
    private readonly services: Services,
  ) {}

  async add(interaction: Interaction, choices: ScheduleChoices): Promise<void> {
    const { presence, rest, settings } = this.services;
    const { logId: id, channelId, event } = interaction;
    const guildId = interaction.requireServer();
    requirePermissions(event);
    await requireMembership(event, rest);
    const { pingRole } = await settings.of(guildId);
    const schedule = newSchedule(
      { id, applicationId: presence.applicationId(), channelId, ...choices },
      this.earliestStart(channelId, choices),
    );
    await this.schedules.stored.change(guildId, (stored) => ({
      ...stored,
      schedules: withAdded(stored.schedules, schedule),
    }));
    const lines = [
      md`📅 **${schedule.name}** will play in this channel on ${describeWeeklyTime(schedule, Date.now())}.`,
      nextStartLine(schedule, Date.now()),
      pingRole
        ? md`-# I ping ${roleMention(pingRole)} when a sign-up opens, and 10 minutes before the start.`
        : md`-# Nobody is pinged for it yet. \`/setup ping_role\` chooses a role to ping.`,
    ];
    await interaction.tell(compose({ head: lines, body: [], overflowName: 'schedule.txt' }));
  }

  /** A form must be the first answer, so this uses what is in memory if it can. */
  async openForm(interaction: Interaction, id: string): Promise<void> {
    const { schedules } = await this.schedules.stored.recall(interaction.requireServer());
    const schedule = schedules.find((one) => one.id === id);
    if (!schedule) throw new Declined(REMOVED);
    await interaction.openForm(scheduleForm(schedule));
  }

  /** Resolves with whether it was saved. If not, the organiser has been told why. */
  async saveForm(interaction: Interaction, id: string, form: FilledForm): Promise<boolean> {
    const guildId = interaction.requireServer();
    const { schedules } = await this.schedules.stored.of(guildId);
    const before = schedules.find((one) => one.id === id);
    if (!before) throw new Declined(REMOVED);
    const now = Date.now();
    const choices = await readChoices(typedInForm(form, before), now);
    if (typeof choices === 'string' || clashes({ ...before, ...choices }, schedules)) {
      const content = typeof choices === 'string' ? choices : SAME_TIME;
      await this.services.fixIt.refuse(interaction, { content }, scheduleForm(before), form);
      return false;
    }
    await this.signUps.messages.change(before.signUpId, (signUp) =>
      isSignUpOpen(signUp) && signUp.name === before.name ? { ...signUp, name: choices.name } : signUp,
    );
    await this.schedules.change(guildId, id, (stored) => edited(stored, choices, now));
    return true;
  }

  async remove(guildId: string, id: string): Promise<void> {
    await this.schedules.stored.amend(guildId, (stored) => ({
      ...stored,
      schedules: stored.schedules.filter((one) => one.id !== id),
    }));
  }

  openSignUpOf(scheduleId: string): SignUp | undefined {
    return this.signUps.messages
      .where((one) => one.week?.scheduleId === scheduleId && isSignUpOpen(one))
      .at(0);
  }

  async showList(interaction: Interaction, ...news: MessageLine[]): Promise<void> {
    const guildId = interaction.requireServer();
    const { schedules } = await this.schedules.stored.of(guildId);
    const listed = await Promise.all(
      schedules.map(async (schedule) => ({
        schedule,
        trouble: await this.troubleOf(schedule, interaction),
        signUp: this.openSignUpOf(schedule.id),
      })),
    );
    await interaction.reply(scheduleListPost(listed, news, Date.now()));
  }

  /** A schedule that was removed leaves its sign-up, and that week must not be held twice. */
  private earliestStart(channelId: string, choices: ScheduleChoices): number {
    const first = nextWeeklyTime(choices, Date.now());
    const sameWeek = this.signUps.messages.where(
      (signUp) => signUp.channelId === channelId && signUp.week?.scheduledAt === first && !signUp.outcome,
    );
    return sameWeek.length > 0 ? first + DAY_MS : Date.now();
  }

  /** Reading the channel shows whether it is gone or hidden. That the bot may not post there shows only when it has tried. */
  private async troubleOf(
    { applicationId, channelId, refusal }: WeeklySchedule,
    { event, guildId, channelId: here }: Interaction,
  ): Promise<ListedSchedule['trouble']> {
    if (!this.services.presence.isOwn({ applicationId, guildId })) return 'other bot';
    if (channelId === here && missingPermissions(event)) return 'closed';
    return this.services.chat.newestId(channelId).then(
      () => refusal?.channel,
      (error: unknown) => (error instanceof Denied ? channelStateAfter(error) : refusal?.channel),
    );
  }
}
