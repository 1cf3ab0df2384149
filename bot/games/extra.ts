/** Something that a message is better with, and can go without: a chart, a win chance. */
export class Extra<T> {
  /** Undefined until it is ready, and for good if it failed. */
  value: T | undefined;
  readonly ready: Promise<void>;

  constructor(make: () => T | Promise<T>, logError: (error: unknown) => void) {
    // It starts in a later tick, so that handing it to a worker never delays the round being posted.
    this.ready = new Promise((resolve) => setTimeout(resolve))
      .then(make)
      .then((value) => void (this.value = value), logError);
  }
}

/** Waits for a promise, but no longer than this. */
export async function atMost(milliseconds: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([promise, new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)))]);
  clearTimeout(timer);
}

/** The first and last messages are no rounds, so they may wait a moment for their extras. */
export const WAIT_FOR_EXTRAS_MS = 2000;
