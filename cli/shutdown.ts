import { EXIT } from './failure.js';

/** ECS kills a task 30 seconds after asking it to stop. */
const GRACE_MS = 25_000;
/** Under npm one Ctrl-C can arrive twice: from the terminal, and passed on by npm. */
const SAME_SIGNAL_MS = 500;

/** Calls `act` on SIGTERM or Ctrl-C, in place of exiting. A second signal exits at once. */
export function onFirstSignal(act: () => void): void {
  let firstAt: number | undefined;
  const onSignal = (): void => {
    if (firstAt === undefined) {
      firstAt = performance.now();
      act();
    } else if (performance.now() - firstAt > SAME_SIGNAL_MS) process.exit(EXIT.interrupted);
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}

/** On SIGTERM or Ctrl-C, finishes what is under way and exits. */
export function stopOnSignal(stop: () => Promise<unknown>): void {
  onFirstSignal(() => {
    setTimeout(() => process.exit(EXIT.done), GRACE_MS);
    void stop().finally(() => process.exit(EXIT.done));
  });
}
