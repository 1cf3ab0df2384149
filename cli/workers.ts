import { LRUCache } from 'lru-cache';
import { LARGE_INPUT_BYTES, Turns } from '../bot/async/turns.js';
import type { Offloadable } from '../core/api/answers.js';
import type { InputFile } from '../core/text/decode.js';
import type { KnownPairing } from '../core/wizards/odds/known-pairings.js';
import { type Batch, solveAhead } from '../core/wizards/odds/solve-ahead.js';
import { ThreadPool } from '../functions/threads/thread-pool.js';
import { nodeThread } from './node-thread.js';
import type { Jobs } from './worker.js';

export type ThreadJobs = Offloadable<Omit<Jobs, 'smallOdds' | 'solveBatch'>>;

type JobResult<Name extends keyof Jobs> = Promise<Awaited<ReturnType<Jobs[Name]>>>;

/** Whose turn the public port's requests take. They are anonymous, so they share one. */
export const ANONYMOUS = 'anonymous';

/** Title chances also take turns under this name. All games share it, so together they borrow one thread at most. */
const SPARE_THREAD = 'spare thread';

/** Two fields of 100, in about 8 MB. */
const REMEMBERED_PAIRINGS = 10_000;

/** A record has a line of its own for every battle, and is cheap to read. */
const LARGE_RECORD_LENGTH = 1_000_000;

/** V8 lets garbage pile up in proportion to its limit. The worst legal file needs about half of this. */
const HEAP = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 24 };
const IDLE_MS = 15_000;
const QUICK_THREADS = 2;

/** Each size has its own threads. A quick job takes milliseconds, and has its own queue too, so that a Join never waits for someone's odds. */
type JobSize = 'quick' | 'small' | 'large';

function isLarge(...files: (InputFile | undefined)[]): boolean {
  return files.reduce((size, file) => size + (file?.bytes.length ?? 0), 0) > LARGE_INPUT_BYTES;
}

const sizeOfFiles = (...files: (InputFile | undefined)[]): JobSize => (isLarge(...files) ? 'large' : 'small');
const sizeOfRecord = (record: string): JobSize => (record.length > LARGE_RECORD_LENGTH ? 'large' : 'small');

/** Any job that is not listed is small. */
const SIZES: { [Name in keyof Jobs]?: (...args: Parameters<Jobs[Name]>) => JobSize } = {
  runBattle: (roster) => sizeOfFiles(roster),
  runSession: ({ characters, session }) => sizeOfFiles(characters, session),
  runOdds: () => 'large',
  check: (file, options) => sizeOfFiles(file, options?.session),
  balance: (roster) => sizeOfFiles(roster),
  resultPage: sizeOfRecord,
  resultLog: sizeOfRecord,
  resultArchive: sizeOfRecord,
  screenFile: (file) => (isLarge(file) ? 'large' : 'quick'),
  fair: () => 'quick',
  duelInStances: () => 'quick',
};

/** A pool whose idle threads end once it has had no job for a while. */
function restingPool(size: number): Pick<ThreadPool<Jobs>, 'run'> {
  const pool = new ThreadPool<Jobs>(size, () => nodeThread('worker.js', { resourceLimits: HEAP }));
  const idleTimer = setTimeout(() => pool.rest(), IDLE_MS).unref();
  return { run: (name, args) => pool.run(name, args).finally(() => idleTimer.refresh()) };
}

/**
 * All the heavy work of the process, off the event loop. At most `threadCount` jobs run at once, by turns of their users. Only one
 * of them may be large, on a thread of its own, which is what bounds the memory.
 */
export function workerJobs(threadCount: number): (userId: string, signal?: AbortSignal) => ThreadJobs {
  const pools = { small: restingPool(threadCount), large: restingPool(1), quick: restingPool(QUICK_THREADS) };
  const turns = new Turns({ slots: threadCount, largeSlots: 1 });
  const quickTurns = new Turns({ slots: QUICK_THREADS });
  const memory = new LRUCache<string, KnownPairing>({ max: REMEMBERED_PAIRINGS });

  return (userId, signal) => {
    function run<Name extends keyof Jobs>(
      name: Name,
      args: Parameters<Jobs[Name]>,
      turn = userId,
    ): JobResult<Name> {
      const size = SIZES[name]?.(...args) ?? 'small';
      const queue = size === 'quick' ? quickTurns : turns;
      const large = size === 'large';
      return queue.take({ userId: turn, large, signal }, () => pools[size].run(name, args));
    }

    const inSeveralSteps: Partial<ThreadJobs> = {
      runOdds: async (file, options) =>
        (isLarge(file) ? undefined : await run('smallOdds', [file, options])) ??
        run('runOdds', [file, options]),
      async matchChances(competitors) {
        const threads = [userId, SPARE_THREAD].map(
          (turn) => (batch: Batch) => run('solveBatch', [batch], turn),
        );
        return run('matchChances', [competitors, await solveAhead(competitors, { threads, memory })]);
      },
    };

    // Only the threads load the table of jobs, so here any name stands for the job of that name.
    return new Proxy(inSeveralSteps, {
      get(own, name: keyof ThreadJobs | 'then') {
        // With a `then`, it would be taken for a promise.
        if (name === 'then') return undefined;
        return own[name] ?? ((...args: Parameters<Jobs[typeof name]>) => run(name, args));
      },
    }) as ThreadJobs;
  };
}
