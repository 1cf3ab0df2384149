import { MAX_COMPETITORS } from '../../../core/limits.js';
import { slashCommand } from '../../discord/command.js';
import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { onPress } from '../../discord/router.js';
import { MINUTE_MS, WEEK_MS } from '../../durations.js';
import { Declined } from '../../errors.js';
import { NOBODY } from '../../ids.js';
import { withHiddenNames } from '../../members/game-setup.js';
import { HiddenNames } from '../../members/hidden-names.js';
import { requireNotBanned, YOU_ARE_BANNED } from '../../members/settings.js';
import { spellLines, statsLine } from '../../members/wizard.js';
import { md } from '../../messages/markdown.js';
import { compose } from '../../messages/post.js';
import { whyNotNames } from '../../screening/names.js';
import type { Feature, Services } from '../feature.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import { FORMAT_OPTION, MAX_IN_A_LEAGUE, type MembersFormat } from './format.js';
import { manageRoutes } from './manage.js';
import { declinedCommand, TOURNAMENT_NAME_OPTION, tournamentName } from './naming.js';
import { requireNoOwnSignUpIn, signUpHostedBy } from './opening.js';
import { playAgain } from './play-again.js';
import {
  saveWithRetries,
  SIGN_UP_CLOSED,
  type TournamentServices,
  whyClashesWithSchedule,
} from './saving.js';
import { holdsId, type SignUp, signUpWithout, whyNotJoin, withEntrant, withoutEntrant } from './sign-up.js';
import type { SignUps } from './sign-ups.js';

const NOT_JOINED = {
  closed: 'Too late: that sign-up is closed.',
  removed: 'You have been removed from this tournament, so you cannot join it again.',
  full: `That tournament is full. A league takes ${MAX_IN_A_LEAGUE} wizards, and a knockout ${MAX_COMPETITORS}.`,
};

async function tournamentCommand(
  interaction: Interaction,
  typed: { name?: string; starts_in?: number; format?: MembersFormat },
  services: TournamentServices,
): Promise<void> {
  const { signUps, settings } = services;
  interaction.requireServer();
  requirePermissions(interaction.event);
  await interaction.defer('asker');
  await requireNotBanned(interaction, settings);

  requireNoOwnSignUpIn(interaction.channelId, signUps);
  const name = tournamentName(typed.name);
  const now = Date.now();
  const startsAt = typed.starts_in ? now + Math.min(WEEK_MS, typed.starts_in * MINUTE_MS) : null;
  const signUp = signUpHostedBy(interaction, { name, startsAt, chosenFormat: typed.format }, now);
  const why = whyNotNames([name]) ?? whyClashesWithSchedule(startsAt, signUp, services);
  if (why) throw declinedCommand(why, 'tournament', typed);
  await signUps.messages.open(signUp, interaction.event.id);
  await interaction.tell(
    'The sign-up is open. Tap **Join** on it if you want to play too. Press **Start** when everyone is in.',
  );
}

async function joinSignUp(
  interaction: Interaction,
  signUp: SignUp,
  services: TournamentServices,
): Promise<void> {
  const { id } = interaction.person;
  const why = whyNotJoin(signUp, id);
  if (why) throw new Declined(NOT_JOINED[why]);
  await interaction.defer('asker');
  const { members, settings } = services;
  await requireNotBanned(interaction, settings);
  const wizard = (await HiddenNames.in(signUp.guildId, settings)).wizardOf(id, await members.wizardOf(id));
  await members.noteServer(id, signUp.guildId);
  const now = Date.now();
  const after = await saveWithRetries(services, signUp.id, (stored) => {
    // A ban may have come meanwhile.
    if (settings.peek(stored.guildId).banned.includes(id)) throw new Declined(YOU_ARE_BANNED);
    return withEntrant(stored, id, now);
  });
  if (!after || !after.entrants.includes(id))
    throw new Declined(NOT_JOINED[(after && whyNotJoin(after, id)) ?? 'closed']);

  const head = [md`✅ **You are in**, with **${wizard.name}**.`];
  const foot = [
    md`-# ${members.documents.peek(id)?.hasSeenCard ? '' : md`\`/wizard\` changes it, until the start. `}You need not stay: it fights by itself.`,
  ];
  await interaction.tell(
    compose({
      head,
      bare: [md`✅ **You are in.**`],
      body: [statsLine(wizard), ...spellLines(wizard)],
      foot,
      overflowName: 'wizard.txt',
    }),
  );
}

async function leave(interaction: Interaction, signUp: SignUp, services: TournamentServices): Promise<void> {
  const { id } = interaction.person;
  await interaction.defer('asker');
  const now = Date.now();
  const after = await saveWithRetries(services, signUp.id, (stored) => withoutEntrant(stored, id, now));
  await interaction.tell(
    after?.setup?.start && after.entrants.includes(id)
      ? 'Too late: it has started, and your wizard plays. You need not stay.'
      : 'You are not in this tournament now.',
  );
}

export function tournamentsFeature(shared: Services, signUps: SignUps): Feature {
  const services = { ...shared, signUps };
  const { messages } = signUps;
  const inServer =
    (guildId: string, test: (signUp: SignUp) => boolean) =>
    (signUp: SignUp): boolean =>
      signUp.guildId === guildId && test(signUp);
  return {
    commands: [
      slashCommand({
        name: 'tournament',
        description: "Open a sign-up for a tournament of members' wizards",
        help: {
          section: 'members',
          text: '🏆 **`/tournament`**: everyone taps Join, and a champion is crowned in 20 minutes. `/standings` keeps the table.',
        },
        isForServers: true,
        options: {
          name: TOURNAMENT_NAME_OPTION,
          starts_in: {
            type: 'Integer',
            description: 'Start by itself after this many minutes',
            min_value: 1,
            max_value: WEEK_MS / MINUTE_MS,
          },
          format: FORMAT_OPTION,
        },
        run: (interaction, typed) => tournamentCommand(interaction, typed, services),
      }),
    ],
    components: [
      messages.onPress(SIGN_UP_BUTTONS.join, SIGN_UP_CLOSED, (interaction, signUp) =>
        joinSignUp(interaction, signUp, services),
      ),
      messages.onPress(SIGN_UP_BUTTONS.leave, SIGN_UP_CLOSED, (interaction, signUp) =>
        leave(interaction, signUp, services),
      ),
      onPress(SIGN_UP_BUTTONS.again, (interaction, pressed) => playAgain(interaction, pressed, services)),
      ...manageRoutes(services),
    ],
    messages,
    forgetMember: (userId) =>
      messages.changeForAllProcesses(
        (signUp) => holdsId(signUp, userId),
        (signUp) => signUpWithout(userId, signUp),
      ),
    banMember: (userId, guildId) =>
      messages.changeWhere(
        inServer(guildId, ({ entrants, hostId }) => entrants.includes(userId) || hostId === userId),
        (signUp) => ({
          ...withoutEntrant(signUp, userId, signUp.lastActiveAt),
          ...(signUp.hostId === userId && { hostId: NOBODY }),
        }),
      ),
    hideNames: (guildId, names) =>
      messages.changeWhere(
        inServer(guildId, ({ setup }) => setup !== null),
        (signUp) => withHiddenNames(signUp, names),
      ),
  };
}
