/** A value after a round. Round 0 is the start. */
export type Point = [round: number, value: number];

/** It holds numbers only, so no user's text can reach a picture. */
export interface Chart {
  measure: 'Hit points' | 'Hit points (% of the start)' | 'Win chance (%)';
  rounds: number;
  lines: Point[][];
  /** Each line's place in the palette. Without it, they are in the palette's order. */
  paints?: number[];
  /** Each line's place among the patterns of dashes, to tell apart those of one colour. */
  dashes?: number[];
}

/** Past this ratio between two starting hit points, the lower line could not be told from the axis. */
const MAX_SPREAD = 20;

/** Lines of hit points, as shares of each one's start where they would not all show on one scale. */
export function hitPointChart(lines: Point[][], rounds: number): Chart {
  const starts = lines.map(([[, hp]]) => Math.max(1, hp));
  if (Math.max(...starts) <= MAX_SPREAD * Math.min(...starts))
    return { measure: 'Hit points', rounds, lines };
  const shares = lines.map((points, line) =>
    points.map(([round, hp]): Point => [round, Math.max(0, (100 * hp) / starts[line])]),
  );
  return { measure: 'Hit points (% of the start)', rounds, lines: shares };
}
