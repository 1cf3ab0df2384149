import type { Competitor } from '../../../core/duel/competitor.js';
import type { BattleReplay } from '../../../core/duel/events.js';
import { isEncounter } from '../../../core/encounter/creature.js';
import { describeEncounterOdds } from '../../../core/encounter/narrate-odds.js';
import { sampleEncounterOdds } from '../../../core/encounter/odds.js';
import type { KnownPairings } from '../../../core/odds/known-pairings.js';
import { type Batch, solveAhead, solveBatch } from '../../../core/odds/solve-ahead.js';
import { titleOdds, type TitleOdds } from '../../../core/odds/title.js';
import { isSmallTable, type WinChances, winChances } from '../../../core/odds/win-chances.js';
import { describePartyOdds } from '../../../core/party/narrate-odds.js';
import { samplePartyOdds } from '../../../core/party/odds.js';
import type { Party } from '../../../core/party/party.js';
import type { Section } from '../../../core/text/report.js';
import { WorkerPool } from './background.js';
import { type WorkState, useWork } from './use-work.js';

// What the result page works out in its workers.

export const SOLVERS = {
  solveBatch,
  winChances: (replay: BattleReplay) => winChances(replay),
  titleOdds: ({ competitors, known }: { competitors: Competitor[]; known: KnownPairings }) =>
    titleOdds(competitors, { known }, isSmallTable),
  partyOdds: (party: Party) =>
    isEncounter(party)
      ? describeEncounterOdds(sampleEncounterOdds(party, {}))
      : describePartyOdds(samplePartyOdds(party, {})),
};

export const solverPool = new WorkerPool<typeof SOLVERS>();

export function useWinChances(replay: BattleReplay | undefined): WorkState<WinChances> {
  return useWork(replay, (input, signal) => solverPool.run('winChances', input, signal));
}

export function usePartyOdds(party: Party): WorkState<Section[]> {
  return useWork(party, (input, signal) => solverPool.run('partyOdds', input, signal));
}

export function useTitleOdds(entrants: Competitor[] | undefined): WorkState<TitleOdds> {
  return useWork(entrants, async (competitors, signal, progress) => {
    const threads = Array.from(
      { length: solverPool.size },
      () => (batch: Batch) => solverPool.run('solveBatch', batch, signal),
    );
    const known = await solveAhead(competitors, { threads, progress });
    return solverPool.run('titleOdds', { competitors, known }, signal);
  });
}
