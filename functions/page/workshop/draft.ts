import { useLayoutEffect, useState } from 'preact/hooks';

const STORAGE_KEY = 'spellbrawl-workshop';
const MAX_UNDO = 5;
const SAVE_DELAY_MS = 300;

interface Texts {
  text: string;
  /** What Balance, an example, a file or a link has replaced, the latest last. */
  earlier: string[];
}

/** The text that is being worked on. The browser keeps it, so it survives a reload. */
export interface WorkshopDraft {
  text: string;
  /** False if the browser would not store it. */
  isKept: boolean;
  type: (text: string) => void;
  /** Like `type`, but it can be undone. */
  replace: (text: string) => void;
  undo: (() => void) | undefined;
}

function load(): Texts | undefined {
  try {
    const { text, earlier } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '') as Texts;
    return typeof text === 'string' && Array.isArray(earlier) ? { text, earlier } : undefined;
  } catch {
    return undefined;
  }
}

function store(texts: Texts): boolean {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(texts));
    return true;
  } catch {
    return false;
  }
}

export function useDraft(firstText: string): WorkshopDraft {
  const [first] = useState(() => load() ?? { text: firstText, earlier: [] });
  const [texts, setTexts] = useState<Texts>(first);
  const [isKept, setKept] = useState(true);
  useLayoutEffect(() => {
    // A tab that has changed nothing must not write over what another tab has stored.
    if (texts === first) return undefined;
    const save = (): void => (stop(), setKept(store(texts)));
    const timer = setTimeout(save, SAVE_DELAY_MS);
    const stop = (): void => (clearTimeout(timer), removeEventListener('pagehide', save));
    addEventListener('pagehide', save);
    return stop;
  }, [texts]);

  const previous = texts.earlier.at(-1);
  return {
    text: texts.text,
    isKept,
    type: (text) => setTexts(({ earlier }) => ({ text, earlier })),
    replace: (text) =>
      setTexts((now) =>
        text === now.text ? now : { text, earlier: [...now.earlier, now.text].slice(-MAX_UNDO) },
      ),
    undo:
      previous === undefined
        ? undefined
        : () => setTexts({ text: previous, earlier: texts.earlier.slice(0, -1) }),
  };
}
