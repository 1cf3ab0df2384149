import type { JSX } from 'preact';
import { freshSeed } from '../../../core/api/library.js';
import { withoutWizard, withRolledWizard, withStatStepped } from '../../../core/api/roster-edits.js';
import { MAX_COMPETITORS, MAX_NUMBER } from '../../../core/limits.js';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { describeSpells } from '../../../core/wizards/duel/narrate.js';
import { STATS } from '../../../core/wizards/odds/advice.js';
import { FIELD_OF } from '../../../core/wizards/roster/fields.js';
import { Portrait, useShowMore } from '../browser/parts.js';
import type { FileActions } from './file-actions.js';
import { RemoveButton, Stepper } from './stepper.js';

const FIRST_CARDS = 8;

function WizardCard({
  wizard,
  position,
  edit,
}: {
  wizard: Competitor;
  position: number;
  edit: FileActions['edit'];
}): JSX.Element {
  const { name } = wizard;
  return (
    <li>
      <div class="entrant">
        <Portrait of={wizard} />
        <div>
          <b>
            <bdi>{name}</bdi>
          </b>
          <p class="quiet">{describeSpells(wizard).join('; ') || 'Magic Missile only'}</p>
        </div>
        <RemoveButton name={name} onRemove={() => edit((text) => withoutWizard(text, position))} />
      </div>
      <div class="steppers">
        {STATS.map((stat) => (
          <Stepper
            label={FIELD_OF[stat].key}
            owner={name}
            values={[wizard[stat]]}
            least={FIELD_OF[stat].numbers[0].least ?? 0}
            most={MAX_NUMBER}
            onStep={(by) => edit((text) => withStatStepped(text, position, stat, by))}
          />
        ))}
      </div>
    </li>
  );
}

export function WizardCards({
  wizards,
  edit,
}: {
  wizards: Competitor[];
  edit: FileActions['edit'];
}): JSX.Element {
  const [shown, more] = useShowMore('wizard cards', wizards.length, FIRST_CARDS);
  return (
    <>
      <ul class="wizard-cards">
        {wizards.slice(0, shown).map((wizard, position) => (
          <WizardCard {...{ wizard, position, edit }} />
        ))}
      </ul>
      {more}
    </>
  );
}

export function AddWizard({ wizards, actions }: { wizards: number; actions: FileActions }): JSX.Element {
  const add = (): void => {
    if (wizards >= MAX_COMPETITORS) return actions.say(`A roster holds up to ${MAX_COMPETITORS} wizards.`);
    const isAdded = actions.edit((text) => withRolledWizard(text, freshSeed()));
    if (isAdded && wizards >= FIRST_CARDS) actions.say('The new wizard is at the end of the list.');
  };
  return (
    <button type="button" onClick={add}>
      Add a wizard
    </button>
  );
}
