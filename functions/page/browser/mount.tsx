import { type JSX, render } from 'preact';
import type { Tournament } from '../../../core/wizards/tournament/tournament.js';
import type { Address } from './address.js';
import { Page } from './context.js';
import { PageNavigation } from './navigation.js';
import type { DerivedFiles } from './saved-copy.js';

/** One result, as a page shows it. */
export interface GamePage {
  /** Of everyone in the game, by position. */
  names: string[];
  viewAt(address: Address): JSX.Element;
  derivedFiles: DerivedFiles;
  /** For the logs of its battles. */
  tournament?: Tournament;
  workers: { rest(): void };
}

/** Shows a page inside `root`. The function that it returns takes it away again, with its listeners, timers and workers. */
export function mount(root: HTMLElement, page: GamePage, isHosted = false): () => void {
  const life = new AbortController();
  const navigation: PageNavigation = new PageNavigation(root, () => {
    render(<Page.Provider value={tools}>{page.viewAt(navigation.address)}</Page.Provider>, root);
  });
  const tools = { names: page.names, navigation, isHosted };
  root.replaceChildren();
  navigation.start(life.signal);
  return () => {
    life.abort();
    render(null, root);
    page.workers.rest();
  };
}
