import { availableParallelism } from 'node:os';
import type { Competitor } from '../core/wizards/duel/competitor.js';
import type { KnownPairings } from '../core/wizards/odds/known-pairings.js';
import { adviseAhead, type Batch, solveAhead, type SolvedBatch } from '../core/wizards/odds/solve-ahead.js';
import { leastWorkToSolve } from '../core/wizards/odds/solver/solve.js';
import { everyPair } from '../core/wizards/tournament/formats/round-robin.js';
import { pairingAt } from '../core/wizards/tournament/tournament.js';
import { ThreadPool } from '../functions/threads/thread-pool.js';
import { nodeThread } from './node-thread.js';
import type { SolverJobs } from './solver-thread.js';

const MAX_THREADS = 8;
/** With less work than this, in the solver's units, one thread is done before another has warmed up. */
const WORTH_THREADS = 20e6;
/** About how many solves advice takes. */
const SOLVES_FOR_ADVICE = 12;

function isWorthThreads(competitors: Competitor[], withAdvice: boolean): boolean {
  let work = 0;
  for (const fixture of everyPair(competitors.length)) {
    work += leastWorkToSolve(pairingAt(competitors, fixture)) * (withAdvice ? SOLVES_FOR_ADVICE : 1);
    if (work > WORTH_THREADS) return true;
  }
  return false;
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

  const pool = new ThreadPool<SolverJobs>(cores, () => nodeThread('solver-thread.js'));
  // If a thread fails, the odds do its share themselves.
  const solve = (batch: Batch): Promise<SolvedBatch> =>
    pool.run('solveBatch', [batch]).catch(() => ({ known: new Map(), work: 0 }));
  const options = { threads: Array.from({ length: cores }, () => solve), progress };
  try {
    return await (withAdvice
      ? adviseAhead([competitors[0], competitors[1]], options)
      : solveAhead(competitors, options));
  } finally {
    pool.rest();
  }
}
