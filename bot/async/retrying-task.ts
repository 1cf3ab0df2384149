import { isOutage } from '../errors.js';
import { backOffMs } from './back-off.js';

/** After a fault of our own, which trying again at once would not fix. */
const LATE_RETRY_MS = 60 * 60_000;

/** A task that runs on request, never twice at once. It runs again after a failure, or after the wait that it returns. */
export class RetryingTask {
  /** How many runs in a row have failed. */
  failures = 0;
  private running: Promise<void> | undefined;
  private isRequested = false;
  private isStopped = false;
  private timer: NodeJS.Timeout | undefined;

  /** `task` returns in how many milliseconds to run it again, if at all. */
  constructor(
    private readonly task: () => Promise<number | undefined>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  run(): void {
    this.isRequested = true;
    if (!this.isStopped) this.running ??= Promise.resolve().then(() => this.loop());
  }

  /** Resolves when a run that is under way is over. */
  async idle(): Promise<void> {
    await this.running;
  }

  stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    return this.idle();
  }

  private async loop(): Promise<void> {
    clearTimeout(this.timer);
    let wait: number | undefined;
    try {
      while (this.isRequested && !this.isStopped) {
        this.isRequested = false;
        wait = await this.task();
        this.failures = 0;
      }
    } catch (error) {
      wait = isOutage(error) ? backOffMs(this.failures) : LATE_RETRY_MS;
      this.failures++;
      this.onFailure(error);
    }
    this.running = undefined;
    if (wait !== undefined && !this.isStopped) this.timer = setTimeout(() => this.run(), wait);
  }
}
