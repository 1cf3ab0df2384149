// A fake clock for thousands of timers. The usual one looks through them all for each that fires.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { bisector } from 'd3-array';

const byTime = bisector((timer) => timer.at);

export function installClock(start) {
  const real = { setTimeout, clearTimeout, dateNow: Date.now };
  const timers = [];
  let now = start;
  globalThis.setTimeout = (run, ms = 0) => {
    const timer = { at: now + Math.max(1, Math.floor(ms)), run, unref: () => timer };
    timers.splice(byTime.right(timers, timer.at), 0, timer);
    return timer;
  };
  globalThis.clearTimeout = (timer) => timer && (timer.run = undefined);
  Date.now = () => now;
  performance.now = () => now - start + 1;
  return {
    wait: async (ms) => {
      const end = now + ms;
      await nextTurn();
      while (timers[0]?.at <= end) {
        const { at, run } = timers.shift();
        now = at;
        run?.();
        if (run) await nextTurn();
      }
      now = end;
    },
    uninstall() {
      Object.assign(globalThis, { setTimeout: real.setTimeout, clearTimeout: real.clearTimeout });
      Date.now = real.dateNow;
      delete performance.now;
    },
  };
}
