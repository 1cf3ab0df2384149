import { slashCommand } from '../../discord/command.js';
import type { TypedValues } from '../../discord/command-options.js';
import type { CustomId } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { type ComponentRoute, onForm, onPress } from '../../discord/router.js';
import { md, type MessageLine } from '../../messages/markdown.js';
import type { Feature, Services } from '../feature.js';
import { FORMAT_OPTION } from '../tournaments/format.js';
import { declinedCommand, TOURNAMENT_NAME_OPTION } from '../tournaments/naming.js';
import type { SignUps } from '../tournaments/sign-ups.js';
import { ScheduleActions } from './actions.js';
import { OPENS_HOURS, readChoices, zoneSuggestions } from './choices.js';
import { MAX_TYPED } from './edit-form.js';
import { SCHEDULE_BUTTONS, SCHEDULE_EXAMPLE } from './list.js';
import { restarted, type ScheduleChoices } from './schedule.js';
import { WeeklyScheduler } from './scheduler.js';
import { Schedules } from './schedules.js';
import { WEEKDAYS } from './weekly-time.js';

const INCOMPLETE = `❌ A schedule needs a \`day\`, a \`time\` and a \`zone\`, like ${SCHEDULE_EXAMPLE}.`;

const OPTIONS = {
  day: { type: 'String', description: 'The day of the week', choices: WEEKDAYS },
  time: { type: 'String', description: 'When it starts, like 20:00 or 8pm', max_length: MAX_TYPED.time },
  zone: {
    type: 'String',
    description: 'Your city, country or time zone, like Seattle, Germany or PST',
    max_length: MAX_TYPED.zone,
    suggest: zoneSuggestions,
  },
  name: TOURNAMENT_NAME_OPTION,
  opens: {
    type: 'Integer',
    description: `How many hours before the start its sign-up opens (default: ${OPENS_HOURS.usual})`,
    min_value: OPENS_HOURS.least,
    max_value: OPENS_HOURS.most,
  },
  format: FORMAT_OPTION,
} as const;

/** Throws, with examples, if they cannot be read. */
async function choicesIn(typed: TypedValues<typeof OPTIONS>): Promise<ScheduleChoices> {
  const { name, day, time, zone, opens = OPENS_HOURS.usual } = typed;
  const choices =
    day && time && zone ? await readChoices({ name, day, time, zone, opens }, Date.now()) : INCOMPLETE;
  if (typeof choices === 'string') throw declinedCommand(choices, 'schedule', typed);
  return { ...choices, chosenFormat: typed.format };
}

export function scheduleFeature(services: Services, signUps: SignUps): Feature {
  const schedules = new Schedules(services);
  const { tasks } = new WeeklyScheduler(schedules, signUps, services);
  const actions = new ScheduleActions(schedules, signUps, services);
  signUps.schedules = schedules;
  // A member's sign-up says whether it will count, and that depends on the schedules.
  schedules.stored.documents.onChange((guildId) =>
    signUps.messages.refreshWhere((signUp) => signUp.guildId === guildId && !signUp.week),
  );

  /** The scheduler acts on a change first, so that the list shows what came of it. */
  async function showChanged(interaction: Interaction, news: MessageLine): Promise<void> {
    await tasks.run(interaction.requireServer());
    await actions.showList(interaction, news);
  }

  function changing(
    button: CustomId<{ id: string }>,
    done: 'Removed' | 'Paused' | 'Running again' | 'Taken over',
    change: (guildId: string, id: string) => Promise<unknown>,
  ): ComponentRoute {
    return onPress(button, async (interaction, { id }) => {
      await interaction.acknowledgePress();
      await change(interaction.requireServer(), id);
      const leavesSignUp = (done === 'Removed' || done === 'Paused') && actions.openSignUpOf(id);
      const aside = md` This week's sign-up is still open: cancel it under its **Manage** button, or let it play.`;
      await showChanged(interaction, md`✅ ${done}.${leavesSignUp ? aside : ''}`);
    });
  }

  return {
    commands: [
      slashCommand({
        name: 'schedule',
        description: "Hold a tournament in this channel every week. With no options, list this server's",
        help: { section: 'organisers', text: '📅 `/schedule` holds a weekly tournament.' },
        isForServers: true,
        permission: 'ManageGuild',
        options: OPTIONS,
        async run(interaction, typed) {
          await interaction.defer('asker');
          if (Object.keys(typed).length === 0) return actions.showList(interaction);
          await actions.add(interaction, await choicesIn(typed));
        },
      }),
    ],
    // These buttons are only ever on the private reply to `/schedule`, so whoever presses one may use that command.
    components: [
      changing(SCHEDULE_BUTTONS.remove, 'Removed', (guildId, id) => actions.remove(guildId, id)),
      changing(SCHEDULE_BUTTONS.pause, 'Paused', (guildId, id) =>
        schedules.change(guildId, id, (schedule) => ({ ...schedule, isPaused: true })),
      ),
      changing(SCHEDULE_BUTTONS.restart, 'Running again', (guildId, id) =>
        schedules.change(guildId, id, restarted),
      ),
      changing(SCHEDULE_BUTTONS.takeOver, 'Taken over', (guildId, id) => schedules.takeOver(guildId, id)),
      onPress(SCHEDULE_BUTTONS.edit, (interaction, { id }) => actions.openForm(interaction, id)),
      onForm(SCHEDULE_BUTTONS.edit, async (interaction, form, { id }) => {
        await interaction.defer('asker');
        if (await actions.saveForm(interaction, id, form)) await showChanged(interaction, md`✅ Saved.`);
      }),
    ],
    begin: () => tasks.begin(),
    stop: () => tasks.stop(),
  };
}
