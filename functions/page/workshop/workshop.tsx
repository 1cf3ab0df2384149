import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { count } from '../../../core/text/words.js';
import { Folded } from '../browser/parts.js';
import { useWork } from '../browser/use-work.js';
import { BuildPanel } from './build-panel.js';
import { DraftBar, RenameOrDelete } from './draft-bar.js';
import { Editor } from './editor.js';
import { saveDraft, useFileActions } from './file-actions.js';
import { GamePanel } from './game-panel.js';
import { readerPool, type TextReading } from './jobs.js';
import { OddsPanel } from './odds-panel.js';
import { type GameRequest, PlayForm } from './play-form.js';
import type { TabDraft } from './tab-draft.js';
import { TextPanel } from './text-panel.js';
import { type Examples, useDrafts } from './use-drafts.js';
import { useTabState } from './use-tab-state.js';

export interface WorkshopData {
  examples: Examples;
  /** Only on the page that `npm start` serves. */
  canPublish: boolean;
}

const NOBODY_YET = 'Nobody is here yet. Add a wizard, or start a D&D fight.';

function verdictOn({ reading, isBlank, playedBy }: TextReading): string {
  if (isBlank) return NOBODY_YET;
  if (!reading.ok) return `❌ ${count(reading.problems.length, 'problem')} in the text`;
  const { value } = reading;
  return typeof value === 'number'
    ? `✅ A D&D fight of ${count(value, 'character')}, by the ${playedBy} rules`
    : `✅ A roster of ${count(value.length, 'wizard')}`;
}

/** The reading of the latest text that has been read, which may be a keystroke behind. */
function useReading({ draft: { text, rules }, openings }: TabDraft): TextReading | undefined {
  const input = useMemo(() => ({ text, rules }), [text, rules, openings]);
  const { value } = useWork(input, (one, signal) => readerPool.run('read', [one], signal));
  return useLastKnown(value, openings);
}

/** The value, or while it is undefined, the last that there was since a draft was opened. */
function useLastKnown<T>(value: T | undefined, openings: number): T | undefined {
  const last = useRef({ value, openings });
  if (value !== undefined || last.current.openings !== openings) last.current = { value, openings };
  return last.current.value;
}

export function Workshop({ examples, canPublish }: WorkshopData): JSX.Element {
  const drafts = useDrafts(examples);
  const { draft, list, openings } = drafts.tab;
  const [editor] = useState(() => new Editor(draft, (text) => drafts.act((tab) => tab.type(text))));
  const actions = useFileActions(drafts, editor);
  const latest = useReading(drafts.tab);
  // A text that a typing mistake has made unrecognisable stays what it was.
  editor.kind = useLastKnown(latest?.isBlank ? null : latest?.kind, openings) ?? undefined;
  const isFight = editor.kind === 'fight';
  const [request, setRequest] = useTabState<GameRequest | undefined>('game', undefined);
  useLayoutEffect(() => editor.show(draft), [draft]);

  const play = (asked: GameRequest): void => {
    actions.say(latest?.isBlank ? NOBODY_YET : '');
    if (!latest?.isBlank) setRequest(asked);
  };
  const textPanel = <TextPanel key="text" {...{ editor, latest, isFight, actions }} />;
  const oddsPanel = <OddsPanel key="odds" text={draft.text} latest={latest} />;
  return (
    <>
      <div role="alert" class="warning" hidden={list.unstoredDrafts.length === 0}>
        <p>
          ⚠️ This browser will not keep your text. Save it before you leave, or delete a draft to make room.
        </p>
        {list.unstoredDrafts.map((unstored) => (
          <button type="button" onClick={() => saveDraft(unstored, 'draft.txt')}>
            Save <bdi>{unstored.name}</bdi>
          </button>
        ))}
      </div>
      <div class="workshop">
        <section aria-label="Your file">
          <DraftBar {...{ drafts, examples, actions }} />
          <p id="verdict" aria-live="polite">
            {latest ? verdictOn(latest) : 'Reading…'}
          </p>
          <PlayForm text={draft.text} rules={draft.rules} isFight={isFight} onPlay={play} />
          <Folded title="Rename or delete this draft">
            {() => <RenameOrDelete key={`${openings} ${draft.id}`} drafts={drafts} />}
          </Folded>
        </section>
        {request && (
          <GamePanel {...{ request, canPublish }} text={draft.text} onClose={() => setRequest(undefined)} />
        )}
        <BuildPanel {...{ latest, isFight, editor, actions }} />
        {isFight ? [oddsPanel, textPanel] : [textPanel, oddsPanel]}
      </div>
      <div class={actions.message === '' ? '' : 'message'}>
        <p role="status">{actions.message}</p>
        {actions.message !== '' && (
          <button type="button" onClick={() => actions.say('')}>
            OK
          </button>
        )}
      </div>
    </>
  );
}
