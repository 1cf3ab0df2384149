// Solving forward. The battle's whole chance, 1, is put on its first state, and each state passes what it holds on to the
// states that its turns lead to. What reaches an ending is counted. One number in a slot is enough, where values take three.
import type { Block } from './blocks.js';
import { Moment, Part } from './cell.js';
import { HealingLine } from './healing-line.js';
import type { SideSpace } from './side-space.js';
import { type StateValue, Table } from './table.js';
import type { Plan } from './turn-plans.js';

/** Less than this is not passed on. Most of a large table is so unlikely, and all of it together is far inside the error. */
const TRACE = 1e-18;

/** The chance of being in each state of a duel. Its private methods are the inner loop. */
export class FlowTable extends Table {
  private readonly counted = { winA: NaN, winB: NaN, draw: NaN, rounds: NaN };

  /** Plays the first turn of the first round. */
  constructor(a: SideSpace, b: SideSpace) {
    super(a, b, 1);
    const cell = this.cellAt(a.levels, b.levels, 0, 0);
    const planA = this.plansA[a.levels][0];
    const planB = this.plansB[b.levels][0];
    this.counted.draw = 0;
    this.counted.rounds = 1;
    this.counted.winA = this.passOn(planA, cell, b.levels, 1 / 2, 0);
    this.counted.winB = this.passOn(planB, cell, a.levels, 0, 1 / 2);
    this.cells[cell + Moment.AfterAWentFirst] += planA.idle / 2;
    this.cells[cell + Moment.AfterBWentFirst] += planB.idle / 2;
  }

  /** The value of the first state. The little that has not yet reached an ending is shared out like the rest. */
  get value(): StateValue {
    const { winA, winB, draw, rounds } = this.counted;
    const ended = winA + winB + draw;
    return { winA: winA / ended, winB: winB / ended, meanRounds: rounds };
  }

  /** Empties a block from the top down, so that damage leads to a state still to come. Returns at most what healing put back. */
  sweep(block: Block): number {
    const { spells } = block;
    const { spellA, spellB } = this.strides;
    let winA = 0,
      winB = 0,
      draw = 0,
      rounds = 0,
      healed = 0;
    for (let a = block.a[1]; a >= block.a[0]; a--) {
      const plansA = this.plansA[a];
      const staysA = this.staysA[a];
      for (let b = block.b[1]; b >= block.b[0]; b--) {
        const plansB = this.plansB[b];
        const staysB = this.staysB[b];
        const bothStay = staysA * staysB;
        const calm = this.cellAt(a, b, 0, 0);
        for (let pair = 0; pair < spells.length; pair++) {
          const acting = spells[pair];
          const planA = plansA[acting.a];
          const planB = plansB[acting.b];
          // The rounds in which nothing happens lead back here, and are summed in closed form.
          const repeats = 1 / (1 - planA.idle * planB.idle * bothStay);
          // With "| 0" the compiler leaves out its checks for overflow.
          const cell = (calm + Math.imul(acting.a, spellA) + Math.imul(acting.b, spellB)) | 0;
          const afterA = this.take((cell + Moment.AfterAWentFirst) | 0);
          const afterBoth = this.take((cell + Moment.AfterBoth) | 0);
          const afterB = this.take((cell + Moment.AfterBWentFirst) | 0);
          if (Math.abs(afterA) + Math.abs(afterBoth) + Math.abs(afterB) < TRACE) continue;

          const reachesEnd = afterBoth + planB.idle * afterA + planA.idle * afterB;
          const roundsEnded = reachesEnd * repeats;
          const goesFirst = reachesEnd * ((repeats * bothStay) / 2);
          const aGoesSecond = afterB + planB.idle * goesFirst;
          const bGoesSecond = afterA + planA.idle * goesFirst;
          winA += this.passOn(planA, cell, b, goesFirst, aGoesSecond) + roundsEnded * staysA * (1 - staysB);
          winB += this.passOn(planB, cell, a, bGoesSecond, goesFirst) + roundsEnded * staysB * (1 - staysA);
          draw += roundsEnded * (1 - staysA) * (1 - staysB);
          rounds += 2 * goesFirst;
          healed +=
            planA.heals * (Math.abs(goesFirst) + Math.abs(aGoesSecond)) +
            planB.heals * (Math.abs(goesFirst) + Math.abs(bGoesSecond));
        }
      }
    }
    const { counted } = this;
    counted.winA += winA;
    counted.winB += winB;
    counted.draw += draw;
    counted.rounds += rounds;
    return healed;
  }

  /** Empties a line with one sweep, by first giving it all that healing will bring back. What that sweep heals is then left where it lands. */
  drainLine(block: Block, line: HealingLine): void {
    const { cells, strides } = this;
    const { afterHealer, afterFoe, afterBoth } = line.flows;
    const isA = block.healer === 0;
    const [level, spell, spells] = isA
      ? [strides.levelA, strides.spellB, this.b.spellCount]
      : [strides.levelB, strides.spellA, this.a.spellCount];
    const [own, foe] = isA
      ? [Moment.AfterAWentFirst, Moment.AfterBWentFirst]
      : [Moment.AfterBWentFirst, Moment.AfterAWentFirst];
    const [alongLine, acrossLine] = isA ? [Part.SumsByA, Part.SumsByB] : [Part.SumsByB, Part.SumsByA];
    const first = this.cellAt(block.a[0], block.b[0], 0, 0);
    const levels = line.size / spells;

    const read = (moment: Moment, into: Float64Array): void => {
      for (let acting = 0; acting < spells; acting++)
        for (let at = levels - 1, sum = 0; at >= 0; at--) {
          const slot = first + at * level + acting * spell + moment;
          sum += cells[slot + alongLine];
          into[at * spells + acting] = cells[slot] + cells[slot + acrossLine] + sum;
        }
    };
    read(own, afterHealer);
    read(foe, afterFoe);
    read(Moment.AfterBoth, afterBoth);
    line.findHealing(this.foeStaysIn(block));
    for (let at = 0; at < levels; at++)
      for (let acting = 0; acting < spells; acting++) {
        const cell = first + at * level + acting * spell;
        cells[cell + own] += afterHealer[at * spells + acting];
        cells[cell + Moment.AfterBoth] += afterBoth[at * spells + acting];
      }
    this.sweep(block);
  }

  foeStaysIn({ healer, a, b }: Block): number {
    return healer === 0 ? this.staysB[b[0]] : this.staysA[a[0]];
  }

  /** Lends the block what the later passes would bring back to it, and takes that back after this one. */
  leap(block: Block, ratio: number): () => void {
    const before = this.copyAndScale(block, 1 / (1 - ratio));
    return () => this.mix(block, 1, before, -ratio / (1 - ratio));
  }

  /** Empties one moment of a cell. */
  private take(at: number): number {
    const { cells, strides } = this;
    const held = cells[at];
    cells[at] = 0;
    return (
      held +
      this.takeSum((at + Part.SumsByA) | 0, strides.levelA) +
      this.takeSum((at + Part.SumsByB) | 0, strides.levelB)
    );
  }

  /** What is in a running sum is meant for every level from here down, so it also goes on to the next. */
  private takeSum(at: number, level: number): number {
    const { cells } = this;
    const held = cells[at];
    if (held !== 0) {
      cells[at] = 0;
      cells[(at - level) | 0] += held;
    }
    return held;
  }

  /** Spreads two amounts over the turns that change something, one for each moment that a turn leads to. Returns what kills. */
  private passOn(plan: Plan, cell: number, foeLevel: number, earlier: number, later: number): number {
    const { cells } = this;
    let term = plan.first;
    for (; term !== null && term.damage < foeLevel; term = term.next) {
      const at = (cell + term.offset) | 0;
      const { weight } = term;
      cells[at] += weight * earlier;
      cells[(at + 1) | 0] += weight * later;
    }
    return term === null ? 0 : (term.kills + term.killsPerLevel * foeLevel) * (earlier + later);
  }
}
