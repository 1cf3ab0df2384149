import { useLayoutEffect, useReducer, useState } from 'preact/hooks';
import { freshSeed } from '../../../core/api/library.js';
import { DraftList } from './draft-list.js';
import { browserStorage, tabStorage } from './json-storage.js';
import { TabDraft } from './tab-draft.js';

/** Texts by their labels. */
export type Examples = Record<string, string>;

export interface Drafts {
  tab: TabDraft;
  /** Makes a change, and draws the page again. */
  act: (change: (tab: TabDraft) => void) => void;
}

function openTab(examples: Examples): TabDraft {
  const list = new DraftList(browserStorage, freshSeed);
  list.reload();
  list.migrate(Object.values(examples));
  const [[name, text]] = Object.entries(examples);
  return new TabDraft(list, tabStorage, { name, text });
}

export function useDrafts(examples: Examples): Drafts {
  const [, redraw] = useReducer<number, void>((draws) => draws + 1, 0);
  const [drafts] = useState((): Drafts => {
    const tab = openTab(examples);
    return { tab, act: (change) => redraw(change(tab)) };
  });
  useLayoutEffect(() => {
    // A page that the Back button brings back has missed what other tabs did.
    for (const event of ['storage', 'pageshow'])
      addEventListener(event, () => drafts.act((tab) => tab.followOtherTabs()));
    addEventListener('beforeunload', (event) => {
      if (drafts.tab.list.unstoredDrafts.length > 0) event.preventDefault();
    });
  }, []);
  return drafts;
}
