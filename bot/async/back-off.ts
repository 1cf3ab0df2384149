// How the bot waits between tries after an outage: twice as long after each failure, up to a limit.
import pRetry from 'p-retry';
import { isOutage } from '../errors.js';

export const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 15_000;
const FACTOR = 2;

/** How long to wait before the next try, when `retries` have been made already. */
export function backOffMs(retries: number, firstMs = FIRST_RETRY_MS, mostMs = MAX_RETRY_MS): number {
  return Math.min(mostMs, firstMs * FACTOR ** retries);
}

/** Runs a task again while it meets an outage, up to `attempts` times in all. Attempts count from 1. */
export function retryOutages<T>(
  task: (attempt: number) => Promise<T>,
  { attempts, firstMs }: { attempts: number; firstMs: number },
): Promise<T> {
  return pRetry(task, {
    retries: attempts - 1,
    minTimeout: firstMs,
    maxTimeout: MAX_RETRY_MS,
    factor: FACTOR,
    shouldRetry: ({ error }) => isOutage(error),
  });
}
