import { RetryingTask } from './retrying-task.js';

interface KeyedWork {
  /** The keys to run at the start. */
  keys(): Promise<string[]>;
  /** Returns in how many milliseconds to run that key again, if at all. */
  run(key: string): Promise<number | undefined>;
  /** The key is undefined if `keys` failed. */
  onFailure(error: unknown, key: string | undefined): void;
}

/** A retrying task for each key, so that one key's trouble delays no other. */
export class KeyedTasks {
  private readonly tasks = new Map<string, RetryingTask>();
  private readonly atStart: RetryingTask;
  private isStopped = false;

  constructor(private readonly work: KeyedWork) {
    this.atStart = new RetryingTask(
      () => this.runAll(),
      (error) => work.onFailure(error, undefined),
    );
  }

  begin(): void {
    this.atStart.run();
  }

  /** Resolves after one try, and never throws. */
  async run(key: string): Promise<void> {
    if (this.isStopped) return;
    const task =
      this.tasks.get(key) ??
      new RetryingTask(
        () => this.work.run(key),
        (error) => this.work.onFailure(error, key),
      );
    this.tasks.set(key, task);
    task.run();
    await task.idle();
  }

  /** Resolves when a run of that key that is under way is over. */
  async idle(key: string): Promise<void> {
    await this.tasks.get(key)?.idle();
  }

  stop(): Promise<unknown> {
    this.isStopped = true;
    return Promise.all([this.atStart, ...this.tasks.values()].map((task) => task.stop()));
  }

  private async runAll(): Promise<undefined> {
    for (const key of await this.work.keys()) await this.run(key);
  }
}
