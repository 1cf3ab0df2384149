import { redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Folded, LongList, Panel } from '../browser/parts.js';
import type { Editor, EditorNote } from './editor.js';
import type { FileActions } from './file-actions.js';
import { FieldGuide, FightGuide } from './guides.js';
import type { TextReading } from './jobs.js';

const MAX_FINDINGS = 200;

function findingsOf({ reading, isBlank }: TextReading): EditorNote[] {
  const problems = reading.ok || isBlank ? [] : reading.problems;
  return [
    ...problems.map((one): EditorNote => ({ ...one, kind: 'problem' })),
    ...reading.notes.map((one): EditorNote => ({ ...one, kind: 'note' })),
  ].slice(0, MAX_FINDINGS);
}

export function UndoButtons({ editor: { view } }: { editor: Editor }): JSX.Element {
  return (
    <>
      <button type="button" aria-disabled={undoDepth(view.state) === 0} onClick={() => undo(view)}>
        Undo
      </button>
      {redoDepth(view.state) > 0 && (
        <button type="button" onClick={() => redo(view)}>
          Redo
        </button>
      )}
    </>
  );
}

interface TextPanelProps {
  editor: Editor;
  /** It may be a keystroke behind. */
  latest: TextReading | undefined;
  isFight: boolean;
  actions: FileActions;
}

/** The text itself. Each problem and note marks its line, and is listed under the box. */
export function TextPanel({ editor, latest, isFight, actions }: TextPanelProps): JSX.Element {
  const place = useRef<HTMLDivElement>(null);
  const findings = useMemo(() => (latest ? findingsOf(latest) : []), [latest]);
  useLayoutEffect(() => place.current?.append(editor.view.dom), []);
  useLayoutEffect(() => {
    if (latest?.text === editor.text) editor.mark(findings);
  }, [findings]);

  return (
    <Panel title="The text">
      <div ref={place} class="editor" />
      <div id="findings">
        <LongList kind="findings" items={findings} first={6}>
          {({ kind, line, message }) => (
            <li class={kind}>
              {line !== null && (
                <button type="button" onClick={() => editor.selectLine(line)}>
                  Line {line}
                </button>
              )}
              <span>
                <b>{kind === 'note' ? 'Note' : 'Problem'}:</b> {message}
              </span>
            </li>
          )}
        </LongList>
      </div>
      <div class="controls">
        <UndoButtons editor={editor} />
        <button type="button" onClick={() => actions.save(isFight ? 'characters.txt' : 'roster.txt')}>
          Save the file
        </button>
        {location.protocol !== 'file:' && (
          <button type="button" onClick={() => void actions.copyLink()}>
            Copy a link
          </button>
        )}
      </div>
      <p class="quiet">
        To play a saved file in Discord, attach it to <code>{isFight ? '/session' : '/battle'}</code>.
      </p>
      {!isFight && <Folded title="How to write a wizard">{() => <FieldGuide />}</Folded>}
      {(isFight || latest?.isBlank) && (
        <Folded title="How to write a D&D fight">{() => <FightGuide />}</Folded>
      )}
    </Panel>
  );
}
