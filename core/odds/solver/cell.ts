// The table is one flat array of numbers, with a cell of 27 for each state. docs/solver.md has a picture of a cell.
// These are enums because the bundler writes an enum's values into the inner loops, and leaves constants as variables.

/** A state's value: A's chance to win, B's, and the mean rounds left. */
export enum Lane {
  WinA,
  WinB,
  Rounds,
  Count,
}

/**
 * A state has a value at each of three moments in a round. A's turn leads to the first or the second, by whether A went
 * first, and B's to the second or the third. So each turn reads six numbers that lie side by side.
 */
export enum Moment {
  AfterAWentFirst = 0,
  AfterBoth = 3,
  AfterBWentFirst = 6,
}

/**
 * After its nine numbers, a cell has their sums over all of A's levels up to its own, and then over B's. A range of
 * damage or healing is the difference of two sums, so it costs two look-ups however wide it is.
 */
export enum Part {
  Values = 0,
  SumsByA = 9,
  SumsByB = 18,
  CellWidth = 27,
}

/** How far apart in the table two cells are that differ by one in each way. */
export interface Strides {
  levelA: number;
  levelB: number;
  spellA: number;
  spellB: number;
}
