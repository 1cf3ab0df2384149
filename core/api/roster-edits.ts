// What the workshop's cards do to a roster's text. An edit that cannot be made gives undefined.
import { seededDice } from '../dice.js';
import { DecodedFile } from '../text/decode.js';
import { fileOfText } from '../text/file-text.js';
import type { Competitor } from '../wizards/duel/competitor.js';
import { fairHitPoints } from '../wizards/odds/fair.js';
import { rollWizard } from '../wizards/roster/roll-wizard.js';
import { parseRosterLayout, type RosterLayout } from '../wizards/roster/roster.js';
import { fittedToTable, withWizardWritten, withWizardErased } from '../wizards/roster/set-entrants.js';
import { type RosterStat, withStatValues } from '../wizards/roster/set-stat.js';

export function hasOnlyComments(text: string): boolean {
  return !/^[^\S\n]*[^#\s]/m.test(text);
}

function layoutIn(text: string): RosterLayout | undefined {
  if (hasOnlyComments(text)) return { entrants: [], table: undefined };
  const layout = parseRosterLayout(new DecodedFile(fileOfText('', text)), { allowOne: true });
  return layout.ok ? layout.value : undefined;
}

/** It takes a roster of one wizard, or of none, too. */
export function wizardsIn(text: string): Competitor[] | undefined {
  return layoutIn(text)?.entrants.map(({ competitor }) => competitor);
}

export function withStatStepped(
  text: string,
  position: number,
  stat: RosterStat,
  by: number,
): string | undefined {
  const layout = layoutIn(text);
  const values = layout?.entrants.map(({ competitor }, at) => competitor[stat] + (at === position ? by : 0));
  return layout && values && withStatValues(fileOfText('', text), layout, stat, values);
}

/** The new wizard has fair hit points, unless the text is a table with no HP column. */
export function withRolledWizard(text: string, seed: string): string | undefined {
  const layout = layoutIn(text);
  if (!layout) return undefined;
  const fitted = (wizard: Competitor): Competitor =>
    layout.table ? fittedToTable(wizard, layout.table) : wizard;
  const rolled = fitted(rollWizard(seededDice(seed)));
  return withWizardWritten(text, layout, fitted({ ...rolled, hp: fairHitPoints(rolled) }));
}

export function withoutWizard(text: string, position: number): string | undefined {
  const layout = layoutIn(text);
  return layout && position < layout.entrants.length ? withWizardErased(text, layout, position) : undefined;
}
