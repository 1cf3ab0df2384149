import type { BattleReplay } from '../../../core/duel/events.js';
import { type WinChances, winChances } from '../../../core/odds/win-chances.js';

/** The page's one script is also its worker, so that solving never freezes the page and nothing is loaded. */
const ownSource = typeof document === 'undefined' ? '' : (document.currentScript?.textContent ?? '');

let sourceUrl: string | undefined;

export function serveAsWorker(): void {
  addEventListener('message', ({ data }: MessageEvent<BattleReplay>) => postMessage(winChances(data)));
}

/** Returns a function that calls the work off. */
export function solveInBackground(
  replay: BattleReplay,
  onSolved: (chances: WinChances | undefined) => void,
): () => void {
  sourceUrl ??= URL.createObjectURL(new Blob([ownSource], { type: 'text/javascript' }));
  const worker = new Worker(sourceUrl);
  const finish = (chances?: WinChances): void => {
    worker.terminate();
    onSolved(chances);
  };
  worker.addEventListener('message', ({ data }: MessageEvent<WinChances | undefined>) => finish(data));
  worker.addEventListener('error', () => finish());
  worker.postMessage(replay);
  return () => worker.terminate();
}
