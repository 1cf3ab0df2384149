import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../discord/custom-id.js';

const OF_A_SIGN_UP = { id: TEXT_FIELD };

export const SIGN_UP_BUTTONS = {
  join: customId('signup:join', OF_A_SIGN_UP),
  leave: customId('signup:leave', OF_A_SIGN_UP),
  manage: customId('signup:manage', { ...OF_A_SIGN_UP, page: NUMBER_FIELD }),
  /** Both the button and the form that it opens. */
  edit: customId('signup:edit', OF_A_SIGN_UP),
  askToCancel: customId('signup:ask-to-cancel', OF_A_SIGN_UP),
  start: customId('signup:start', OF_A_SIGN_UP),
  /** On its ending. `format` is the one that was chosen, or empty. */
  again: customId('signup:again', { ...OF_A_SIGN_UP, format: TEXT_FIELD }),
  cancel: customId('signup:cancel', OF_A_SIGN_UP),
  /** Both the button and the menu that it opens. */
  remove: customId('signup:remove', OF_A_SIGN_UP),
};
