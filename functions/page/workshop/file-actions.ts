import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_FILE_BYTES } from '../../../core/limits.js';
import { cleanText, withCommas } from '../../../core/text/words.js';
import { describeBalance } from '../../../core/wizards/odds/narrate-balance.js';
import { fileInFragment, fragmentFor, MAX_LINKED_BYTES } from '../browser/file-link.js';
import { saveText } from '../browser/saved-copy.js';
import type { WorkshopDraft } from './draft.js';
import { readerPool, workPool } from './jobs.js';

/** What the workshop's buttons do to the text, and what they last had to say. */
export interface FileActions {
  message: string;
  clearMessage: () => void;
  open: (file: File | undefined) => Promise<void>;
  balance: () => Promise<void>;
  copyLink: () => Promise<void>;
  save: (name: string) => void;
}

const CAN_UNDO = 'Undo brings back your earlier text.';

export function useFileActions(draft: WorkshopDraft): FileActions {
  const [message, say] = useState('');
  const latest = useRef(draft);
  latest.current = draft;
  /** The spreadsheet that was last opened, known by its first line, so that it is saved as one again. */
  const sheet = useRef<{ start: string; extension: string }>(undefined);

  async function load(name: string, bytes: Uint8Array): Promise<void> {
    const opened = await readerPool.run('open', [{ name, bytes }]);
    if (!opened.ok) return say(`${name}: ${opened.problems[0].message}`);
    latest.current.replace(opened.value);
    const extension = /\.[ct]sv$/i.exec(name)?.[0];
    sheet.current = extension ? { start: opened.value.split('\n', 1)[0], extension } : undefined;
    say([`${name} is open.`, ...opened.notes.slice(0, 1).map((note) => note.message), CAN_UNDO].join(' '));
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

  function save(name: string): void {
    const { text } = draft;
    // Excel reads UTF-8 only after a byte order mark.
    if (sheet.current && text.startsWith(sheet.current.start))
      saveText(name + sheet.current.extension, `\ufeff${text.replaceAll('\n', '\r\n')}`);
    else saveText(`${name}.txt`, text);
  }

  async function balance(): Promise<void> {
    const { text } = draft;
    say('Balancing…');
    const balanced = await workPool.run('balance', [text]).catch(() => undefined);
    if (latest.current.text !== text)
      return say('The text changed while it was being balanced, so nothing was done. Press Balance again.');
    if (!balanced?.ok)
      return say(
        `It cannot be balanced. ${balanced?.problems[0].message ?? 'Reload the page, and try again.'}`,
      );
    latest.current.replace(balanced.value.text);
    const notes = balanced.notes.filter(({ line }) => line === null).map((note) => note.message);
    say([...describeBalance(balanced.value), ...notes].join(' '));
  }

  async function copyLink(): Promise<void> {
    const fragment = fragmentFor(new TextEncoder().encode(draft.text));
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
      if (file === undefined) return;
      // Left in the address, the link would undo every later edit at the next reload.
      history.replaceState(null, '', location.pathname);
      if (file === 'cut short')
        say(
          'That link was cut short, so its file could not be opened. Ask for the whole link, or for the file.',
        );
      else void load('The link’s file', file);
    };
    const allowFiles = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    addEventListener('hashchange', followLink);
    addEventListener('dragover', allowFiles);
    addEventListener('drop', (event) => {
      allowFiles(event);
      void open(event.dataTransfer?.files[0]);
    });
    followLink();
  }, []);

  return { message, clearMessage: () => say(''), open, save, balance, copyLink };
}
