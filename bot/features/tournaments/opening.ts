// What `/tournament` and Play again share, as each opens a member's own sign-up.
import type { Interaction } from '../../discord/interaction.js';
import { Declined } from '../../errors.js';
import { newSignUp, type SignUp } from './sign-up.js';
import type { SignUps } from './sign-ups.js';

const ALREADY_OPEN =
  'This channel has an open sign-up. `/resume` brings it back, and its host can cancel it.';

/** Await nothing between this and opening the sign-up, so that two at once make only one. */
export function requireNoOwnSignUpIn(channelId: string, signUps: SignUps): void {
  if (signUps.openIn(channelId).some(({ week }) => !week)) throw new Declined(ALREADY_OPEN);
}

export function signUpHostedBy(
  interaction: Interaction,
  chosen: Pick<SignUp, 'name' | 'startsAt' | 'chosenFormat'>,
  now: number,
): SignUp {
  const { channelId, person, logId: id } = interaction;
  const guildId = interaction.requireServer();
  return newSignUp(
    { id, guildId, channelId, hostId: person.id, hostModerates: person.moderates, ...chosen },
    now,
  );
}
