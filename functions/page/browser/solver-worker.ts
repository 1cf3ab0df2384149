import type { Competitor } from '../../../core/duel/competitor.js';
import type { BattleReplay } from '../../../core/duel/events.js';
import { titleOdds } from '../../../core/odds/title.js';
import { isSmallTable, winChances } from '../../../core/odds/win-chances.js';

/** The page's one script is also its worker, so that solving never freezes the page and nothing is loaded. */
const ownSource = typeof document === 'undefined' ? '' : (document.currentScript?.textContent ?? '');

const SOLVERS = {
  winChances: (replay: BattleReplay) => winChances(replay),
  titleOdds: (competitors: Competitor[]) => titleOdds(competitors, {}, isSmallTable),
};
type Solvers = typeof SOLVERS;

let sourceUrl: string | undefined;

export function serveAsWorker(): void {
  addEventListener('message', ({ data }: MessageEvent<{ name: keyof Solvers; input: never }>) =>
    postMessage(SOLVERS[data.name](data.input)),
  );
}

/** `onSolved` gets undefined if it cannot be solved. Returns a function that calls the work off. */
export function solveInBackground<Name extends keyof Solvers>(
  name: Name,
  input: Parameters<Solvers[Name]>[0],
  onSolved: (solved: ReturnType<Solvers[Name]> | undefined) => void,
): () => void {
  sourceUrl ??= URL.createObjectURL(new Blob([ownSource], { type: 'text/javascript' }));
  const worker = new Worker(sourceUrl);
  const finish = (solved?: ReturnType<Solvers[Name]>): void => {
    worker.terminate();
    onSolved(solved);
  };
  worker.addEventListener('message', ({ data }: MessageEvent<ReturnType<Solvers[Name]>>) => finish(data));
  worker.addEventListener('error', () => finish());
  worker.postMessage({ name, input });
  return () => worker.terminate();
}
