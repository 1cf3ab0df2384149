import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Competitor } from '../../../core/duel/competitor.js';
import type { BattleReplay } from '../../../core/duel/events.js';
import { isEncounter } from '../../../core/encounter/creature.js';
import { describeEncounterOdds } from '../../../core/encounter/narrate-odds.js';
import { sampleEncounterOdds } from '../../../core/encounter/odds.js';
import { titleOdds } from '../../../core/odds/title.js';
import { isSmallTable, winChances } from '../../../core/odds/win-chances.js';
import { describePartyOdds } from '../../../core/party/narrate-odds.js';
import { samplePartyOdds } from '../../../core/party/odds.js';
import type { Party } from '../../../core/party/party.js';
import { startWorker } from './background.js';

const SOLVERS = {
  winChances: (replay: BattleReplay) => winChances(replay),
  titleOdds: (competitors: Competitor[]) => titleOdds(competitors, {}, isSmallTable),
  partyOdds: (party: Party) =>
    isEncounter(party)
      ? describeEncounterOdds(sampleEncounterOdds(party, {}))
      : describePartyOdds(samplePartyOdds(party, {})),
};
type Solvers = typeof SOLVERS;

export function serveAsWorker(): void {
  addEventListener('message', ({ data }: MessageEvent<{ name: keyof Solvers; input: never }>) =>
    postMessage(SOLVERS[data.name](data.input)),
  );
}

export interface Solving<T> {
  isWorking: boolean;
  /** Undefined until it is solved, and for good if it cannot be. */
  value?: T;
}

/** Solves in a worker, which is ended if the input changes first. With no input, nothing is solved. */
export function useSolved<Name extends keyof Solvers>(
  name: Name,
  input: Parameters<Solvers[Name]>[0] | undefined,
): Solving<NonNullable<ReturnType<Solvers[Name]>>> {
  type Value = NonNullable<ReturnType<Solvers[Name]>>;
  const [solved, setSolved] = useState<{ input: unknown; value?: Value }>();
  useLayoutEffect(() => {
    if (!input) return undefined;
    const worker = startWorker();
    const finish = (value?: Value): void => (worker.terminate(), setSolved({ input, value }));
    worker.addEventListener('message', ({ data }: MessageEvent<Value>) => finish(data));
    worker.addEventListener('error', () => finish());
    worker.postMessage({ name, input });
    return () => worker.terminate();
  }, [name, input]);
  return useMemo(
    () =>
      solved?.input === input
        ? { isWorking: false, value: solved?.value }
        : { isWorking: input !== undefined },
    [solved, input],
  );
}
