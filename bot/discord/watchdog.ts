import { MINUTE_MS } from '../durations.js';

const CHECK_INTERVAL_MS = 10_000;
export const DEAD_MINUTES = 5;

/**
 * Calls `onDead` once the gateway has been down for some minutes on end. discord.js reconnects by itself, but can be left waiting for
 * good. Checks are counted, and not timed, so a machine that wakes from sleep gets its full time to reconnect.
 */
export function watchGateway(isAlive: () => boolean, onDead: () => void): void {
  let failedChecks = 0;
  const timer = setInterval(() => {
    failedChecks = isAlive() ? 0 : failedChecks + 1;
    if (failedChecks * CHECK_INTERVAL_MS < DEAD_MINUTES * MINUTE_MS) return;
    clearInterval(timer);
    onDead();
  }, CHECK_INTERVAL_MS);
}
