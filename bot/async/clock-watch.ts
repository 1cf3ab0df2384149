/** A smaller step is no danger to anything that is counted in days. */
const JUMP_MS = 60 * 60_000;

/** Notices when the wall clock is set, or the machine has slept, by comparing it with the monotonic clock. */
export class ClockWatch {
  private offset = Date.now() - performance.now();
  private steadySince = performance.now();

  /** The wall clock is trusted once it has run for `steadyMs` without a jump. */
  constructor(private readonly steadyMs: number) {}

  isTrusted(): boolean {
    return this.msUntilTrusted() <= 0;
  }

  msUntilTrusted(): number {
    const offset = Date.now() - performance.now();
    if (Math.abs(offset - this.offset) > JUMP_MS) this.steadySince = performance.now();
    this.offset = offset;
    return this.steadySince + this.steadyMs - performance.now();
  }
}
