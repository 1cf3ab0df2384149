import { describeStats } from '../../../core/duel/narrate.js';
import { MAX_COMPETITORS } from '../../../core/limits.js';
import { cleanText, isBlank, shorten } from '../../../core/text/words.js';
import { retryOutages } from '../../async/back-off.js';
import { slashCommand } from '../../discord/command.js';
import type { CustomId } from '../../discord/custom-id.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import type { ComponentRoute } from '../../discord/router.js';
import { WEEK_MS } from '../../durations.js';
import { Declined, isOutage } from '../../errors.js';
import { md, mention } from '../../format/markdown.js';
import { compose } from '../../format/post.js';
import { spellLines } from '../../members/wizard.js';
import type { Feature, Services } from '../feature.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import {
  endedAs,
  MAX_TOURNAMENT_NAME_LENGTH,
  type SignUp,
  whyNotJoin,
  withEntrant,
  withoutEntrant,
  withRemoved,
} from './sign-up.js';
import type { SignUps, StartVerdict } from './sign-ups.js';

interface TournamentTools extends Services {
  signUps: SignUps;
}

const CLOSED = 'That sign-up is closed. `/tournament` opens another.';
const ALREADY_OPEN =
  'This channel has an open sign-up. `/resume` brings it back, and its host can cancel it.';
const NOT_JOINED = {
  closed: 'Too late: that sign-up is closed.',
  removed: 'The host has removed you from this tournament, so you cannot join it again.',
  full: `That tournament is full, at ${MAX_COMPETITORS} wizards.`,
};
const NOT_STARTED: Record<Exclude<StartVerdict, 'started'>, string> = {
  'too few': 'A tournament needs two wizards. Wait for more to join.',
  'lane taken': 'Another tournament is playing in this channel. Press **Start** when it is over.',
  closed: 'That sign-up has already started, or is closed.',
};
const UNSURE =
  'I cannot reach my store, so I cannot tell whether that was saved. Please tap it again in a minute.';
const SAVE_RETRIES = { attempts: 3, firstMs: 100 };

async function tournamentCommand(
  interaction: Interaction,
  typed: { name?: string; starts_in?: number },
  { signUps }: TournamentTools,
): Promise<void> {
  const guildId = interaction.requireServer();
  const { channelId, person, logId: id } = interaction;
  requirePermissions(interaction.event);
  await interaction.defer('asker');
  // Nothing is awaited between this check and `open`, so two commands at once make one sign-up.
  if (signUps.openIn(channelId)) throw new Declined(ALREADY_OPEN);

  const name = cleanText(typed.name ?? '').trim();
  const minutes = typed.starts_in ?? 0;
  const now = Date.now();
  await signUps.messages.open(
    {
      format: 2,
      id,
      guildId,
      channelId,
      messageId: null,
      name: isBlank(name) ? 'Wizard tournament' : shorten(name, MAX_TOURNAMENT_NAME_LENGTH),
      hostId: person.id,
      hostModerates: person.moderates,
      entrants: [],
      removed: [],
      startsAt: minutes > 0 ? now + Math.min(WEEK_MS, minutes * 60_000) : null,
      lastActiveAt: now,
      counts: null,
      setup: null,
      setback: null,
      outcome: null,
    },
    interaction.event.id,
  );
  await interaction.tell('The sign-up is open. Tap **Join** on it if you want to play too.');
}

/** A write that fails may have landed, so it is tried again until the member can be told what is true. */
async function saveWithRetries(
  { signUps }: TournamentTools,
  id: string,
  change: (signUp: SignUp) => SignUp,
): Promise<SignUp | undefined> {
  return retryOutages(() => signUps.messages.change(id, change), SAVE_RETRIES).catch((error: unknown) => {
    throw isOutage(error) ? new Declined(UNSURE) : error;
  });
}

async function joinSignUp(interaction: Interaction, signUp: SignUp, tools: TournamentTools): Promise<void> {
  const { id } = interaction.person;
  const why = whyNotJoin(signUp, id);
  if (why) throw new Declined(NOT_JOINED[why]);
  await interaction.defer('asker');
  const wizard = await tools.members.wizardOf(id);
  await tools.members.noteServer(id, signUp.guildId);
  const now = Date.now();
  const after = await saveWithRetries(tools, signUp.id, (stored) => withEntrant(stored, id, now));
  if (!after || !after.entrants.includes(id))
    throw new Declined(NOT_JOINED[(after && whyNotJoin(after, id)) ?? 'closed']);

  const head = [md`✅ **You are in**, with **${wizard.name}**.`];
  const foot = [md`-# \`/wizard\` changes it, until the start. You need not stay: it fights by itself.`];
  await interaction.tell(
    compose({
      head,
      bare: [md`✅ **You are in.**`],
      body: [md`${describeStats(wizard)}`, ...spellLines(wizard)],
      foot,
      overflowName: 'wizard.txt',
    }),
  );
}

async function leave(interaction: Interaction, signUp: SignUp, tools: TournamentTools): Promise<void> {
  const { id } = interaction.person;
  await interaction.defer('asker');
  const now = Date.now();
  const after = await saveWithRetries(tools, signUp.id, (stored) => withoutEntrant(stored, id, now));
  await interaction.tell(
    after?.setup?.start && after.entrants.includes(id)
      ? 'Too late: it has started, and your wizard plays. You need not stay.'
      : 'You are not in this tournament now.',
  );
}

async function remove(interaction: Interaction, signUp: SignUp, tools: TournamentTools): Promise<void> {
  const { picked } = interaction;
  if (picked.length === 0)
    return interaction.tell({
      content: 'Whom shall I remove? They cannot join this tournament again.',
      memberMenu: SIGN_UP_BUTTONS.remove.write(signUp),
    });
  await interaction.acknowledgePress();
  const now = Date.now();
  const after = await saveWithRetries(tools, signUp.id, (stored) => withRemoved(stored, picked, now));
  const fate = (id: string): string =>
    after?.removed.includes(id)
      ? 'is removed'
      : after && after.entrants.includes(id)
        ? 'plays, since it has already started'
        : 'had not joined';
  await interaction.rewritePressed({
    content: picked.map((id) => md`${mention(id)} ${fate(id)}.`.markdown).join('\n'),
  });
}

async function start(interaction: Interaction, signUp: SignUp, { signUps }: TournamentTools): Promise<void> {
  requirePermissions(interaction.event);
  await interaction.acknowledgePress();
  const verdict = await signUps.start(signUp, interaction);
  if (verdict !== 'started') throw new Declined(NOT_STARTED[verdict]);
}

async function cancel(interaction: Interaction, signUp: SignUp, tools: TournamentTools): Promise<void> {
  await interaction.acknowledgePress();
  const after = await saveWithRetries(tools, signUp.id, (stored) => endedAs(stored, 'cancelled'));
  if (after && !after.outcome)
    throw new Declined('Too late: it has started. **Finish** on its newest message ends it.');
}

export function tournamentsFeature(services: Services, signUps: SignUps): Feature {
  const tools = { ...services, signUps };
  const onSignUp = (
    button: CustomId<{ id: string }>,
    who: 'anyone' | 'host',
    run: typeof start,
  ): ComponentRoute =>
    signUps.messages.onPress(button, CLOSED, async (interaction, signUp) => {
      if (signUp.outcome) throw new Declined(CLOSED);
      const { person } = interaction;
      if (who === 'host' && person.id !== signUp.hostId && !person.moderates)
        throw new Declined('Only the host, or a member with Manage Messages, can do that.');
      return run(interaction, signUp, tools);
    });
  return {
    commands: [
      slashCommand({
        name: 'tournament',
        description: "Open a sign-up for a knockout of members' wizards",
        help: {
          section: 'members',
          text: '🏆 **`/tournament`**: everyone taps Join, and a champion is crowned in 20 minutes. `/standings` keeps the table.',
        },
        isForServers: true,
        options: {
          name: { type: 'String', description: 'What to call it', max_length: MAX_TOURNAMENT_NAME_LENGTH },
          starts_in: {
            type: 'Integer',
            description: 'Start by itself after this many minutes',
            min_value: 1,
            max_value: WEEK_MS / 60_000,
          },
        },
        run: (interaction, typed) => tournamentCommand(interaction, typed, tools),
      }),
    ],
    components: [
      onSignUp(SIGN_UP_BUTTONS.join, 'anyone', joinSignUp),
      onSignUp(SIGN_UP_BUTTONS.leave, 'anyone', leave),
      onSignUp(SIGN_UP_BUTTONS.start, 'host', start),
      onSignUp(SIGN_UP_BUTTONS.cancel, 'host', cancel),
      onSignUp(SIGN_UP_BUTTONS.remove, 'host', remove),
    ],
    messages: signUps.messages,
    forgetMember: (userId) => signUps.forgetMember(userId),
  };
}
