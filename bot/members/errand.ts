import { isOutage } from '../errors.js';

const FIRST_RETRY_MS = 500;
const MAX_RETRY_MS = 15_000;
/** After a fault of our own, which trying again at once would not mend. */
const LATE_RETRY_MS = 60 * 60_000;

/** A task that runs when it is poked, never twice at once, and again when it fails or asks to. */
export class Errand {
  /** In a row. */
  failures = 0;
  private running: Promise<void> | undefined;
  private isPoked = false;
  private isStopped = false;
  private timer: NodeJS.Timeout | undefined;

  /** `task` returns in how many milliseconds to run it again, if at all. */
  constructor(
    private readonly task: () => Promise<number | undefined>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  poke(): void {
    this.isPoked = true;
    if (!this.isStopped) this.running ??= Promise.resolve().then(() => this.run());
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

  private async run(): Promise<void> {
    clearTimeout(this.timer);
    let wait: number | undefined;
    try {
      while (this.isPoked && !this.isStopped) {
        this.isPoked = false;
        wait = await this.task();
        this.failures = 0;
      }
    } catch (error) {
      wait = isOutage(error) ? Math.min(MAX_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures) : LATE_RETRY_MS;
      this.failures++;
      this.onFailure(error);
    }
    this.running = undefined;
    if (wait !== undefined && !this.isStopped) this.timer = setTimeout(() => this.poke(), wait);
  }
}
