import { fileURLToPath } from 'node:url';
import { type Pool, pool } from 'workerpool';
import type { JobReport, Jobs } from './worker.js';

/** The build puts every chunk beside the worker. */
const SCRIPT = fileURLToPath(new URL('worker.js', import.meta.url));

/** V8 lets garbage pile up in proportion to its limit. The worst legal file needs about half of this. */
const HEAP = { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 24 };
const MAX_HELD_BYTES = 110e6;
const IDLE_MS = 15_000;

/** Worker threads that start when they are needed. Ending a thread is the one sure way to get its memory back. */
export class ThreadLane {
  private threads: Pool | undefined;
  private running = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly size: number) {}

  async run(name: keyof Jobs, args: unknown[]): Promise<unknown> {
    clearTimeout(this.idleTimer);
    const threads = (this.threads ??= pool(SCRIPT, {
      maxWorkers: this.size,
      workerType: 'thread',
      workerThreadOpts: { resourceLimits: HEAP },
    }));
    this.running++;
    try {
      const { value, heldBytes } = (await threads.exec('run', [name, args])) as JobReport;
      // Awaited, so that the next job's memory never comes on top.
      if (heldBytes > MAX_HELD_BYTES) await this.retire(threads);
      return value;
    } finally {
      if (--this.running === 0)
        this.idleTimer = setTimeout(() => void this.retire(this.threads), IDLE_MS).unref();
    }
  }

  /** Jobs under way are finished first. */
  private async retire(threads: Pool | undefined): Promise<void> {
    if (!threads || threads !== this.threads) return;
    this.threads = undefined;
    await threads.terminate();
  }
}
