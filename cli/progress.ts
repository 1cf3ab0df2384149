/** Quick work shows nothing. A log gets a line now and then, where a terminal gets one line rewritten. */
const QUIET_MS = 700;
const REDRAW_MS = { terminal: 100, log: 2000 };

/** `done` is from 0 to 1. */
export function progressMeter(): { report: (task: string, done: number) => void; clear: () => void } {
  const { stderr } = process;
  let nextAt = performance.now() + QUIET_MS;
  let shown = false;
  return {
    report(task, done) {
      if (performance.now() < nextAt) return;
      nextAt = performance.now() + (stderr.isTTY ? REDRAW_MS.terminal : REDRAW_MS.log);
      const text = `${task}: ${Math.floor(100 * Math.min(1, done))}%`;
      stderr.write(stderr.isTTY ? `\r\x1b[2K${text}` : `${text}\n`);
      shown = true;
    },
    clear() {
      if (shown && stderr.isTTY) stderr.write('\r\x1b[2K');
    },
  };
}
