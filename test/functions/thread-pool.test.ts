import { expect, test, vi } from 'vitest';
import { ThreadPool } from '../../functions/threads/thread-pool.js';

/** A pool whose threads answer when the test says. */
function poolOf(size) {
  const threads = [];
  const pool = new ThreadPool(size, () => {
    const thread = {
      isEnded: false,
      ask: () => new Promise((resolve, reject) => Object.assign(thread, { resolve, reject })),
      async end() {
        thread.isEnded = true;
        thread.reject(new Error('ended'));
      },
    };
    threads.push(thread);
    return thread;
  });
  const started = (amount) => vi.waitFor(() => expect(threads).toHaveLength(amount));
  return { pool, threads, started };
}

test.for([
  { heldBytes: 110e6, isEnded: false },
  { heldBytes: 110e6 + 1, isEnded: true },
])('a thread that holds $heldBytes bytes after a job is ended: $isEnded', async ({ heldBytes, isEnded }) => {
  const { pool, threads, started } = poolOf(1);
  const job = pool.run('job', []);
  await started(1);

  threads[0].resolve({ value: 7, heldBytes });

  expect([await job, threads[0].isEnded]).toEqual([7, isEnded]);
});

test('a job waits for a free place, and gets a new thread after one that failed', async () => {
  const { pool, threads, started } = poolOf(1);
  const first = pool.run('job', []);
  const second = pool.run('job', []);
  await started(1);

  threads[0].reject(new Error('broken'));
  await expect(first).rejects.toThrow('broken');
  await started(2);
  threads[1].resolve({ value: 2 });

  expect(await second).toBe(2);
});

test('a job that is called off ends its thread, and one that has not started never does', async () => {
  const { pool, threads, started } = poolOf(1);
  const life = new AbortController();
  const jobs = Promise.allSettled([pool.run('job', [], life.signal), pool.run('job', [], life.signal)]);
  await started(1);

  life.abort();

  expect((await jobs).map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect(threads.map(({ isEnded }) => isEnded)).toEqual([true]);
});

test('a job that throws keeps its thread, and a thread that ends while idle is replaced', async () => {
  const { pool, threads, started } = poolOf(1);
  const first = pool.run('job', []);
  await started(1);
  threads[0].resolve({ failure: { error: new Error('no'), name: 'OwnError' } });
  await expect(first).rejects.toMatchObject({ name: 'OwnError', message: 'no' });
  expect(threads[0].isEnded).toBe(false);

  threads[0].hasEnded = true;
  const second = pool.run('job', []);
  await started(2);
  threads[1].resolve({ value: 2 });

  expect(await second).toBe(2);
});
