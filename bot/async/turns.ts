/** An input past this size can take hundreds of megabytes, or seconds, to read. */
export const LARGE_INPUT_BYTES = 64 * 1024;

export interface TurnRequest {
  userId: string;
  large?: boolean;
  /** Gives up the place in the queue. A task that has started is not stopped. */
  signal?: AbortSignal;
}

interface Waiter {
  large: boolean;
  start: () => void;
}

/** A queue that takes turns by user. Each user has one task running at a time, so nobody can fill the slots. */
export class Turns {
  /** In the order in which users are served. */
  private readonly waiting = new Map<string, Set<Waiter>>();
  private readonly running = new Map<string, Waiter>();

  /** Of the `slots`, at most `largeSlots` hold large tasks. */
  constructor(private readonly room: { slots: number; largeSlots?: number }) {}

  async take<T>(request: TurnRequest, task: () => Promise<T>): Promise<T> {
    const { userId } = request;
    await this.waitForTurn(request);
    try {
      return await task();
    } finally {
      this.running.delete(userId);
      // To the back, behind everyone who came meanwhile.
      const own = this.waiting.get(userId);
      if (own && this.waiting.delete(userId)) this.waiting.set(userId, own);
      this.startNext();
    }
  }

  private waitForTurn({ userId, large = false, signal }: TurnRequest): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const own = this.waiting.get(userId) ?? new Set();
      const leave = (): void => {
        signal?.removeEventListener('abort', giveUp);
        own.delete(waiter);
        if (own.size === 0) this.waiting.delete(userId);
      };
      const giveUp = (): void => {
        leave();
        reject(signal?.reason);
        this.startNext();
      };
      const waiter = { large, start: () => resolve(leave()) };
      signal?.addEventListener('abort', giveUp);
      this.waiting.set(userId, own.add(waiter));
      this.startNext();
    });
  }

  private startNext(): void {
    const { slots, largeSlots = slots } = this.room;
    for (const [userId, [next]] of this.waiting) {
      if (this.running.size >= slots) return;
      const largeRunning = [...this.running.values()].filter(({ large }) => large).length;
      if (this.running.has(userId) || (next.large && largeRunning >= largeSlots)) continue;
      this.running.set(userId, next);
      next.start();
    }
  }
}
