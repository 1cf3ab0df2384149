import { LRUCache } from 'lru-cache';
import { LARGE_INPUT_BYTES, Turns } from '../bot/async/turns.js';
import type { Offloadable } from '../core/api/answers.js';
import type { KnownPairing } from '../core/odds/known-pairings.js';
import { type Batch, solveAhead } from '../core/odds/solve-ahead.js';
import type { InputFile } from '../core/text/decode.js';
import { ThreadLane } from './thread-lane.js';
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

const isLarge = (...files: (InputFile | undefined)[]): boolean =>
  files.reduce((size, file) => size + (file?.bytes.length ?? 0), 0) > LARGE_INPUT_BYTES;

/**
 * All the heavy work of the process, off the event loop. At most `slots` jobs run at once, by turns of their users. Only one
 * of them may be large, on a thread of its own, which is what bounds the memory. Fair hit points and a duel's odds take milliseconds, and
 * have a queue and threads of their own, so that a Join never waits for someone's odds.
 */
export function workerJobs(slots: number): (userId: string, signal?: AbortSignal) => ThreadJobs {
  const turns = new Turns({ slots, largeSlots: 1 });
  const lanes = { small: new ThreadLane(slots), large: new ThreadLane(1), quick: new ThreadLane(2) };
  // Match-ups take ten times as long as the others, so they may hold only one of the two places.
  const quickTurns = new Turns({ slots: 2, largeSlots: 1 });

  const memory = new LRUCache<string, KnownPairing>({ max: REMEMBERED_PAIRINGS });

  return (userId, signal) => {
    const run = <Name extends keyof Jobs>(
      name: Name,
      large: boolean,
      ...args: Parameters<Jobs[Name]>
    ): JobResult<Name> =>
      turns.take({ userId, large, signal }, () =>
        lanes[large ? 'large' : 'small'].run(name, args),
      ) as JobResult<Name>;

    const runQuick = <Name extends keyof Jobs>(
      name: Name,
      ...args: Parameters<Jobs[Name]>
    ): JobResult<Name> =>
      quickTurns.take({ userId, signal, large: name === 'matchUps' }, () =>
        lanes.quick.run(name, args),
      ) as JobResult<Name>;

    return {
      runBattle: (roster, options) => run('runBattle', isLarge(roster), roster, options),
      runSession: (files, options) =>
        run('runSession', isLarge(files.characters, files.session), files, options),
      runOdds: async (file, options) =>
        (isLarge(file) ? undefined : await run('smallOdds', false, file, options)) ??
        run('runOdds', true, file, options),
      check: (file, options) => run('check', isLarge(file, options?.session), file, options),
      fair: (file) => runQuick('fair', file),
      balance: (roster) => run('balance', isLarge(roster), roster),
      duelOdds: (pairing) => runQuick('duelOdds', pairing),
      matchUps: (...args) => runQuick('matchUps', ...args),
      resultPage: (record, ...rest) =>
        run('resultPage', record.length > LARGE_RECORD_LENGTH, record, ...rest),
      resultLog: (record, part) => run('resultLog', record.length > LARGE_RECORD_LENGTH, record, part),
      biggestUpset: (...args) => run('biggestUpset', false, ...args),
      winChances: (...args) => run('winChances', false, ...args),
      async matchChances(competitors) {
        const threads = [userId, SPARE_THREAD].map(
          (turn) => (batch: Batch) =>
            turns.take({ userId: turn, large: false, signal }, () =>
              lanes.small.run('solveBatch', [batch]),
            ) as JobResult<'solveBatch'>,
        );
        return run('matchChances', false, competitors, await solveAhead(competitors, { threads, memory }));
      },
      bracketPicture: (bracket) => run('bracketPicture', false, bracket),
      portraitPicture: (wizards) => run('portraitPicture', false, wizards),
      battlePicture: (replay) => run('battlePicture', false, replay),
      chartPicture: (chart) => run('chartPicture', false, chart),
    };
  };
}
