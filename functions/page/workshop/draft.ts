import { useLayoutEffect, useState } from 'preact/hooks';

const STORAGE_KEY = 'spellbrawl-workshop';
const MAX_UNDO = 10;
const SAVE_DELAY_MS = 300;

interface Texts {
  text: string;
  /** What Balance, an example, a file or a link has replaced, the latest last. */
  earlier: string[];
  /** What Undo has replaced. */
  undone?: string[];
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
  redo: (() => void) | undefined;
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

/** The first example is the text of a new visitor. Looking through examples does not push their own texts out of reach of Undo. */
export function useDraft(examples: string[]): WorkshopDraft {
  const [first] = useState(() => load() ?? { text: examples[0], earlier: [] });
  const [texts, setTexts] = useState<Texts>(first);
  const [isKept, setKept] = useState(true);
  useLayoutEffect(() => {
    // A tab that has changed nothing must not write over what another tab has stored.
    if (texts === first) return undefined;
    const save = (): void => {
      stop();
      setKept(store(texts));
    };
    const timer = setTimeout(save, SAVE_DELAY_MS);
    const stop = (): void => {
      clearTimeout(timer);
      removeEventListener('pagehide', save);
    };
    addEventListener('pagehide', save);
    return stop;
  }, [texts]);

  const { text: present, earlier, undone = [] } = texts;
  const previous = earlier.at(-1);
  const next = undone.at(-1);
  const withEarlier = (now: Texts): string[] =>
    examples.includes(now.text) && now.earlier.length > 0
      ? now.earlier
      : [...now.earlier, now.text].slice(-MAX_UNDO);
  return {
    text: present,
    isKept,
    type: (text) => setTexts((now) => ({ ...now, text })),
    replace: (text) =>
      setTexts((now) => (text === now.text ? now : { ...now, text, earlier: withEarlier(now) })),
    undo:
      previous === undefined
        ? undefined
        : () =>
            setTexts({
              text: previous,
              earlier: earlier.slice(0, -1),
              undone: [...undone, present].slice(-MAX_UNDO),
            }),
    redo:
      next === undefined
        ? undefined
        : () => setTexts({ text: next, earlier: withEarlier(texts), undone: undone.slice(0, -1) }),
  };
}
