export type TableRule = (bytes: number) => boolean;

/** Work is counted and never timed, so one request always gets one answer. A unit is about one table look-up. */
export class Budget {
  spent = 0;

  /** `allowsTable` is asked before a table of that many bytes is made. */
  constructor(
    readonly limit: number,
    readonly allowsTable: TableRule = () => true,
  ) {}

  get left(): number {
    return this.limit - this.spent;
  }

  /** Spends `work` if there is that much left. */
  spend(work: number): boolean {
    if (work > this.left) return false;
    this.spent += work;
    return true;
  }

  /** Runs a task on at most `limit` of what is left, and pays for what it used. */
  lend<T>(limit: number, task: (share: Budget) => T): T {
    const share = new Budget(Math.min(limit, this.left), this.allowsTable);
    const result = task(share);
    this.spent += share.spent;
    return result;
  }
}
