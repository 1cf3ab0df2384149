// A table is one flat array of numbers, with a cell of nine slots for each state. docs/solver.md has a picture of a cell.
// These are enums because the bundler writes an enum's values into the inner loops, and leaves constants as variables.

/**
 * A state can be met at three moments in a round. A's turn leads to the first or the second, by whether A went first, and
 * B's to the second or the third. So each turn uses two slots that lie side by side.
 */
export enum Moment {
  AfterAWentFirst,
  AfterBoth,
  AfterBWentFirst,
}

/**
 * After its three moments, a cell has their running sums along A's levels, and then along B's. A range of damage or healing
 * is the difference of two sums, so it costs two look-ups however wide it is.
 */
export enum Part {
  Values = 0,
  SumsByA = 3,
  SumsByB = 6,
  CellWidth = 9,
}

/** How far apart in the table two slots are that differ by one in each way. */
export interface Strides {
  levelA: number;
  levelB: number;
  spellA: number;
  spellB: number;
  slot: number;
}
