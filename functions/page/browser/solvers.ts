import type { Competitor, Pairing } from '../../../core/wizards/duel/competitor.js';
import type { BattleReplay } from '../../../core/wizards/duel/events.js';
import { everyPairing } from '../../../core/wizards/odds/every-pairing.js';
import type { KnownPairings } from '../../../core/wizards/odds/known-pairings.js';
import type { PairOdds } from '../../../core/wizards/odds/pair-odds.js';
import { type Batch, solveAhead, solveBatch } from '../../../core/wizards/odds/solve-ahead.js';
import { titleOdds, type TitleOdds } from '../../../core/wizards/odds/title.js';
import { isSmallTable, type WinChances, winChances } from '../../../core/wizards/odds/win-chances.js';
import { pagePool } from './background.js';
import { useWork, type WorkState } from './use-work.js';

// What a tournament's page works out in its workers.

export const SOLVERS = {
  solveBatch,
  winChances: (replay: BattleReplay) => winChances(replay),
  openingOdds: (pairing: Pairing) => everyPairing([...pairing], {}, isSmallTable)?.pairs[0],
  titleOdds: ({ competitors, known }: { competitors: Competitor[]; known: KnownPairings }) =>
    titleOdds(competitors, { known }, isSmallTable),
};

export const solverPool = pagePool<typeof SOLVERS>();

export function useWinChances(replay: BattleReplay | undefined): WorkState<WinChances> {
  return useWork(replay, (input, signal) => solverPool.run('winChances', [input], signal));
}

export function useOpeningOdds(pairing: Pairing | undefined): WorkState<PairOdds> {
  return useWork(pairing, (input, signal) => solverPool.run('openingOdds', [input], signal));
}

export function useTitleOdds(entrants: Competitor[] | undefined): WorkState<TitleOdds> {
  return useWork(entrants, async (competitors, signal, progress) => {
    const threads = Array.from(
      { length: solverPool.size },
      () => (batch: Batch) => solverPool.run('solveBatch', [batch], signal),
    );
    const known = await solveAhead(competitors, { threads, progress });
    return solverPool.run('titleOdds', [{ competitors, known }], signal);
  });
}
