import { count, percent } from '../../../core/text/words.js';
import type { Tournament } from '../../../core/tournament/tournament.js';
import { element, quietLine } from './dom.js';
import { solveInBackground } from './solver-worker.js';

export interface TitleChanceSlots {
  /** A new place for a wizard's title chance at the draw, which is filled in when the worker has it. */
  slotFor(position: number): HTMLElement;
  /** Says how they were worked out. */
  status: HTMLElement;
}

export function titleChanceSlots({ competitors }: Tournament, signal: AbortSignal): TitleChanceSlots {
  const slots: [position: number, node: HTMLElement][] = [];
  const status = quietLine('Working out the title chances…');
  const stop = solveInBackground('titleOdds', competitors, (solved) => {
    for (const [position, node] of slots)
      node.textContent = solved ? percent(solved.title[position].chance, 1) : '';
    const method =
      solved?.method === 'exact'
        ? 'exact'
        : `estimated, since ${count(solved?.sampledPairings ?? 0, 'pairing')} had to be sampled`;
    status.textContent = solved
      ? `The percentages are title chances at the draw, and are ${method}.`
      : 'This field is too large for title chances.';
  });
  signal.addEventListener('abort', stop);
  return {
    status,
    slotFor: (position) => slots[slots.push([position, element('span', { class: 'chance' })]) - 1][1],
  };
}
