import { customId, TEXT_FIELD } from '../../discord/custom-id.js';

const OF_A_CHALLENGE = { id: TEXT_FIELD };

export const DUEL_BUTTONS = {
  /** `shown` is a hash of the wizards in the message. */
  accept: customId('duel:accept-shown', { ...OF_A_CHALLENGE, shown: TEXT_FIELD }),
  /** From a release whose challenges did not follow edits, and so showed the stored wizards. */
  acceptStored: customId('duel:accept', OF_A_CHALLENGE),
  decline: customId('duel:decline', OF_A_CHALLENGE),
  rematch: customId('duel:rematch', OF_A_CHALLENGE),
  /** On a wizard's card. */
  challenge: customId('duel:challenge', { userId: TEXT_FIELD }),
  practice: customId('wizard:practice'),
};
