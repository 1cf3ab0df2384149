import { backOffMs } from '../async/back-off.js';
import type { Timing } from './timing.js';

/** One run of failures, and the waits between the tries. */
export class OutageWatch {
  /** Whether the audience knows of it. */
  told = false;
  private readonly since = performance.now();
  private retries = 0;
  private endWait: (() => void) | undefined;

  constructor(private readonly timing: Timing) {}

  hasLasted(mark: 'tellAfterMs' | 'giveUpAfterMs'): boolean {
    return performance.now() - this.since >= this.timing[mark];
  }

  wait(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, backOffMs(this.retries++, this.timing.firstRetryMs));
      this.endWait = () => resolve(clearTimeout(timer));
    });
  }

  retryNow(): void {
    this.endWait?.();
  }
}
