export interface Patience {
  firstRetryMs: number;
  /** How long an outage lasts before the audience is told, and before the functions are no longer tried. */
  tellAfterMs: number;
  giveUpAfterMs: number;
}

const MAX_RETRY_MS = 15_000;

/** One spell of failures, and the waits between the tries. */
export class OutageWatch {
  /** Whether the audience knows of it. */
  told = false;
  private readonly since = Date.now();
  private tries = 0;
  private endWait: (() => void) | undefined;

  constructor(private readonly patience: Patience) {}

  hasLasted(mark: 'tellAfterMs' | 'giveUpAfterMs'): boolean {
    return Date.now() - this.since >= this.patience[mark];
  }

  wait(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(
        resolve,
        Math.min(MAX_RETRY_MS, this.patience.firstRetryMs * 2 ** this.tries++),
      );
      this.endWait = () => resolve(clearTimeout(timer));
    });
  }

  retryNow(): void {
    this.endWait?.();
  }
}
