// A page's one script is also its workers, so that solving never freezes the page and nothing is loaded.
import {
  type JobReport,
  type JobRequest,
  type JobTable,
  type Thread,
  ThreadPool,
} from '../../threads/thread-pool.js';

const ownSource = typeof document === 'undefined' ? '' : (document.currentScript?.textContent ?? '');
let sourceUrl: string | undefined;

/** Call this where the script runs as a worker. */
export function serveJobs(jobs: JobTable): void {
  addEventListener('message', ({ data: { name, args } }: MessageEvent<JobRequest>) =>
    postMessage({ value: jobs[name](...args) } satisfies JobReport),
  );
}

function browserThread(): Thread {
  sourceUrl ??= URL.createObjectURL(new Blob([ownSource], { type: 'text/javascript' }));
  const worker = new Worker(sourceUrl);
  let asked: { resolve(report: JobReport): void; reject(error: Error): void } | undefined;
  const fail = (): void => asked?.reject(new Error('The job was ended.'));
  worker.addEventListener('message', ({ data }: MessageEvent<JobReport>) => asked?.resolve(data));
  worker.addEventListener('error', fail);
  return {
    // A browser's worker ends only when it is told to.
    hasEnded: false,
    ask: (request) =>
      new Promise((resolve, reject) => {
        asked = { resolve, reject };
        worker.postMessage(request);
      }),
    async end() {
      worker.terminate();
      fail();
    },
  };
}

export function pagePool<Jobs extends JobTable>(
  size = Math.max(2, Math.min(4, globalThis.navigator?.hardwareConcurrency ?? 2)),
): ThreadPool<Jobs> {
  return new ThreadPool(size, browserThread);
}
