// /encounter: a fifth-edition fight from two short texts.
import {
  ENCOUNTER_EXAMPLE,
  encounterFile,
  MAX_SIDE_LENGTH,
  type Sides,
} from '../../../core/api/encounter.js';
import { readSession } from '../../../core/api/read.js';
import { completeMonsters, completeParty } from '../../../core/dnd/fifth/read/completions.js';
import { type Command, slashCommand } from '../../discord/command.js';
import type { Suggestion } from '../../discord/command-options.js';
import { customId } from '../../discord/custom-id.js';
import type { FormSpec } from '../../discord/forms.js';
import type { Interaction } from '../../discord/interaction.js';
import { type ComponentRoute, onForm } from '../../discord/router.js';
import { refusalPost } from '../../messages/findings.js';
import type { FileServices } from './file-services.js';
import { requestFor, tellOdds, uploadOf } from './odds.js';
import { requireNoHate } from './screening.js';

const ENCOUNTER_FORM = customId('encounter');
/** Discord's limit. A longer text can still be typed. */
const MAX_SUGGESTION_LENGTH = 100;

const HINTS = {
  party: `Like "${ENCOUNTER_EXAMPLE.party}", or "Fighter 5, Wizard 4"`,
  monsters: `Like "${ENCOUNTER_EXAMPLE.monsters}". Any monster of the SRD`,
};
const FORM: FormSpec = {
  id: ENCOUNTER_FORM.write(),
  title: 'An encounter',
  parts: [
    { name: 'party', label: 'Party', hint: HINTS.party, required: true, maxLength: MAX_SIDE_LENGTH },
    { name: 'monsters', label: 'Monsters', hint: HINTS.monsters, required: true, maxLength: MAX_SIDE_LENGTH },
  ],
};

async function answer(interaction: Interaction, sides: Sides, services: FileServices): Promise<void> {
  requireNoHate(interaction, 'The encounter', Object.values(sides));
  const file = encounterFile(sides);
  // Two short texts are read at once, in time to choose between a private answer and a public one.
  const reading = file.ok ? readSession({ characters: file.value }) : file;
  const request = { ...requestFor('odds', {}), isSaid: true };
  const refused =
    file.ok && reading.ok
      ? await tellOdds(interaction, request, uploadOf('roster', { file: file.value }), services)
      : reading;
  if (refused && !refused.ok)
    await services.fixIt.refuse(
      interaction,
      refusalPost({ ...refused, notes: [] }),
      FORM,
      new Map(Object.entries(sides)),
    );
}

function suggesting(complete: (typed: string) => string[]): (typed: string) => Promise<Suggestion[]> {
  return async (typed) =>
    complete(typed.slice(0, MAX_SIDE_LENGTH))
      .filter(({ length }) => length <= MAX_SUGGESTION_LENGTH)
      .map((value) => ({ name: value, value }));
}

export function encounterCommand(services: FileServices): Command {
  const text = { type: 'String', required: true, max_length: MAX_SIDE_LENGTH } as const;
  return slashCommand({
    name: 'encounter',
    description: "How a D&D fight will go, from the party's levels and the monsters' names",
    help: {
      section: 'files',
      text: '🐉 **`/encounter`**: the odds of a D&D fight.',
    },
    options: {
      party: { ...text, description: HINTS.party, suggest: suggesting(completeParty) },
      monsters: { ...text, description: HINTS.monsters, suggest: suggesting(completeMonsters) },
    },
    run: (interaction, sides) => answer(interaction, sides, services),
  });
}

export function encounterFormRoute(services: FileServices): ComponentRoute {
  return onForm(ENCOUNTER_FORM, (interaction, form) =>
    answer(interaction, { party: form.get('party') ?? '', monsters: form.get('monsters') ?? '' }, services),
  );
}
