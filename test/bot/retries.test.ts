import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { backOffMs, retryOutages } from '../../bot/async/back-off.js';
import { RetryingTask } from '../../bot/async/retrying-task.js';
import { DiscordOutage, isOutage } from '../../bot/errors.js';
import { FunctionsClient } from '../../bot/games/results/functions-client.js';
import { times } from '../support/rosters.js';

const OUTAGE = new DiscordOutage('Discord did not answer', 'a test');

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => void vi.useRealTimers());

test('the wait doubles, up to 15 seconds', () => {
  expect(times(7, (retries) => backOffMs(retries))).toEqual([500, 1000, 2000, 4000, 8000, 15_000, 15_000]);
});

test.for([
  { error: OUTAGE, triedAt: [0, 100, 300] },
  { error: new Error('a bug'), triedAt: [0] },
])('a task that fails with $error.name is tried at $triedAt', async ({ error, triedAt }) => {
  const tries = [];
  const task = () => (tries.push(Date.now()), Promise.reject(error));

  const failure = retryOutages(task, { attempts: 3, firstMs: 100 }).catch((thrown) => thrown);
  await vi.runAllTimersAsync();

  expect([await failure, tries]).toEqual([error, triedAt]);
});

test('after a success, a retrying task starts again from the shortest wait', async () => {
  const [tries, fails] = [[], [true, true, false, true, false]];
  const task = new RetryingTask(
    async () => {
      tries.push(Date.now());
      if (fails.shift()) throw OUTAGE;
      return fails.length > 0 ? 10 : undefined;
    },
    () => {},
  );

  task.run();
  await vi.runAllTimersAsync();

  expect(tries).toEqual([0, 500, 1500, 1510, 2010]);
});

test.for([
  [429, true],
  [500, true],
  [501, false],
  [403, false],
])('status %i from a function is worth retrying: %s', async ([status, isRetried]) => {
  const functions = new FunctionsClient({
    run: () => ({ status, arrayBuffer: async () => new ArrayBuffer() }),
  });

  expect(await functions.base('1').catch(isOutage)).toBe(isRetried);
});
