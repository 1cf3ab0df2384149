import type { DuelState } from '../events.js';
import type { SideSpace } from './side-space.js';
import { chanceToStay } from './turn-outcomes.js';
import { At, Lane, TurnTable } from './turn-table.js';

export interface Worth {
  winA: number;
  winB: number;
  meanRounds: number;
}

/** Levels of both sides, first to last, and which pairs of acting spells. */
export interface Block {
  a: readonly [number, number];
  b: readonly [number, number];
  spells: readonly { a: number; b: number }[];
}

/** A sweep settles states with no limit on rounds, or counts rounds backward from the cap, a turn at a time. */
export type Update = 'settle' | 'no rounds left' | 'second turn' | 'first turn';

/** The chance that a round ends in flight, with a win for this lane's side. */
function winByFlight(lane: Lane, staysA: number, staysB: number): number {
  if (lane === Lane.Rounds) return 0;
  return lane === Lane.WinA ? staysA * (1 - staysB) : staysB * (1 - staysA);
}

function extrapolate(row: Float64Array, before: Float64Array, start: number, times: number): number {
  for (let at = 0; at < row.length; at++) row[at] += times * (row[at] - before[start + at]);
  return start + row.length;
}

/** The worth of every state of a duel. */
export class StateTable {
  /** The most rounds to come, on average, from any state settled so far. */
  mostRounds = 0;
  private marked = new Float64Array(0);
  private readonly turnA: TurnTable;
  private readonly turnB: TurnTable;
  private readonly staysA: Float64Array;
  private readonly staysB: Float64Array;

  constructor(
    readonly a: SideSpace,
    readonly b: SideSpace,
  ) {
    const levelB = a.spellCount * b.spellCount;
    const levelA = levelB * b.levels;
    const states = levelA * a.levels;
    this.turnA = new TurnTable(0, a, { level: levelA, foeLevel: levelB, spell: b.spellCount }, states);
    this.turnB = new TurnTable(1, b, { level: levelB, foeLevel: levelA, spell: 1 }, states);
    [this.staysA, this.staysB] = [a, b].map((side) =>
      new Float64Array(side.levels + 1).map((_, level) => chanceToStay(side.competitor, side.hpAt(level))),
    );
  }

  whole(): Block {
    const { a, b } = this;
    const spells = Array.from({ length: a.spellCount * b.spellCount }, (_, pair) => ({
      a: Math.floor(pair / b.spellCount),
      b: pair % b.spellCount,
    }));
    return { a: [1, a.levels], b: [1, b.levels], spells };
  }

  /** Updates a block in rising order, so that damage always leads to a state that is up to date. Returns how far it moved. */
  sweep(block: Block, update: Update): number {
    const { turnA, turnB } = this;
    turnA.chanceMoved = turnB.chanceMoved = turnA.roundsMoved = turnB.roundsMoved = 0;
    for (let a = block.a[0]; a <= block.a[1]; a++) {
      for (let b = block.b[0]; b <= block.b[1]; b++) {
        for (const spells of block.spells) {
          if (update === 'settle') this.settle(a, b, spells.a, spells.b);
          else this.countHalfRound(a, b, spells.a, spells.b, update);
        }
      }
    }
    const roundsMoved = Math.max(turnA.roundsMoved, turnB.roundsMoved);
    return Math.max(turnA.chanceMoved, turnB.chanceMoved, roundsMoved / this.mostRounds);
  }

  /** Remembers a block. The function that it returns moves every worth on by `times` its change since then. */
  mark(block: Block): (times: number) => void {
    const rows = [this.turnA, this.turnB].flatMap(({ cells, width }) =>
      Array.from({ length: block.a[1] - block.a[0] + 1 }, (_, row) => {
        const startOf = (b: number): number => width * this.stateAt(block.a[0] + row, b, 0, 0);
        return cells.subarray(startOf(block.b[0]), startOf(block.b[1] + 1));
      }),
    );
    const length = rows.reduce((sum, row) => sum + row.length, 0);
    if (this.marked.length < length) this.marked = new Float64Array(length);
    const { marked } = this;
    rows.reduce((start, row) => (marked.set(row, start), start + row.length), 0);
    return (times) => rows.reduce((start, row) => extrapolate(row, marked, start, times), 0);
  }

  /** The worth of a state at the start of a round. */
  worthOf([sideA, sideB]: DuelState): Worth {
    const { turnA, turnB } = this;
    const [a, b] = [this.a.levelOf(sideA.hp), this.b.levelOf(sideB.hp)];
    this.averageBothTurns(a, b, this.a.indexOf(sideA), this.b.indexOf(sideB));
    const lane = (index: number): number =>
      (turnA.worths[At.WentFirst + index] + turnB.worths[At.WentFirst + index]) / 2;
    return { winA: lane(0), winB: lane(1), meanRounds: 1 + lane(Lane.Rounds) };
  }

  private stateAt(a: number, b: number, spellA: number, spellB: number): number {
    return (((a - 1) * this.b.levels + b - 1) * this.a.spellCount + spellA) * this.b.spellCount + spellB;
  }

  /** With no limit on rounds. The loop in which nothing happens for a whole round is summed in closed form. */
  private settle(a: number, b: number, spellA: number, spellB: number): void {
    const { turnA, turnB } = this;
    const state = this.stateAt(a, b, spellA, spellB);
    const idleA = turnA.average(state, a, b, spellA).idle;
    const idleB = turnB.average(state, b, a, spellB).idle;
    const staysA = this.staysA[a];
    const staysB = this.staysB[b];
    const bothStay = staysA * staysB;
    const repeats = 1 / (1 - idleA * idleB * bothStay);
    const worthsA = turnA.worths;
    const worthsB = turnB.worths;

    let atStart = 0;
    for (let lane = 0; lane < Lane.Count; lane++) {
      const aGoesSecond = worthsA[At.WentSecond + lane];
      const bGoesSecond = worthsB[At.WentSecond + lane];
      const aGoesFirst = worthsA[At.WentFirst + lane] + idleA * bGoesSecond;
      const bGoesFirst = worthsB[At.WentFirst + lane] + idleB * aGoesSecond;
      const flight = winByFlight(lane, staysA, staysB);
      atStart =
        ((lane === Lane.Rounds ? 1 : 0) + (aGoesFirst + bGoesFirst) / 2 + idleA * idleB * flight) * repeats;

      const afterBoth = flight + bothStay * atStart;
      worthsA[At.WentSecond + lane] = worthsB[At.WentSecond + lane] = afterBoth;
      worthsA[At.WentFirst + lane] = bGoesSecond + idleB * afterBoth;
      worthsB[At.WentFirst + lane] = aGoesSecond + idleA * afterBoth;
    }
    // The last lane is the rounds. A state that can never end gives no number, and counts as endless.
    if (!(atStart <= this.mostRounds)) this.mostRounds = atStart || Infinity;
    turnA.store(state, a, b);
    turnB.store(state, b, a);
  }

  private averageBothTurns(a: number, b: number, spellA: number, spellB: number): number {
    const { turnA, turnB } = this;
    const state = this.stateAt(a, b, spellA, spellB);
    const idleA = turnA.average(state, a, b, spellA).idle;
    const idleB = turnB.average(state, b, a, spellB).idle;
    for (let lane = 0; lane < 2 * Lane.Count; lane++) {
      turnA.worths[lane] += idleA * turnA.cells[state * turnA.width + lane];
      turnB.worths[lane] += idleB * turnB.cells[state * turnB.width + lane];
    }
    return state;
  }

  /** Each half reads one kind of worth and writes the other, so a sweep adds exactly half a round. */
  private countHalfRound(a: number, b: number, spellA: number, spellB: number, half: Update): void {
    const { turnA, turnB } = this;
    const state = this.averageBothTurns(a, b, spellA, spellB);
    const worthsA = turnA.worths;
    const worthsB = turnB.worths;
    const atA = state * turnA.width;
    const atB = state * turnB.width;
    for (let lane = 0; lane < Lane.Count; lane++) {
      let afterBoth = turnA.cells[atA + At.WentSecond + lane];
      let afterA = worthsB[At.WentSecond + lane];
      let afterB = worthsA[At.WentSecond + lane];
      if (half !== 'second turn') {
        const thisRound = lane === Lane.Rounds ? 1 : 0;
        const atStart =
          half === 'first turn'
            ? thisRound + (worthsA[At.WentFirst + lane] + worthsB[At.WentFirst + lane]) / 2
            : 0;
        afterBoth =
          winByFlight(lane, this.staysA[a], this.staysB[b]) + this.staysA[a] * this.staysB[b] * atStart;
        afterA = turnA.cells[atA + At.WentFirst + lane];
        afterB = turnB.cells[atB + At.WentFirst + lane];
      }
      worthsA[At.WentSecond + lane] = worthsB[At.WentSecond + lane] = afterBoth;
      worthsA[At.WentFirst + lane] = afterA;
      worthsB[At.WentFirst + lane] = afterB;
    }
    turnA.store(state, a, b);
    turnB.store(state, b, a);
  }
}
