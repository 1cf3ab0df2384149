import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Competitor } from '../../../core/wizards/duel/competitor.js';
import { FIELDS } from '../../../core/wizards/roster/fields.js';
import type { Reading } from '../../../core/text/problems.js';
import { count } from '../../../core/text/words.js';
import { Folded, Panel } from '../browser/parts.js';
import { useWork } from '../browser/use-work.js';
import { useDraft } from './draft.js';
import { Editor } from './editor.js';
import { useFileActions } from './file-actions.js';
import { readerPool } from './jobs.js';
import { OddsPanel } from './odds-panel.js';
import { PlayPanel } from './play-panel.js';

const NOTHING: never[] = [];

function verdictOn(reading: Reading<Competitor[] | number>): string {
  if (!reading.ok) return `❌ ${count(reading.problems.length, 'problem')}`;
  const { value } = reading;
  return typeof value === 'number'
    ? `✅ A D&D fight of ${count(value, 'character')}`
    : `✅ A roster of ${count(value.length, 'wizard')}`;
}

/** The reading of the latest text that has been read, which may be a keystroke behind. */
function useReading(text: string): { text: string; reading: Reading<Competitor[] | number> } | undefined {
  const { value } = useWork(text, async (input, signal) => ({
    text: input,
    reading: await readerPool.run('read', [input], signal),
  }));
  const last = useRef(value);
  last.current = value ?? last.current;
  return last.current;
}

export function Workshop({ examples }: { examples: Record<string, string> }): JSX.Element {
  const draft = useDraft(Object.values(examples));
  const actions = useFileActions(draft);
  const latest = useReading(draft.text);
  const reading = latest?.reading;
  const read = useMemo(
    () => (latest?.reading.ok ? { text: latest.text, contents: latest.reading.value } : undefined),
    [latest],
  );
  const isParty = typeof read?.contents === 'number';
  const picker = useRef<HTMLInputElement>(null);

  const pickExample = (menu: HTMLSelectElement): void => {
    if (menu.value) draft.replace(examples[menu.value]);
    actions.clearMessage();
  };
  const example = Object.keys(examples).find((label) => examples[label] === draft.text) ?? '';
  return (
    <div class="workshop">
      <Panel title="Your file">
        <div class="controls">
          <select
            aria-label="Example"
            value={example}
            onChange={({ currentTarget }) => pickExample(currentTarget)}
          >
            <option value="">Pick an example</option>
            {Object.keys(examples).map((label) => (
              <option value={label}>{label}</option>
            ))}
          </select>
          <button type="button" onClick={() => picker.current?.click()}>
            Open a file
          </button>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget }) =>
              void actions.open(currentTarget.files?.[0]).then(() => (currentTarget.value = ''))
            }
          />
        </div>
        <p id="verdict" aria-live="polite">
          {reading ? verdictOn(reading) : 'Reading…'}
        </p>
        <Editor
          text={draft.text}
          onType={(text) => {
            draft.type(text);
            actions.clearMessage();
          }}
          problems={reading?.ok === false ? reading.problems : NOTHING}
          notes={reading?.notes ?? NOTHING}
        />
        <div class="controls">
          {!isParty && (
            <button type="button" class="main" onClick={() => void actions.balance()}>
              Balance
            </button>
          )}
          <button
            type="button"
            aria-disabled={!draft.undo}
            onClick={() => {
              draft.undo?.();
              actions.clearMessage();
            }}
          >
            Undo
          </button>
          {draft.redo && (
            <button
              type="button"
              onClick={() => {
                draft.redo?.();
                actions.clearMessage();
              }}
            >
              Redo
            </button>
          )}
          <button type="button" onClick={() => actions.save(isParty ? 'characters' : 'roster')}>
            Save the file
          </button>
          {location.protocol !== 'file:' && (
            <button type="button" onClick={() => void actions.copyLink()}>
              Copy a link
            </button>
          )}
        </div>
        <p role="status" class="notice">
          {actions.message}
        </p>
        <p class="quiet">
          {!isParty && 'Balance changes only hit points, to make the field even. '}
          To play a saved file in Discord, attach it to <code>{isParty ? '/session' : '/battle'}</code>.
          {!draft.isKept && ' This browser will not keep your text, so save it before you leave.'}
        </p>
        <Folded title="How to write a wizard">{() => <FieldGuide />}</Folded>
      </Panel>
      <OddsPanel
        text={draft.text}
        read={read}
        isRefused={reading?.ok === false && latest?.text === draft.text}
      />
      <PlayPanel text={draft.text} isParty={isParty} />
    </div>
  );
}

function FieldGuide(): JSX.Element {
  return (
    <ul class="entries">
      {FIELDS.map(({ key, example, numbers, text, required }) => (
        <li>
          <code>
            {key}: {example}
          </code>{' '}
          <span class="quiet">
            {numbers.length > 1
              ? [...numbers.map(({ label }) => label), text ?? []].flat().join(', ')
              : required
                ? 'required'
                : 'optional'}
          </span>
        </li>
      ))}
      <li class="quiet">
        POW helps to hit, and DEF to be missed. A chance is out of 100. A wizard heals or flees only with
        fewer hit points than the threshold.
      </li>
    </ul>
  );
}
