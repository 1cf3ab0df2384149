import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Note, Problem } from '../../../core/text/problems.js';
import { LongList } from '../browser/parts.js';

/** In pixels, as in the style sheet. Lines never wrap, so each is this far below the last. */
const LINE_HEIGHT = 24;
const MAX_MARKS = 200;

interface EditorProps {
  text: string;
  onType: (text: string) => void;
  problems: Problem[];
  notes: Note[];
}

/** A box for the text, with line numbers. Each problem and note marks its line, and is listed under the box. */
export function Editor({ text, onType, problems, notes }: EditorProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const [view, setView] = useState({ top: 0, lines: 60 });
  const findings = useMemo(
    () =>
      [
        ...problems.map((one) => ({ ...one, kind: 'problem' })),
        ...notes.map((one) => ({ ...one, kind: 'note' })),
      ].slice(0, MAX_MARKS),
    [problems, notes],
  );
  const goTo = (line: number): void => {
    const lines = text.split('\n');
    const start = lines.slice(0, line - 1).reduce((length, one) => length + one.length + 1, 0);
    box.current?.focus();
    box.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.current?.scrollTo(0, (line - 4) * LINE_HEIGHT);
  };

  // Only the lines in sight are drawn, so a long text costs no more than a short one.
  const firstLine = 1 + Math.floor(view.top / LINE_HEIGHT);
  const shown = Array.from({ length: view.lines }, (_, at) => firstLine + at);
  return (
    <>
      <div class="editor">
        <div class="numbers" aria-hidden="true" style={{ top: `${-(view.top % LINE_HEIGHT)}px` }}>
          {shown.map((line) => (
            <div data-line={line} class={findings.find((one) => one.line === line)?.kind} />
          ))}
        </div>
        <textarea
          ref={box}
          aria-label="Your roster, party or encounter"
          aria-describedby="findings"
          aria-invalid={problems.length > 0}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          value={text}
          onInput={({ currentTarget }) => onType(currentTarget.value)}
          onScroll={({ currentTarget: { scrollTop, clientHeight } }) =>
            setView({ top: scrollTop, lines: Math.max(60, Math.ceil(clientHeight / LINE_HEIGHT) + 1) })
          }
        />
      </div>
      <div id="findings">
        <LongList kind="findings" items={findings} first={6}>
          {({ kind, line, message }) => (
            <li class={kind}>
              {line !== null && (
                <button type="button" onClick={() => goTo(line)}>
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
    </>
  );
}
