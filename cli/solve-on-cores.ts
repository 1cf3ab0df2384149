import { availableParallelism } from 'node:os';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Competitor } from '../core/duel/competitor.js';
import type { KnownPairings } from '../core/odds/known-pairings.js';
import {
  adviseAhead,
  type Batch,
  solveAhead,
  solveBatch,
  type SolvedBatch,
} from '../core/odds/solve-ahead.js';
import { leastWorkToSolve } from '../core/odds/solver/solve.js';
import { everyPair } from '../core/tournament/round-robin.js';
import { pairingAt } from '../core/tournament/tournament.js';

const MAX_THREADS = 8;
/** With less work than this, in the solver's units, one thread is done before another has warmed up. */
const WORTH_THREADS = 5e6;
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

/** A worker answers its batches in the order that it got them. One that fails solves nothing, and the odds then do its share. */
function threadOf(worker: Worker): (batch: Batch) => Promise<SolvedBatch> {
  const waiting: ((solved: SolvedBatch) => void)[] = [];
  const nothing = { known: new Map(), work: 0 };
  let hasFailed = false;
  worker.on('message', (solved: SolvedBatch) => waiting.shift()?.(solved));
  worker.on('error', () => {
    hasFailed = true;
    for (const resolve of waiting.splice(0)) resolve(nothing);
  });
  return async (batch) =>
    hasFailed ? nothing : new Promise((resolve) => (waiting.push(resolve), worker.postMessage(batch)));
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
    { length: cores - 1 },
    () => new Worker(new URL('solver-thread.js', import.meta.url)),
  );
  const others = workers.map(threadOf);
  const own = (batch: Batch): Promise<SolvedBatch> => letOthersRun().then(() => solveBatch(batch));
  // This thread hands out batches only between its own, so each worker has a second one waiting.
  const options = { threads: [own, ...others, ...others], progress };
  try {
    return await (withAdvice
      ? adviseAhead([competitors[0], competitors[1]], options)
      : solveAhead(competitors, options));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
