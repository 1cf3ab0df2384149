import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../discord/custom-id.js';

const OF_A_CHALLENGE = { id: TEXT_FIELD };

export const DUEL_BUTTONS = {
  /** `shown` is a hash of the wizards in the message. */
  accept: customId('duel:accept-shown', { ...OF_A_CHALLENGE, shown: TEXT_FIELD }),
  /** `stance` is a position in the circle of stances. */
  stance: customId('duel:stance', { ...OF_A_CHALLENGE, shown: TEXT_FIELD, stance: NUMBER_FIELD }),
  decline: customId('duel:decline', OF_A_CHALLENGE),
  rematch: customId('duel:rematch', OF_A_CHALLENGE),
  /** On a wizard's card. */
  challenge: customId('duel:challenge', { userId: TEXT_FIELD }),
  practice: customId('wizard:practice'),
};
