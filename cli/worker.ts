import { botJobs } from '../bot/games/jobs.js';
import { type AnyOdds, type AnyOddsOptions, oddsWithin } from '../core/api/odds.js';
import type { InputFile } from '../core/text/decode.js';
import type { Reading } from '../core/text/problems.js';
import { solveBatch } from '../core/wizards/odds/solve-ahead.js';
import { isSmallTable } from '../core/wizards/odds/win-chances.js';
import { resultJobs } from '../functions/results/jobs.js';
import { runJobs } from '../functions/run/jobs.js';
import { answerJobs } from './node-thread.js';

class NeedsLargeTable extends Error {}

/** As `odds`, but undefined as soon as that would take a large table. So most odds need not wait for the large thread. */
function smallOdds(file: InputFile, options: AnyOddsOptions): Reading<AnyOdds> | undefined {
  const allowsTable = (bytes: number): boolean => {
    if (!isSmallTable(bytes)) throw new NeedsLargeTable();
    return true;
  };
  try {
    return oddsWithin(file, options, allowsTable);
  } catch (error) {
    if (error instanceof NeedsLargeTable) return undefined;
    throw error;
  }
}

const jobs = {
  ...runJobs,
  ...resultJobs,
  ...botJobs(new URL('assets/', import.meta.url)),
  smallOdds,
  solveBatch,
};
export type Jobs = typeof jobs;

answerJobs(jobs);
