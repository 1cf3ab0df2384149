/** A value after a round. Round 0 is the start. */
export type Point = [round: number, value: number];

/** Lines in the palette's order. It holds numbers only, so no user's text can reach a picture. */
export interface Chart {
  measure: 'Hit points' | 'Win chance (%)';
  rounds: number;
  lines: Point[][];
}
