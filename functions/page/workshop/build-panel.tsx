import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { ENCOUNTER_EXAMPLE } from '../../../core/api/encounter.js';
import { Panel } from '../browser/parts.js';
import type { Editor } from './editor.js';
import { FightBuilder } from './fight-builder.js';
import type { FileActions } from './file-actions.js';
import type { TextReading } from './jobs.js';
import { UndoButtons } from './text-panel.js';
import { AddWizard, WizardCards } from './wizard-cards.js';

interface BuildPanelProps {
  latest: TextReading | undefined;
  isFight: boolean;
  editor: Editor;
  actions: FileActions;
}

/** Controls that edit the text. While it has a problem, the last ones stay, so that the box does not jump under a typist. */
export function BuildPanel({ latest, isFight, editor, actions }: BuildPanelProps): JSX.Element {
  const last = useRef(latest?.parts);
  const isBroken = latest !== undefined && !latest.parts && !latest.reading.ok;
  if (!isBroken) last.current = latest?.parts;
  const parts = last.current;
  const wizards = parts && 'wizards' in parts && !isFight ? parts.wizards : undefined;
  const fight = parts && 'items' in parts && isFight ? parts : undefined;
  const startFight = (): boolean =>
    actions.edit((text) =>
      `${text.trimEnd()}\n${ENCOUNTER_EXAMPLE.party} vs ${ENCOUNTER_EXAMPLE.monsters}\n`.trimStart(),
    );
  return (
    <Panel title={isFight ? 'The fight' : 'The wizards'}>
      <div inert={isBroken} class={isBroken ? 'stale' : ''}>
        {wizards && <WizardCards wizards={wizards} edit={actions.edit} />}
        {fight && <FightBuilder {...fight} edit={actions.edit} />}
      </div>
      {latest && !wizards && !fight && <p class="quiet">This file has no buttons. Change it in the text.</p>}
      <div class="controls">
        {!isFight && <AddWizard wizards={wizards?.length ?? 0} actions={actions} />}
        {latest?.isBlank && (
          <button type="button" onClick={startFight}>
            Start a D&D fight
          </button>
        )}
        {!isFight && !latest?.isBlank && (
          <button
            type="button"
            title="Changes only hit points, to make the field even"
            onClick={() => void actions.balance()}
          >
            Balance
          </button>
        )}
        <UndoButtons editor={editor} />
      </div>
    </Panel>
  );
}
