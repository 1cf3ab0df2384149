import type { GameRecord } from '../../../core/api/record.js';
import { showSession } from './session-view.js';
import { showTournament } from './tournament-view.js';

/** Shows a record inside `root`. The function that it returns takes it away again, with its listeners, timers and worker. */
export function mount(root: HTMLElement, record: GameRecord): () => void {
  const life = new AbortController();
  if (record.game === 'battle') showTournament(root, record, life.signal);
  else showSession(root, record, life.signal);
  return () => {
    life.abort();
    root.replaceChildren();
  };
}
