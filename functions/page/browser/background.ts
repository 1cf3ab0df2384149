// A page's one script is also its workers, so that solving never freezes the page and nothing is loaded.

const ownSource = typeof document === 'undefined' ? '' : (document.currentScript?.textContent ?? '');
let sourceUrl: string | undefined;

type JobTable = Record<string, (input: never) => unknown>;

/** A job that is no longer wanted gets this long to end, since a new worker is slow until it has warmed up. */
const GRACE_MS = 250;

/** Call this where the script runs as a worker. */
export function serveJobs(jobs: JobTable): void {
  addEventListener('message', ({ data }: MessageEvent<{ name: string; input: never }>) =>
    postMessage(jobs[data.name](data.input)),
  );
}

/** Runs jobs in the order that they come, on workers that start when they are needed. */
export class WorkerPool<Jobs extends JobTable> {
  private readonly idle: Worker[] = [];
  private readonly waiting: (() => void)[] = [];
  private busy = 0;

  constructor(readonly size = Math.max(2, Math.min(4, globalThis.navigator?.hardwareConcurrency ?? 2))) {}

  /** Rejects if the job fails, or `signal` aborts before it starts or long before it ends. */
  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    signal: AbortSignal,
  ): Promise<ReturnType<Jobs[Name]>> {
    if (this.busy < this.size) this.busy++;
    else await new Promise<void>((start) => this.waiting.push(start));
    try {
      signal.throwIfAborted();
      return (await this.runNow({ name, input }, signal)) as ReturnType<Jobs[Name]>;
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  /** Ends the workers that have nothing to do. */
  rest(): void {
    for (const worker of this.idle.splice(0)) worker.terminate();
  }

  private runNow(message: object, signal: AbortSignal): Promise<unknown> {
    sourceUrl ??= URL.createObjectURL(new Blob([ownSource], { type: 'text/javascript' }));
    const worker = this.idle.pop() ?? new Worker(sourceUrl);
    const job = new AbortController();
    return new Promise((resolve, reject) => {
      const fail = (): void => {
        if (job.signal.aborted) return;
        worker.terminate();
        reject(new Error('The job was ended.'));
      };
      const whileRunning = { signal: job.signal };
      worker.addEventListener(
        'message',
        ({ data }) => (job.abort(), this.idle.push(worker), resolve(data)),
        whileRunning,
      );
      worker.addEventListener('error', fail, whileRunning);
      signal.addEventListener('abort', () => setTimeout(fail, GRACE_MS), whileRunning);
      worker.postMessage(message);
    });
  }
}
