// Solving backward. A state's value is A's chance to win from it, B's, and the mean rounds left. It is the average of
// the values of the states that a round can lead to.
import type { DuelState } from '../../duel/events.js';
import type { Block } from './blocks.js';
import { Moment, Part } from './cell.js';
import type { SideSpace } from './side-space.js';
import { type StateValue, Table } from './table.js';
import type { Plan } from './turn-plans.js';

/** The numbers in a slot. */
export enum Measure {
  WinA,
  WinB,
  Rounds,
  Count,
}

/** A sweep settles states with no limit on rounds, or counts rounds backward from the cap, a turn at a time. */
export type Update = 'settle' | 'no rounds left' | 'second turn' | 'first turn';

/** Where the average value of each side's turn is put, for when it goes first and when it goes second. */
enum Turn {
  AFirst = 0,
  ASecond = 3,
  BSecond = 6,
  BFirst = 9,
  End = 12,
}

/** The chance that a round ends in flight, with a win for this measure's side. */
function winByFlight(measure: Measure, staysA: number, staysB: number): number {
  if (measure === Measure.Rounds) return 0;
  return measure === Measure.WinA ? staysA * (1 - staysB) : staysB * (1 - staysA);
}

/** The value of every state of a duel. Its private methods are the inner loop. */
export class ValueTable extends Table {
  /** The most rounds to come, on average, from any state settled so far. */
  mostRounds = 0;
  private readonly turns = new Float64Array(Turn.End);
  /** By measure, the most that this sweep has changed a value. */
  private readonly moved = new Float64Array(Measure.Count);

  constructor(a: SideSpace, b: SideSpace) {
    super(a, b, Measure.Count);
  }

  /** Moves each number on, after the pass, by all that later passes would add to its change. */
  leap(block: Block, ratio: number): () => void {
    const before = this.copyAndScale(block, 1);
    return () => this.mix(block, 1 / (1 - ratio), before, -ratio / (1 - ratio));
  }

  /** Updates a block in rising order, so that damage always leads to a state that is up to date. Returns how far it moved. */
  sweep(block: Block, update: Update): number {
    const { spells } = block;
    const moved = this.moved.fill(0);
    for (let a = block.a[0]; a <= block.a[1]; a++) {
      for (let b = block.b[0]; b <= block.b[1]; b++) {
        for (let pair = 0; pair < spells.length; pair++) {
          if (update === 'settle') this.settle(a, b, spells[pair].a, spells[pair].b);
          else this.countHalfRound(a, b, spells[pair].a, spells[pair].b, update);
        }
      }
    }
    return Math.max(moved[Measure.WinA], moved[Measure.WinB], moved[Measure.Rounds] / this.mostRounds);
  }

  /** The value of a state at the start of a round. */
  valueAt([sideA, sideB]: DuelState): StateValue {
    const { a, b } = this;
    this.averageWholeTurns(a.levelOf(sideA.hp), b.levelOf(sideB.hp), a.indexOf(sideA), b.indexOf(sideB));
    return {
      winA: this.atStart(Measure.WinA),
      winB: this.atStart(Measure.WinB),
      meanRounds: this.atStart(Measure.Rounds),
    };
  }

  /** Averages two values over the turns that change something, into `turns`. */
  private average(plan: Plan, cell: number, foeLevel: number, into: Turn, winMeasure: Measure): void {
    const { cells, turns } = this;
    // Six locals stay in registers, where a loop over the measures would not.
    let w0 = 0,
      w1 = 0,
      w2 = 0,
      w3 = 0,
      w4 = 0,
      w5 = 0;
    let term = plan.first;
    for (; term !== null && term.damage < foeLevel; term = term.next) {
      const at = (cell + term.offset) | 0;
      const { weight } = term;
      w0 += weight * cells[at];
      w1 += weight * cells[(at + 1) | 0];
      w2 += weight * cells[(at + 2) | 0];
      w3 += weight * cells[(at + 3) | 0];
      w4 += weight * cells[(at + 4) | 0];
      w5 += weight * cells[(at + 5) | 0];
    }
    const kills = term === null ? 0 : term.kills + term.killsPerLevel * foeLevel;
    const aWins = winMeasure === Measure.WinA ? kills : 0;
    turns[into] = w0 + aWins;
    turns[into + 1] = w1 + kills - aWins;
    turns[into + 2] = w2;
    turns[into + 3] = w3 + aWins;
    turns[into + 4] = w4 + kills - aWins;
    turns[into + 5] = w5;
  }

  /** Writes one number with its running sums, and returns how far it moved. */
  private write(cell: number, moment: Moment, measure: Measure, value: number): number {
    const { cells, strides } = this;
    const at = cell + moment * Measure.Count + measure;
    const byA = at + Part.SumsByA * Measure.Count;
    const byB = at + Part.SumsByB * Measure.Count;
    const moved = Math.abs(value - cells[at]);
    cells[at] = value;
    cells[byA] = value + cells[byA - strides.levelA];
    cells[byB] = value + cells[byB - strides.levelB];
    return moved;
  }

  /** With no limit on rounds. The loop in which nothing happens for a whole round is summed in closed form. */
  private settle(a: number, b: number, spellA: number, spellB: number): void {
    const { turns, moved } = this;
    const cell = this.cellAt(a, b, spellA, spellB);
    const planA = this.plansA[a][spellA];
    const planB = this.plansB[b][spellB];
    this.average(planA, cell, b, Turn.AFirst, Measure.WinA);
    this.average(planB, cell, a, Turn.BSecond, Measure.WinB);

    const idleA = planA.idle;
    const idleB = planB.idle;
    const staysA = this.staysA[a];
    const staysB = this.staysB[b];
    const repeats = 1 / (1 - idleA * idleB * staysA * staysB);
    let atStart = 0;
    for (let measure = 0; measure < Measure.Count; measure++) {
      const aGoesSecond = turns[Turn.ASecond + measure];
      const bGoesSecond = turns[Turn.BSecond + measure];
      const aGoesFirst = turns[Turn.AFirst + measure] + idleA * bGoesSecond;
      const bGoesFirst = turns[Turn.BFirst + measure] + idleB * aGoesSecond;
      const flight = winByFlight(measure, staysA, staysB);
      atStart =
        ((measure === Measure.Rounds ? 1 : 0) + (aGoesFirst + bGoesFirst) / 2 + idleA * idleB * flight) *
        repeats;

      const afterBoth = flight + staysA * staysB * atStart;
      const movedBoth = this.write(cell, Moment.AfterBoth, measure, afterBoth);
      const movedA = this.write(cell, Moment.AfterAWentFirst, measure, bGoesSecond + idleB * afterBoth);
      const movedB = this.write(cell, Moment.AfterBWentFirst, measure, aGoesSecond + idleA * afterBoth);
      const most = moved[measure];
      if (movedBoth > most || movedA > most || movedB > most)
        moved[measure] = Math.max(movedBoth, movedA, movedB);
    }
    // The last measure is the rounds. A state that can never end gives no number, and counts as endless.
    if (!(atStart <= this.mostRounds)) this.mostRounds = atStart || Infinity;
  }

  /** As `average`, for both sides, with the turns that change nothing. Returns the state's cell. */
  private averageWholeTurns(a: number, b: number, spellA: number, spellB: number): number {
    const { cells, turns } = this;
    const cell = this.cellAt(a, b, spellA, spellB);
    const planA = this.plansA[a][spellA];
    const planB = this.plansB[b][spellB];
    this.average(planA, cell, b, Turn.AFirst, Measure.WinA);
    this.average(planB, cell, a, Turn.BSecond, Measure.WinB);
    for (let at = 0; at < 2 * Measure.Count; at++) {
      turns[Turn.AFirst + at] += planA.idle * cells[cell + Moment.AfterAWentFirst * Measure.Count + at];
      turns[Turn.BSecond + at] += planB.idle * cells[cell + Moment.AfterBoth * Measure.Count + at];
    }
    return cell;
  }

  private atStart(measure: Measure): number {
    return (
      (measure === Measure.Rounds ? 1 : 0) +
      (this.turns[Turn.AFirst + measure] + this.turns[Turn.BFirst + measure]) / 2
    );
  }

  /** Each half reads the moments that the other writes, so a sweep adds exactly half a round. */
  private countHalfRound(a: number, b: number, spellA: number, spellB: number, half: Update): void {
    const cell = this.averageWholeTurns(a, b, spellA, spellB);
    const staysA = this.staysA[a];
    const staysB = this.staysB[b];
    for (let measure = 0; measure < Measure.Count; measure++) {
      if (half === 'second turn') {
        this.write(cell, Moment.AfterAWentFirst, measure, this.turns[Turn.BSecond + measure]);
        this.write(cell, Moment.AfterBWentFirst, measure, this.turns[Turn.ASecond + measure]);
      } else {
        const nextRound = half === 'first turn' ? this.atStart(measure) : 0;
        this.write(
          cell,
          Moment.AfterBoth,
          measure,
          winByFlight(measure, staysA, staysB) + staysA * staysB * nextRound,
        );
      }
    }
  }
}
