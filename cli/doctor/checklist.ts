import { atMost } from '../../bot/async/at-most.js';

export interface CheckResult {
  name: string;
  ok: boolean;
  /** What was found. For a failure, the cause and the fix. */
  detail: string;
}

/** A failure whose message already has its fix. */
export class Fault extends Error {}

/** Longer than the store takes to give up, and short enough for an answer in half a minute. */
const PATIENCE_MS = 20_000;

/** The checks of one part of an installation, in the order that they were made. */
export class Checklist {
  readonly results: CheckResult[] = [];

  /** `test` returns what it found, or throws. `fix` is added to any error but a `Fault`. Resolves with whether it passed. */
  async check(
    name: string,
    fix: string | ((error: Error) => string),
    test: () => Promise<string> | string,
  ): Promise<boolean> {
    try {
      const detail = await atMost(PATIENCE_MS, Promise.resolve(test()));
      if (detail === undefined) throw new Error(`There was no answer in ${PATIENCE_MS / 1000} seconds`);
      this.results.push({ name, ok: true, detail });
      return true;
    } catch (thrown) {
      const error = thrown instanceof Error ? thrown : new Error(String(thrown));
      const advice = typeof fix === 'string' ? fix : fix(error);
      const detail =
        error instanceof Fault ? error.message : `${error.message.replace(/\.$/, '')}. ${advice}`;
      this.results.push({ name, ok: false, detail: detail.trim() });
      return false;
    }
  }
}

/** Throws a `Fault` unless the condition holds. */
export function demand(condition: unknown, causeAndFix: string): asserts condition {
  if (!condition) throw new Fault(causeAndFix);
}
