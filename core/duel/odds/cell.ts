// Enums, because the bundler writes their values into the inner loops and leaves constants as variables.

/** A worth is three numbers. */
export enum Lane {
  WinA,
  WinB,
  Rounds,
  Count,
}

/** A state has a worth at each of three moments in a round. Each side's turn leads to two that lie side by side. */
export enum Moment {
  AfterAWentFirst = 0,
  AfterBoth = 3,
  AfterBWentFirst = 6,
}

/** Running sums of the worths follow them, so that a range of damage or healing costs two look-ups however wide. */
export enum Part {
  Worths = 0,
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
