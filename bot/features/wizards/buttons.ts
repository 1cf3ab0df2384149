import { customId, NUMBER_FIELD, TEXT_FIELD } from '../../discord/custom-id.js';

/** The first two are each the id of a button, and of the form that it opens. */
export const CARD_BUTTONS = {
  edit: customId('wizard:edit'),
  numbers: customId('wizard:numbers'),
  reroll: customId('wizard:reroll'),
  /** The seed rolls the wizard that was shown again, so it need not be stored. */
  keep: customId('wizard:keep-rolled', { seed: TEXT_FIELD }),
  /** Offers the looks from that number on. */
  looks: customId('wizard:looks', { first: NUMBER_FIELD }),
  keepLook: customId('wizard:keep-look', { look: NUMBER_FIELD }),
  back: customId('wizard:back'),
  undo: customId('wizard:undo'),
  show: customId('wizard:show'),
};
