import { once } from 'node:events';
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import type { JobReport, JobRequest, JobTable, Thread } from '../functions/threads/thread-pool.js';

async function runJob(jobs: JobTable, { name, args }: JobRequest): Promise<JobReport> {
  try {
    return { value: await jobs[name](...args) };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    return { failure: { error, name: error.name } };
  }
}

/** Call this in the thread's script. */
export function answerJobs(jobs: JobTable): void {
  const answer = async (request: JobRequest): Promise<void> => {
    const report = await runJob(jobs, request);
    const { heapTotal, external } = process.memoryUsage();
    parentPort?.postMessage({ ...report, heldBytes: heapTotal + external } satisfies JobReport);
  };
  parentPort?.on('message', (request: JobRequest) => void answer(request));
}

/** `script` is the name of a file that the build puts beside every chunk. */
export function nodeThread(script: string, options?: WorkerOptions): Thread {
  const worker = new Worker(new URL(script, import.meta.url), options);
  const life = new AbortController();
  worker.on('error', (error) => life.abort(error));
  worker.on('exit', () => life.abort(new Error('The thread has ended.')));
  return {
    get hasEnded() {
      return life.signal.aborted;
    },
    async ask(request) {
      // Only a thread with work to do keeps the process alive.
      worker.ref();
      worker.postMessage(request);
      try {
        const [report] = (await once(worker, 'message', { signal: life.signal })) as JobReport[];
        return report;
      } catch {
        throw life.signal.reason;
      } finally {
        worker.unref();
      }
    },
    async end() {
      await worker.terminate();
    },
  };
}
