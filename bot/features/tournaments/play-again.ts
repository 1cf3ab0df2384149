import type { Interaction } from '../../discord/interaction.js';
import { requirePermissions } from '../../discord/permissions.js';
import { HOUR_MS } from '../../durations.js';
import { Declined } from '../../errors.js';
import type { FinishedTournament } from '../../members/server.js';
import { requireNotBanned } from '../../members/settings.js';
import { finishedTournamentOf } from './ending.js';
import { MEMBERS_FORMATS } from './format.js';
import { ALREADY_OPEN, type TournamentServices } from './saving.js';
import { newSignUp } from './sign-up.js';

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
  const { channelId, person, logId: id } = interaction;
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

  // Nothing is awaited between this check and `open`, so two presses at once make one sign-up.
  if (signUps.openIn(channelId).some(({ week }) => !week)) throw new Declined(ALREADY_OPEN);
  const chosenFormat = MEMBERS_FORMATS.find((format) => format === pressed.format);
  const fields = {
    id,
    guildId,
    channelId,
    name,
    hostId: person.id,
    hostModerates: person.moderates,
    startsAt: null,
    chosenFormat,
  };
  await signUps.messages.open({ ...newSignUp(fields, Date.now()), entrants }, interaction.event.id);
}
