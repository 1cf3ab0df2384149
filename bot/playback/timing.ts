import { FIRST_RETRY_MS } from '../async/back-off.js';

export interface Timing {
  firstRetryMs: number;
  /** How long an outage lasts before the audience is told, and before the functions are no longer tried. */
  tellAfterMs: number;
  giveUpAfterMs: number;
  autoplayDelayMs: number;
  /** Between two requests of a catch-up that nobody is waiting for. */
  catchUpGapMs: number;
  /** Between any two requests that count toward Discord's global limit. */
  requestGapMs: number;
  /** How long the wall clock must have run without a jump before anything is deleted for its age. */
  steadyClockMs: number;
}

/** Of Discord's 50 requests a second, two are left for uneven delivery, and catching up takes a fifth. */
export const TIMING: Timing = {
  autoplayDelayMs: 3_000,
  firstRetryMs: FIRST_RETRY_MS,
  tellAfterMs: 7_000,
  giveUpAfterMs: 5 * 60_000,
  catchUpGapMs: 100,
  requestGapMs: 21,
  steadyClockMs: 30 * 60_000,
};
