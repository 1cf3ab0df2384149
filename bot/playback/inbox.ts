import type { Post } from '../messages/post.js';
import type { Rejection } from './policy.js';
import type { Input } from './step.js';

/** How an input went: undefined if it was done, why it did nothing, or a message about the trouble that it met. */
export type Verdict = Rejection | Post | undefined;

interface Entry {
  input: Input;
  /** Undefined once it has been answered. A ▶️ or a tick has no way to be answered, and never has one. */
  answer?: (verdict: Verdict) => void;
}

/** A playback's inputs, from when they arrive until whoever gave them has an answer. */
export class Inbox {
  private readonly waiting: Entry[] = [];
  /** The one being acted on. */
  private taken: Entry | undefined;

  get size(): number {
    return this.waiting.length;
  }

  add(input: Input): Promise<Verdict> {
    if (input.kind !== 'arrow' && input.kind !== 'tick')
      return new Promise((answer) => this.waiting.push({ input, answer }));
    // A crowd's reactions are one input, so the queue stays short through an outage.
    const isEcho = this.waiting.some(
      ({ input: other }) =>
        other.kind === 'arrow' && input.kind === 'arrow' && other.messageId === input.messageId,
    );
    if (!isEcho) this.waiting.push({ input });
    return Promise.resolve(undefined);
  }

  has(test: (input: Input) => boolean): boolean {
    return this.waiting.some(({ input }) => test(input));
  }

  take(): Input {
    this.taken = this.waiting.splice(0, 1)[0];
    return this.taken.input;
  }

  answerTaken(verdict: Verdict): void {
    this.taken?.answer?.(verdict);
    this.taken = undefined;
  }

  /** Answers everyone now, though their inputs stay. False if there was nobody to answer. */
  answerAll(verdict: Verdict): boolean {
    const askers = [...(this.taken ? [this.taken] : []), ...this.waiting].filter(({ answer }) => answer);
    for (const entry of askers) {
      entry.answer?.(verdict);
      entry.answer = undefined;
    }
    return askers.length > 0;
  }

  /** Drops the inputs that pass the test, and answers them. */
  dismiss(verdict: Verdict, test: (input: Input) => boolean = () => true): void {
    for (const entry of this.waiting.splice(0)) {
      if (test(entry.input)) entry.answer?.(verdict);
      else this.waiting.push(entry);
    }
  }
}
