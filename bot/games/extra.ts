/** Something that a message is better with, and can go without: a chart, a win chance. */
export class Extra<T> {
  /** Undefined until it is ready, and for good if it failed. */
  value: T | undefined;
  readonly ready: Promise<void>;

  constructor(make: () => T | Promise<T>, logError: (error: unknown) => void) {
    // It starts in a later tick, so that handing it to a worker never delays the round being posted.
    this.ready = new Promise((resolve) => setTimeout(resolve)).then(make).then((value) => {
      this.value = value;
    }, logError);
  }
}

/** A round never waits for its extras, but the first and last messages may wait this long. */
export const WAIT_FOR_EXTRAS_MS = 2000;
