import { customId, TEXT_FIELD } from '../../discord/custom-id.js';

const OF_A_CHALLENGE = { id: TEXT_FIELD };

export const DUEL_BUTTONS = {
  accept: customId('duel:accept', OF_A_CHALLENGE),
  decline: customId('duel:decline', OF_A_CHALLENGE),
  rematch: customId('duel:rematch', OF_A_CHALLENGE),
  /** On a wizard's card. */
  practice: customId('wizard:practice'),
};
