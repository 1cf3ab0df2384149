/** A value after a round. Round 0 is the start. */
export type Point = [round: number, value: number];

/** It holds numbers only, so no user's text can reach a picture. */
export interface Chart {
  measure: 'Hit points' | 'Win chance (%)';
  rounds: number;
  lines: Point[][];
  /** Each line's place in the palette. Without it, they are in the palette's order. */
  paints?: number[];
}
