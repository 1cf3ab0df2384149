import pLimit, { type LimitFunction } from 'p-limit';

export type JobTable = Record<string, (...args: never[]) => unknown>;

export interface JobRequest {
  name: string;
  args: never[];
}

export interface JobReport {
  value?: unknown;
  /** What the job threw. Its name stands apart, since a copy between threads loses that. */
  failure?: { error: Error; name: string };
  /** What the thread holds afterwards, garbage included, where that can be asked. */
  heldBytes?: number;
}

/** A worker of Node's or of a browser's, which is asked one job at a time. */
export interface Thread {
  readonly hasEnded: boolean;
  /** Rejects if the thread ends first. */
  ask(request: JobRequest): Promise<JobReport>;
  end(): Promise<void>;
}

/** A job that is no longer wanted gets this long to end, since a new thread is slow until it has warmed up. */
const GRACE_MS = 250;

// Ending a thread is the one sure way to get its memory back.
const MAX_HELD_BYTES = 110e6;

/** Runs jobs in the order that they come, on threads that start when they are needed. */
export class ThreadPool<Jobs extends JobTable> {
  private readonly idle: Thread[] = [];
  private readonly queue: LimitFunction;

  constructor(
    readonly size: number,
    private readonly startThread: () => Thread,
  ) {
    this.queue = pLimit(size);
  }

  /** Rejects if the job fails, or `signal` aborts before it starts or long before it ends. */
  run<Name extends keyof Jobs & string>(
    name: Name,
    args: Parameters<Jobs[Name]>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const value = this.queue(() => this.runNow({ name, args }, signal));
    return value as Promise<Awaited<ReturnType<Jobs[Name]>>>;
  }

  /** Ends the threads that have nothing to do. */
  rest(): void {
    for (const thread of this.idle.splice(0)) void thread.end();
  }

  private async runNow(request: JobRequest, signal: AbortSignal | undefined): Promise<unknown> {
    signal?.throwIfAborted();
    const idle = this.idle.pop();
    const thread = idle && !idle.hasEnded ? idle : this.startThread();
    let graceTimer: ReturnType<typeof setTimeout> | undefined;
    const endSoon = (): void => {
      graceTimer = setTimeout(() => void thread.end(), GRACE_MS);
    };
    signal?.addEventListener('abort', endSoon);
    let isReusable = false;
    try {
      const { value, failure, heldBytes = 0 } = await thread.ask(request);
      isReusable = heldBytes <= MAX_HELD_BYTES;
      if (failure) throw Object.assign(failure.error, { name: failure.name });
      return value;
    } finally {
      signal?.removeEventListener('abort', endSoon);
      clearTimeout(graceTimer);
      if (isReusable) this.idle.push(thread);
      // Awaited, so that the next job's memory never comes on top.
      else await thread.end();
    }
  }
}
