import { render } from 'preact';
import type { GameRecord } from '../../../core/api/record.js';
import { Page } from './context.js';
import { PageNavigation } from './navigation.js';
import { SessionPage } from './session-view.js';
import { solverPool } from './solvers.js';
import { TournamentPage } from './tournament-view.js';

/** Shows a record inside `root`. The function that it returns takes it away again, with its listeners, timers and workers. */
export function mount(root: HTMLElement, record: GameRecord, isHosted = false): () => void {
  const life = new AbortController();
  const people = record.game === 'battle' ? record.competitors : record.party.characters;
  const navigation: PageNavigation = new PageNavigation(root, () => {
    const { address } = navigation;
    const page =
      record.game === 'battle' ? (
        <TournamentPage record={record} address={address} />
      ) : (
        <SessionPage record={record} address={address} />
      );
    render(<Page.Provider value={tools}>{page}</Page.Provider>, root);
  });
  const tools = { names: people.map(({ name }) => name), navigation, isHosted };
  root.replaceChildren();
  navigation.start(life.signal);
  return () => {
    life.abort();
    render(null, root);
    solverPool.rest();
  };
}
