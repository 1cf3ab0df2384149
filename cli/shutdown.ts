import { EXIT } from './failure.js';

/** ECS kills a task 30 seconds after asking it to stop. */
const GRACE_MS = 25_000;

/** On SIGTERM or Ctrl-C, finishes what is under way and exits. A second signal exits at once. */
export function stopOnSignal(stop: () => Promise<unknown>): void {
  let stopping = false;
  const onSignal = (): void => {
    if (stopping) process.exit(EXIT.interrupted);
    stopping = true;
    setTimeout(() => process.exit(EXIT.done), GRACE_MS);
    void stop().finally(() => process.exit(EXIT.done));
  };
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
}
