import { fileURLToPath } from 'node:url';
import { type Pool, pool } from 'workerpool';
import type { Offloadable } from '../core/api/answers.js';
import type { Jobs } from './worker.js';

/** The build puts every chunk beside the worker. */
const SCRIPT = fileURLToPath(new URL('worker.js', import.meta.url));

/** Runs the heavy jobs off the event loop. Each kind has its own threads, so a slow kind never holds up a quick one. */
export function workerJobs(): Offloadable<Jobs> {
  const threads = (maxWorkers: number): Pool => pool(SCRIPT, { maxWorkers, workerType: 'thread' });
  const [games, solving, extras] = [threads(2), threads(2), threads(1)];
  const on =
    <Name extends keyof Jobs>(lane: Pool, name: Name) =>
    async (...args: Parameters<Jobs[Name]>): Promise<Awaited<ReturnType<Jobs[Name]>>> =>
      (await lane.exec(name, args)) as Awaited<ReturnType<Jobs[Name]>>;

  return {
    runBattle: on(games, 'runBattle'),
    runSession: on(games, 'runSession'),
    check: on(games, 'check'),
    resultPage: on(games, 'resultPage'),
    resultLog: on(games, 'resultLog'),
    runOdds: on(solving, 'runOdds'),
    biggestUpset: on(solving, 'biggestUpset'),
    winChances: on(extras, 'winChances'),
    battlePicture: on(extras, 'battlePicture'),
    sessionPicture: on(extras, 'sessionPicture'),
  };
}
