import { customId, TEXT_FIELD } from '../../discord/custom-id.js';

/** The first two are each the id of a button, and of the form that it opens. */
export const CARD_BUTTONS = {
  edit: customId('wizard:edit'),
  numbers: customId('wizard:numbers'),
  reroll: customId('wizard:reroll'),
  /** The seed rolls the wizard that was shown again, so it need not be stored. */
  keep: customId('wizard:keep', { seed: TEXT_FIELD }),
  back: customId('wizard:back'),
  undo: customId('wizard:undo'),
  show: customId('wizard:show'),
};
