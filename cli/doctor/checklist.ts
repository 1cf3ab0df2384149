import pTimeout from 'p-timeout';

export interface CheckResult {
  name: string;
  ok: boolean;
  /** What was found. For a failure, the cause and the fix. */
  detail: string;
}

/** A failure whose message already has its fix. */
export class Fault extends Error {}

/** For a whole list, so that the answer comes in about half a minute. Past that, each check still gets a moment, since it may be cleaning up. */
const PATIENCE_MS = { list: 22_000, late: 3000 };

/** The checks of one part of an installation, in the order that they were made. */
export class Checklist {
  readonly results: CheckResult[] = [];
  private spentMs = 0;

  /** `test` returns what it found, or throws. `fix` is added to any error but a `Fault`. Resolves with whether it passed. */
  async check(
    name: string,
    fix: string | ((error: Error) => string),
    test: () => Promise<string> | string,
  ): Promise<boolean> {
    const start = performance.now();
    const patience = Math.max(PATIENCE_MS.late, PATIENCE_MS.list - this.spentMs);
    try {
      const detail = await pTimeout(Promise.resolve(test()), { milliseconds: patience, message: false });
      if (detail === undefined)
        throw new Error(
          `There was no answer in ${Math.round(patience / 1000)} seconds, so what this step made may be left behind`,
        );
      this.results.push({ name, ok: true, detail });
      return true;
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const advice = typeof fix === 'string' ? fix : fix(error);
      const detail =
        error instanceof Fault ? error.message : `${error.message.replace(/\.$/, '')}. ${advice}`;
      this.results.push({ name, ok: false, detail: detail.trim() });
      return false;
    } finally {
      this.spentMs += performance.now() - start;
    }
  }
}

/** Throws a `Fault` unless the condition holds. */
export function demand(condition: unknown, causeAndFix: string): asserts condition {
  if (!condition) throw new Fault(causeAndFix);
}
