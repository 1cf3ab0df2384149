import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Competitor } from '../core/duel/competitor.js';
import type { KnownPairings } from '../core/odds/known-pairings.js';
import { adviseAhead, type Batch, solveAhead, type SolvedBatch } from '../core/odds/solve-ahead.js';
import { leastWorkToSolve } from '../core/odds/solver/solve.js';
import { everyPair } from '../core/tournament/round-robin.js';
import { pairingAt } from '../core/tournament/tournament.js';

const MAX_THREADS = 8;
/** With less work than this, in the solver's units, one thread is done before another has warmed up. */
const WORTH_THREADS = 20e6;
/** About how many solves advice takes. */
const SOLVES_FOR_ADVICE = 12;

function isWorthThreads(competitors: Competitor[], withAdvice: boolean): boolean {
  let work = 0;
  return everyPair(competitors.length).some(
    (fixture) =>
      (work += leastWorkToSolve(pairingAt(competitors, fixture)) * (withAdvice ? SOLVES_FOR_ADVICE : 1)) >
      WORTH_THREADS,
  );
}

/** A worker that fails solves nothing more, and the odds then do its share themselves. */
function threadOf(worker: Worker): (batch: Batch) => Promise<SolvedBatch> {
  const failed = once(worker, 'error').then((): SolvedBatch => ({ known: new Map(), work: 0 }));
  return (batch) => {
    const solved = new Promise<SolvedBatch>((resolve) => worker.once('message', resolve));
    worker.postMessage(batch);
    return Promise.race([solved, failed]);
  };
}

/** Solves a roster's pairings on every core, if it is large enough to gain by that. */
export async function solveOnCores(
  competitors: Competitor[],
  wantsAdvice: boolean,
  progress: (done: number) => void,
): Promise<KnownPairings | undefined> {
  const withAdvice = wantsAdvice && competitors.length === 2;
  const cores = Math.min(MAX_THREADS, availableParallelism());
  if (cores === 1 || (competitors.length === 2 && !withAdvice) || !isWorthThreads(competitors, withAdvice))
    return undefined;

  const workers = Array.from(
    { length: cores },
    () => new Worker(new URL('solver-thread.js', import.meta.url)),
  );
  const options = { threads: workers.map(threadOf), progress };
  try {
    return await (withAdvice
      ? adviseAhead([competitors[0], competitors[1]], options)
      : solveAhead(competitors, options));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
