import { autocompletion } from '@codemirror/autocomplete';
import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  isolateHistory,
  redoDepth,
  undoDepth,
} from '@codemirror/commands';
import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import { type ChangeSpec, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, lineNumbers, placeholder } from '@codemirror/view';
import type { Note } from '../../../core/text/problems.js';
import { completionsAt } from './completions.js';
import type { Draft } from './draft-list.js';
import { tabStorage } from './json-storage.js';

const HISTORY_KEY = 'spellbrawl-history';
const WITH_HISTORY = { history: historyField };

export type EditorNote = Note & { kind: 'problem' | 'note' };

/** Only the part that differs is replaced, so that the cursor and the marks around it stay. */
function changeBetween(old: string, text: string): ChangeSpec {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let end = 0;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** The box for the text. Each draft has its own history, which outlasts a reload. */
export class Editor {
  readonly view = new EditorView();
  /** What the text was last read as, for completing names. */
  kind: Parameters<typeof completionsAt>[1];
  private readonly extensions: Extension;
  private readonly states = new Map<string, EditorState>();
  private draftId: string;

  constructor({ id, text }: Draft, onChange: (text: string) => void) {
    this.extensions = [
      lineNumbers(),
      history(),
      EditorView.lineWrapping,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      placeholder('Type or paste wizards, or a D&D fight'),
      // With nothing selected at first, Enter still starts a new line.
      autocompletion({
        override: [(context) => completionsAt(context, this.kind)],
        selectOnOpen: false,
        icons: false,
      }),
      EditorView.contentAttributes.of({
        'aria-label': 'Your roster, party or encounter',
        'aria-describedby': 'findings',
        tabindex: '0',
      }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
    ];
    this.draftId = id;
    for (const [draftId, saved] of Object.entries(tabStorage.get(HISTORY_KEY) ?? {}))
      this.states.set(draftId, EditorState.fromJSON(saved, { extensions: this.extensions }, WITH_HISTORY));
    this.view.setState(this.stateOf(id, text));
    addEventListener('pagehide', () => this.saveHistories());
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** A draft that has only been given a new id keeps its history and its cursor. */
  show({ id, text }: Draft): void {
    if (id === this.draftId && text === this.text) return;
    this.states.set(this.draftId, this.view.state);
    this.draftId = id;
    if (text !== this.text) this.view.setState(this.stateOf(id, text));
  }

  /** As one step that can be undone. */
  replace(text: string): void {
    if (text === this.text) return;
    this.view.dispatch({ changes: changeBetween(this.text, text), annotations: isolateHistory.of('full') });
  }

  /** The findings must be of the present text. */
  mark(findings: EditorNote[]): void {
    const { state } = this.view;
    const diagnostics = findings.flatMap(({ kind, line, message }): Diagnostic[] => {
      if (line === null || line > state.doc.lines) return [];
      const { from, to } = state.doc.line(line);
      return [{ from, to, message, severity: kind === 'problem' ? 'error' : 'warning' }];
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  selectLine(line: number): void {
    const { doc } = this.view.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    this.view.focus();
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { y: 'center' }),
    });
  }

  private stateOf(id: string, text: string): EditorState {
    const earlier = this.states.get(id);
    return earlier?.doc.toString() === text
      ? earlier
      : EditorState.create({ doc: text, extensions: this.extensions });
  }

  /** If they do not all fit, only the open draft's is kept. */
  private saveHistories(): void {
    const open = { [this.draftId]: this.view.state.toJSON(WITH_HISTORY) as unknown };
    const edited = [...this.states].filter(([, state]) => undoDepth(state) + redoDepth(state) > 0);
    const others = Object.fromEntries(
      edited.map(([id, state]) => [id, state.toJSON(WITH_HISTORY) as unknown]),
    );
    if (!tabStorage.set(HISTORY_KEY, { ...others, ...open })) tabStorage.set(HISTORY_KEY, open);
  }
}
