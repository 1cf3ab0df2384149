import * as z from 'zod/mini';
import type { Competitor } from '../../core/duel/competitor.js';
import { FIELD_OF, FIELDS } from '../../core/roster/fields.js';
import { writeRoster } from '../../core/roster/write.js';
import type { InputFile } from '../../core/text/decode.js';
import { md, type MessageLine } from '../format/markdown.js';

const [number, name] = [z.int(), z.string()];

/** A fair competitor, as it is stored. */
export const Wizard: z.ZodMiniType<Competitor> = z.object({
  name,
  pow: number,
  def: number,
  hp: number,
  attacks: z.array(z.object({ chance: number, mostDamage: number, name })),
  heals: z.array(z.object({ chance: number, mostHealed: number, threshold: number })),
  environmentals: z.array(z.object({ chance: number, damage: number, rounds: number, name })),
  wimpyChances: z.array(z.object({ chance: number, threshold: number })),
});

/** A wizard's lines as its owner edits them: all but the hit points. */
export function wizardLines(wizard: Competitor): string {
  return writeRoster(
    [wizard],
    FIELDS.filter((field) => field !== FIELD_OF.hp),
  );
}

export function wizardFile(text: string): InputFile {
  return { name: 'wizard.txt', bytes: new TextEncoder().encode(text) };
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
