/** A 95% interval, low then high. */
export type Interval = [number, number];

const Z_95 = 1.959964;
const INTERVAL_PRECISION = 1e6;

/** Wilson's interval, which stays honest for a few battles and for chances near 0 or 1. */
export function wilsonInterval(successes: number, trials: number): Interval {
  const centre = (successes + Z_95 ** 2 / 2) / (trials + Z_95 ** 2);
  const half =
    (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + Z_95 ** 2 / 4)) / (trials + Z_95 ** 2);
  return [
    Math.max(0, Math.floor((centre - half) * INTERVAL_PRECISION) / INTERVAL_PRECISION),
    Math.min(1, Math.ceil((centre + half) * INTERVAL_PRECISION) / INTERVAL_PRECISION),
  ];
}
