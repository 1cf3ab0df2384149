export type TableRule = (bytes: number) => boolean;

/** Work is counted and never timed, so one request always gets one answer. A unit is about one table look-up. */
export class Budget {
  spent = 0;
  /** The least limit, and the largest table, under which all that was asked so far is allowed. Infinity after a refusal. */
  readonly needed = { work: 0, bytes: 0 };

  /** `allowsTable` is asked before a table of that many bytes is made. */
  constructor(
    readonly limit: number,
    readonly allowsTable: TableRule = () => true,
  ) {}

  get left(): number {
    return this.limit - this.spent;
  }

  canAfford(work: number): boolean {
    const isAllowed = work <= this.left;
    this.needed.work = isAllowed ? Math.max(this.needed.work, this.spent + work) : Infinity;
    return isAllowed;
  }

  canHold(bytes: number): boolean {
    const isAllowed = this.allowsTable(bytes);
    this.needed.bytes = isAllowed ? Math.max(this.needed.bytes, bytes) : Infinity;
    return isAllowed;
  }

  /** Spends `work` if there is that much left. */
  spend(work: number): boolean {
    if (!this.canAfford(work)) return false;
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
