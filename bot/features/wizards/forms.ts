import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { describeFairRanges, MAX_FAIR_NAME_LENGTH } from '../../../core/wizards/roster/fair-ranges.js';
import type { FormSpec } from '../../discord/forms.js';
import { wizardLines } from '../../members/wizard.js';
import { CARD_BUTTONS } from './buttons.js';
import { menusFor } from './menus.js';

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
