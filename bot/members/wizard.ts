import { createHash } from 'node:crypto';
import type { InputFile } from '../../core/text/decode.js';
import { blankCompetitor, type Competitor } from '../../core/wizards/duel/competitor.js';
import { describeStats } from '../../core/wizards/duel/narrate.js';
import { FIELD_OF, FIELDS } from '../../core/wizards/roster/fields.js';
import { stanceOf } from '../../core/wizards/roster/stances.js';
import { writeRoster } from '../../core/wizards/roster/write.js';
import { md, type MessageLine } from '../messages/markdown.js';
import { textFile } from '../messages/post.js';
import * as z from 'zod/mini';

const NUMBER = z.int();
const TEXT = z.string();

/** Rebuilds a stored wizard through the roster's field table, so that a new field is kept. Throws if a value is missing. */
function rebuild(stored: Competitor): Competitor {
  const wizard = blankCompetitor();
  for (const field of FIELDS)
    for (const values of field.valuesOf(stored)) {
      const numbers = field.numbers.map((_, at) => NUMBER.parse(values[at]));
      field.apply(wizard, numbers, field.text ? TEXT.parse(values[numbers.length]) : '');
    }
  return wizard;
}

export const Wizard = z.pipe(z.custom<Competitor>(), z.transform(rebuild));

/** A wizard's lines as its owner edits them: all but the hit points. */
export function wizardLines(wizard: Competitor): string {
  return writeRoster(
    [wizard],
    FIELDS.filter((field) => field !== FIELD_OF.hp),
  );
}

/** It is typed in a form, so the name that a problem shows is no file's. */
export function wizardFile(text: string): InputFile {
  return textFile('Your wizard', text);
}

/** "Reckless: POW 18, DEF 16, HP 31". */
export function statsLine(wizard: Competitor): MessageLine {
  const stance = stanceOf(wizard);
  return md`${stance ? `${stance}: ` : ''}${describeStats(wizard)}`;
}

/** Its spells and habits in plain words, one a line. */
export function spellLines({ attacks, heals, environmentals, wimpyChances }: Competitor): MessageLine[] {
  return [
    ...attacks.map(
      (spell) => md`💥 **${spell.name}**: ${spell.chance}% chance, up to ${spell.mostDamage} damage`,
    ),
    ...environmentals.map(
      (spell) =>
        md`🌩️ **${spell.name}**: ${spell.chance}% chance, ${spell.damage} damage for ${spell.rounds} rounds, never misses`,
    ),
    ...heals.map(
      (spell) =>
        md`💚 Below ${spell.threshold} HP: ${spell.chance}% chance to heal up to ${spell.mostHealed}`,
    ),
    ...wimpyChances.map((wimpy) => md`🏃 Below ${wimpy.threshold} HP: ${wimpy.chance}% chance to flee`),
  ];
}

export function spellNames({ attacks, environmentals }: Competitor): string[] {
  return [...attacks, ...environmentals].map(({ name }) => name);
}

/** Short enough for a button's id, and different after any edit. */
export function wizardsHash(wizards: Competitor[]): string {
  return createHash('sha256').update(writeRoster(wizards)).digest('hex').slice(0, 12);
}
