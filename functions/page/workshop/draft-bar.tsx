import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import { cleanText } from '../../../core/text/words.js';
import type { FileActions } from './file-actions.js';
import type { Drafts, Examples } from './use-drafts.js';

const EXAMPLE = 'example ';

/** Which draft is open, and the ways to open another. */
export function DraftBar({
  drafts: { tab, act },
  examples,
  actions,
}: {
  drafts: Drafts;
  examples: Examples;
  actions: FileActions;
}): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const { draft } = tab;
  const listed = tab.list.all;
  const isListed = listed.some(({ id }) => id === draft.id);
  const example = isListed ? undefined : Object.keys(examples).find((name) => examples[name] === draft.text);
  const own = isListed || example !== undefined ? listed : [draft, ...listed];
  const pick = (value: string): void => {
    const name = value.slice(EXAMPLE.length);
    const picked = listed.find(({ id }) => id === value);
    actions.say('');
    if (picked) act(() => tab.show(picked));
    else if (value.startsWith(EXAMPLE)) act(() => tab.showExample({ name, text: examples[name] }));
  };
  return (
    <div class="controls">
      <select
        aria-label="Draft"
        value={example === undefined ? draft.id : EXAMPLE + example}
        onChange={({ currentTarget }) => pick(currentTarget.value)}
      >
        {own.length > 0 && (
          <optgroup label="Your drafts">
            {own.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </optgroup>
        )}
        <optgroup label="Start a new draft from">
          {Object.keys(examples).map((name) => (
            <option value={EXAMPLE + name}>{name}</option>
          ))}
        </optgroup>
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
  );
}

/** Give it the draft's id as its key, so that a question about one draft is never answered for another. */
export function RenameOrDelete({ drafts: { tab, act } }: { drafts: Drafts }): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const rename = (typed: string): void => act(() => tab.rename(cleanText(typed).trim() || tab.draft.name));
  return (
    <div class="controls">
      <label>
        The draft’s name
        <input
          type="text"
          maxLength={MAX_TEXT_LENGTH}
          value={tab.draft.name}
          onChange={({ currentTarget }) => rename(currentTarget.value)}
        />
      </label>
      <button type="button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Keep it' : 'Delete'}
      </button>
      {isAsking && (
        <button type="button" class="danger" onClick={() => act(() => tab.delete())}>
          Delete it for good
        </button>
      )}
    </div>
  );
}
