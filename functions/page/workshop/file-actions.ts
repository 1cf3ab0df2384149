import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_FILE_BYTES } from '../../../core/limits.js';
import { cleanText, withCommas } from '../../../core/text/words.js';
import { describeBalance } from '../../../core/wizards/odds/narrate-balance.js';
import { fileInFragment, fragmentFor, MAX_LINKED_BYTES, rulesInFragment } from '../browser/file-link.js';
import { saveText } from '../browser/saved-copy.js';
import type { Draft } from './draft-list.js';
import type { Editor } from './editor.js';
import { readerPool, workPool } from './jobs.js';
import type { Drafts } from './use-drafts.js';

/** What the workshop's buttons do to the text, and what they last had to say. */
export interface FileActions {
  message: string;
  say: (message: string) => void;
  /** Changes the text as one step. If `change` gives undefined, it says that it cannot, and returns false. */
  edit: (change: (text: string) => string | undefined) => boolean;
  open: (file: File | undefined) => Promise<void>;
  balance: () => Promise<void>;
  copyLink: () => Promise<void>;
  /** `usualName` is for a draft whose own name is no file's. */
  save: (usualName: string) => void;
}

export function saveDraft({ name, text }: Draft, usualName: string): void {
  // Excel reads UTF-8 only after a byte order mark.
  if (/\.[ct]sv$/i.test(name)) saveText(name, `\ufeff${text.replaceAll('\n', '\r\n')}`);
  else saveText(/\.(txt|md)$/i.test(name) ? name : usualName, text);
}

export function useFileActions({ tab, act }: Drafts, editor: Editor): FileActions {
  const [message, say] = useState('');
  const isBalancing = useRef(false);

  function edit(change: (text: string) => string | undefined): boolean {
    const edited = change(editor.text);
    if (edited === undefined)
      say(
        'Make that change in the text itself. The buttons cannot change a text with a problem, a row of totals, or a table’s only row.',
      );
    else {
      say('');
      editor.replace(edited);
    }
    return edited !== undefined;
  }

  async function load(name: string, bytes: Uint8Array, rules?: Draft['rules']): Promise<void> {
    const opened = await readerPool.run('open', [{ name, bytes }]);
    if (!opened.ok) return say(`${name}: ${opened.problems[0].message}`);
    act(() => tab.showFile({ name, text: opened.value, rules }));
    say(
      [
        `“${tab.draft.name}” is open. Your other drafts are in the list.`,
        ...opened.notes.slice(0, 1).map((note) => note.message),
      ].join(' '),
    );
  }

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const name = cleanText(file.name);
    try {
      // One byte past the limit is enough for the reader to refuse it.
      await load(name, new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer()));
    } catch {
      say(`${name} could not be read. Choose a text file, or paste its text.`);
    }
  }

  async function balance(): Promise<void> {
    if (isBalancing.current) return undefined;
    const { text } = editor;
    isBalancing.current = true;
    say('Balancing…');
    const balanced = await workPool.run('balance', [text]).catch(() => undefined);
    isBalancing.current = false;
    if (editor.text !== text)
      return say('The text changed while it was being balanced, so nothing was done. Press Balance again.');
    if (!balanced?.ok)
      return say(
        `It cannot be balanced. ${balanced?.problems[0].message ?? 'Reload the page, and try again.'}`,
      );
    editor.replace(balanced.value.text);
    const notes = balanced.notes.filter(({ line }) => line === null).map((note) => note.message);
    say([...describeBalance(balanced.value), ...notes].join(' '));
  }

  async function copyLink(): Promise<void> {
    const fragment = fragmentFor(new TextEncoder().encode(tab.draft.text), tab.draft.rules);
    if (!fragment)
      return say(
        `A link holds up to ${withCommas(MAX_LINKED_BYTES)} bytes of text, and this is more. Save the file, and send that.`,
      );
    const { href } = new URL(fragment, location.href);
    try {
      await navigator.clipboard.writeText(href);
      say(
        `Copied. The link contains your whole text, which can be up to ${withCommas(MAX_LINKED_BYTES)} bytes.`,
      );
    } catch {
      say(`Copy this link: ${href}`);
    }
  }

  useLayoutEffect(() => {
    const followLink = (): void => {
      const file = fileInFragment(location.hash);
      const rules = rulesInFragment(location.hash);
      if (file === undefined) return;
      // Left in the address, the link would undo every later edit at the next reload.
      history.replaceState(null, '', location.pathname);
      if (file === 'cut short')
        say(
          'That link was cut short, so its file could not be opened. Ask for the whole link, or for the file.',
        );
      else void load('From a link', file, rules);
    };
    const allowFiles = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    addEventListener('hashchange', followLink);
    addEventListener('dragover', allowFiles);
    // This comes before the editor, which would paste the file into the open draft.
    const drop = (event: DragEvent): void => {
      allowFiles(event);
      if (event.defaultPrevented) event.stopPropagation();
      void open(event.dataTransfer?.files[0]);
    };
    addEventListener('drop', drop, { capture: true });
    editor.view.contentDOM.addEventListener('beforeinput', () => say(''));
    followLink();
  }, []);

  return {
    message,
    say,
    edit,
    open,
    save: (usualName) => saveDraft(tab.draft, usualName),
    balance,
    copyLink,
  };
}
