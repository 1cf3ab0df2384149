import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { HOUR_MS } from '../../durations.js';
import { Declined } from '../../errors.js';
import type { FinishedTournament } from '../../members/server.js';
import { requireNotBanned } from '../../members/settings.js';
import { finishedTournamentOf } from './ending.js';
import { MEMBERS_FORMATS } from './format.js';
import { requireNoOwnSignUpIn, signUpHostedBy } from './opening.js';
import type { TournamentServices } from './saving.js';

/** Its ending is posted a moment before it is recorded, and until then its sign-up knows it. */
async function playedBefore(
  id: string,
  guildId: string,
  { signUps, servers }: TournamentServices,
): Promise<Omit<FinishedTournament, 'season'>> {
  const signUp = signUps.messages.get(id);
  const unrecorded = signUp && finishedTournamentOf(signUp, Date.now());
  const played = (await servers.of(guildId)).tournaments.find((one) => one.id === id) ?? unrecorded;
  if (!played || Date.now() - played.at > HOUR_MS)
    throw new Declined('**Play again** works for an hour. `/tournament` opens a new sign-up.');
  return played;
}

/** Opens a sign-up with the same name and entrants, hosted by whoever pressed. */
export async function playAgain(
  interaction: Interaction,
  pressed: { id: string; format: string },
  services: TournamentServices,
): Promise<void> {
  const { signUps, settings, activity, quotas } = services;
  const guildId = interaction.requireServer();
  const { channelId, person } = interaction;
  requirePermissions(interaction.event);
  quotas.countCommand(interaction);
  await interaction.acknowledgePress();
  await requireNotBanned(interaction, settings);
  for (const { owner } of (await playedBefore(pressed.id, guildId, services)).entrants)
    if (owner) activity.involve(interaction, owner);
  // It is read again, since someone may have been forgotten before they were involved.
  const { name, entrants: played } = await playedBefore(pressed.id, guildId, services);
  const { banned } = settings.peek(guildId);
  const entrants = played.flatMap(({ owner }) => (owner && !banned.includes(owner) ? owner : []));
  if (!entrants.includes(person.id))
    throw new Declined('Only someone who played can ask for that. `/tournament` opens your own sign-up.');

  requireNoOwnSignUpIn(channelId, signUps);
  const chosenFormat = MEMBERS_FORMATS.find((format) => format === pressed.format);
  const signUp = signUpHostedBy(interaction, { name, startsAt: null, chosenFormat }, Date.now());
  await signUps.messages.open({ ...signUp, entrants }, interaction.event.id);
}
