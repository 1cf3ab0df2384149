import type { Competitor } from '../../../core/duel/competitor.js';
import { describeFairRanges, MAX_FAIR_NAME_LENGTH } from '../../../core/roster/fair-ranges.js';
import { count } from '../../../core/text/words.js';
import { customId } from '../../discord/custom-id.js';
import type { FormSpec } from '../../discord/forms.js';
import { md, type MessageLine } from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import { spellLines, wizardLines } from '../../members/wizard.js';
import { DUEL_BUTTONS } from '../duels/buttons.js';
import { menusFor } from './menus.js';

/** The first two are each the id of a button, and of the form that it opens. */
export const CARD_BUTTONS = {
  edit: customId('wizard:edit'),
  numbers: customId('wizard:numbers'),
  reroll: customId('wizard:reroll'),
  undo: customId('wizard:undo'),
};

export interface CardExtras {
  /** Said above the card. */
  news?: MessageLine[];
  canUndo?: boolean;
  /** The invented name that it has in this server, if a moderator has hidden its own. */
  hiddenAs?: string;
  /** Undefined outside a server. */
  titles?: number;
}

export function cardPost(wizard: Competitor, { news = [], canUndo, hiddenAs, titles }: CardExtras): Post {
  const { name, pow, def, hp } = wizard;
  return compose({
    head: [
      ...news,
      md`🧙 **${name}**`,
      ...(hiddenAs
        ? [
            md`🙈 A moderator has hidden your wizard's names in this server. Here it plays as **${hiddenAs}**.`,
          ]
        : []),
    ],
    body: [
      md`⚔️ Power ${pow}, which helps to hit. Defence ${def}, which helps to dodge.`,
      ...spellLines(wizard),
      md`✨ Magic Missile on any other turn`,
      md`❤️ **${count(hp, 'hit point')}**`,
      md`-# A strong wizard starts with fewer, and a weak one with more, so that all have an even chance against the house.`,
      ...(titles === undefined ? [] : [md`🏆 Titles in this server: ${titles}`]),
    ],
    buttons: [
      { label: 'Edit', id: CARD_BUTTONS.edit.write(), look: 'Primary' },
      { label: 'Edit numbers', id: CARD_BUTTONS.numbers.write() },
      { label: 'Reroll', id: CARD_BUTTONS.reroll.write() },
      ...(canUndo ? [{ label: 'Undo', id: CARD_BUTTONS.undo.write() }] : []),
      { label: 'Practice here', id: DUEL_BUTTONS.practice.write() },
    ],
    overflowName: 'wizard.txt',
  });
}

export function menusForm(wizard: Competitor): FormSpec {
  // Discord may count an emoji as two, so the reader has the last word on the length.
  const name = {
    name: 'name',
    label: 'Name',
    hint: `Up to ${MAX_FAIR_NAME_LENGTH} characters. Anyone with a link to a result can read it.`,
    value: wizard.name,
    required: true,
    maxLength: 2 * MAX_FAIR_NAME_LENGTH,
  };
  return { id: CARD_BUTTONS.edit.write(), title: 'Your wizard', parts: [name, ...menusFor(wizard)] };
}

export function numbersForm(wizard: Competitor): FormSpec {
  const ranges = describeFairRanges()
    .map((line) => `# ${line}\n`)
    .join('');
  const value = `${wizardLines(wizard)}\n# HP is set for you. ATT and ENVIRONMENTAL end in the spell's name.\n${ranges}`;
  return {
    id: CARD_BUTTONS.numbers.write(),
    title: 'Your wizard, in numbers',
    parts: [{ name: 'wizard', label: 'Its lines', value, required: true }],
  };
}
