import { customId, TEXT_FIELD } from '../../discord/custom-id.js';

const OF_A_SIGN_UP = { id: TEXT_FIELD };

export const SIGN_UP_BUTTONS = {
  join: customId('signup:join', OF_A_SIGN_UP),
  leave: customId('signup:leave', OF_A_SIGN_UP),
  start: customId('signup:start', OF_A_SIGN_UP),
  cancel: customId('signup:cancel', OF_A_SIGN_UP),
  /** Both the button and the menu that it opens. */
  remove: customId('signup:remove', OF_A_SIGN_UP),
};
