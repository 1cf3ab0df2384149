import { type WinChances, winChances } from '../../../core/duel/odds/win-chances.js';
import type { BattleReplay } from '../../../core/duel/tournament.js';

/** The page's one script is also its worker, so that solving never freezes the page and nothing is loaded. */
const ownSource = typeof document === 'undefined' ? '' : (document.currentScript?.textContent ?? '');

let worker: Worker | undefined;
let sourceUrl: string | undefined;

export function serveAsWorker(): void {
  addEventListener('message', ({ data }: MessageEvent<BattleReplay>) => postMessage(winChances(data)));
}

/** Only the newest request is answered. */
export function solveInBackground(
  replay: BattleReplay,
  onSolved: (chances: WinChances | undefined) => void,
): void {
  worker?.terminate();
  sourceUrl ??= URL.createObjectURL(new Blob([ownSource], { type: 'text/javascript' }));
  const started = (worker = new Worker(sourceUrl));
  const finish = (chances?: WinChances): void => {
    started.terminate();
    onSolved(chances);
  };
  started.addEventListener('message', ({ data }: MessageEvent<WinChances | undefined>) => finish(data));
  started.addEventListener('error', () => finish());
  started.postMessage(replay);
}
