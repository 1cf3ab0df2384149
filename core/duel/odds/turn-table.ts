import type { Side } from '../competitor.js';
import type { SideSpace } from './side-space.js';
import { type TurnOutcome, turnOutcomes } from './turn-outcomes.js';

// Enums, because the bundler writes their values into the inner loops and leaves constants as variables.

/** A state's worth is three numbers. */
export enum Lane {
  WinA,
  WinB,
  Rounds,
  Count,
}

/** Where things are in a cell. */
export enum At {
  /** The worth of the state just after this side's turn, when it went second, and when it went first. */
  WentSecond = 0,
  WentFirst = 3,
  /** Running sums of both, so that a range of damage or healing costs two look-ups however wide it is. */
  SumsByFoe = 6,
  SumsBySelf = 12,
  End = 18,
}

/** How many cells apart two states are that differ by one in each way. */
export interface Steps {
  level: number;
  foeLevel: number;
  spell: number;
}

/** A weighted look-up in another cell, which exists only if the foe survives `damage`. */
interface Term {
  damage: number;
  offset: number;
  weight: number;
  /** The chance that the turn kills, if this is the first term that the foe does not survive: fixed + per level. */
  kills: number;
  killsPerLevel: number;
}

interface Plan {
  /** By damage, rising. */
  terms: Term[];
  /** The chance that the turn changes nothing. */
  idle: number;
}

export function cellWidth({ healingLevels }: SideSpace): number {
  return healingLevels > 0 ? At.End : At.SumsBySelf;
}

/** Averages the worth of states over one side's turn. This is the solver's inner loop. */
export class TurnTable {
  readonly cells: Float64Array;
  readonly width: number;
  /** The result of `average`, and the input of `store`, laid out like the start of a cell. */
  readonly worths = new Float64Array(At.SumsByFoe);
  /** The most that `store` has changed a cell by, since these were last reset. */
  chanceMoved = 0;
  roundsMoved = 0;
  /** A spare cell, from which running sums start. */
  private readonly zeros: number;
  private readonly plans: Plan[] = [];

  constructor(
    private readonly side: Side,
    private readonly space: SideSpace,
    private readonly steps: Steps,
    states: number,
  ) {
    this.width = cellWidth(space);
    this.zeros = states * this.width;
    this.cells = new Float64Array(this.zeros + this.width);
    const spells = space.spells();
    // Every level above those that can heal has the same turn.
    for (let level = 1; level <= Math.min(space.healingLevels + 1, space.levels); level++) {
      spells.forEach((spell, index) => {
        this.plans.push(
          this.plan(turnOutcomes(space.competitor, space.foe, space.hpAt(level), spell), level, index),
        );
      });
    }
  }

  /** Sets `worths` to their average over the turns that change something, and returns the plan of the turn. */
  average(state: number, level: number, foeLevel: number, spell: number): Plan {
    const { cells, space, worths } = this;
    const plan = this.plans[Math.min(level - 1, space.healingLevels) * space.spellCount + spell];
    const { terms } = plan;
    const base = state * this.width;
    // Six locals stay in registers, where a loop over the lanes would not.
    let w0 = 0,
      w1 = 0,
      w2 = 0,
      w3 = 0,
      w4 = 0,
      w5 = 0;
    let kills = 0;
    for (let index = 0; index < terms.length; index++) {
      const term = terms[index];
      if (term.damage >= foeLevel) {
        kills = term.kills + term.killsPerLevel * foeLevel;
        break;
      }
      const at = (base + term.offset) | 0;
      const { weight } = term;
      w0 += weight * cells[at];
      w1 += weight * cells[(at + 1) | 0];
      w2 += weight * cells[(at + 2) | 0];
      w3 += weight * cells[(at + 3) | 0];
      w4 += weight * cells[(at + 4) | 0];
      w5 += weight * cells[(at + 5) | 0];
    }
    worths[0] = w0;
    worths[1] = w1;
    worths[2] = w2;
    worths[3] = w3;
    worths[4] = w4;
    worths[5] = w5;
    worths[At.WentSecond + this.side] += kills;
    worths[At.WentFirst + this.side] += kills;
    return plan;
  }

  /** Writes `worths` to a cell. The levels below it must have been written first. */
  store(state: number, level: number, foeLevel: number): void {
    const { cells, worths, width, steps } = this;
    const at = state * width;
    const w0 = worths[0],
      w1 = worths[1],
      w2 = worths[2],
      w3 = worths[3],
      w4 = worths[4],
      w5 = worths[5];
    const chanceMoved =
      Math.abs(w0 - cells[at]) +
      Math.abs(w1 - cells[at + 1]) +
      Math.abs(w3 - cells[at + 3]) +
      Math.abs(w4 - cells[at + 4]);
    const roundsMoved = Math.abs(w2 - cells[at + 2]) + Math.abs(w5 - cells[at + 5]);
    if (chanceMoved > this.chanceMoved) this.chanceMoved = chanceMoved;
    if (roundsMoved > this.roundsMoved) this.roundsMoved = roundsMoved;

    const lastPart = level <= this.space.healedLevels ? At.SumsBySelf : At.SumsByFoe;
    for (let part = 0; part <= lastPart; part += At.SumsByFoe) {
      const to = at + part;
      let from = this.zeros;
      if (part === At.SumsByFoe && foeLevel > 1) from = to - steps.foeLevel * width;
      if (part === At.SumsBySelf && level > 1) from = to - steps.level * width;
      cells[to] = w0 + cells[from];
      cells[to + 1] = w1 + cells[from + 1];
      cells[to + 2] = w2 + cells[from + 2];
      cells[to + 3] = w3 + cells[from + 3];
      cells[to + 4] = w4 + cells[from + 4];
      cells[to + 5] = w5 + cells[from + 5];
    }
  }

  private plan(outcomes: TurnOutcome[], level: number, spell: number): Plan {
    const { space, steps, width } = this;
    const terms: Term[] = [];
    let idle = 0;

    for (const { chance, leastDamage, mostDamage, mostHealed, spellAfter } of outcomes) {
      const toSpell = (space.indexOf(spellAfter) - spell) * steps.spell;
      const look = (part: number, healed: number, fullDamage: number, weight: number): void => {
        // No foe survives more, and the bound keeps offsets small integers.
        const damage = Math.min(fullDamage, space.foe.hp);
        const offset = (toSpell + healed * steps.level - damage * steps.foeLevel) * width + part;
        if (offset === 0 && damage === 0) return void (idle += weight);
        let term = terms.find((other) => other.offset === offset && other.damage === damage);
        if (!term) terms.push((term = { damage, offset, weight: 0, kills: 0, killsPerLevel: 0 }));
        term.weight += weight;
        // Below level 1 every state is a win, so a running sum carries on down by one a level.
        if (part === At.SumsByFoe) term.killsPerLevel += weight;
        if (part !== At.SumsBySelf) term.kills += part === At.SumsByFoe ? -weight * fullDamage : weight;
      };

      if (mostHealed > 0) {
        const room = space.levels - level;
        const span = Math.min(mostHealed, room);
        const each = chance / mostHealed;
        if (mostHealed > room) look(0, room, leastDamage, each * (mostHealed - room));
        // The level just above is read by itself, since this level's own running sum is about to change.
        if (span > 0) look(0, 1, leastDamage, each);
        if (span > 1) {
          look(At.SumsBySelf, span, leastDamage, each);
          look(At.SumsBySelf, 1, leastDamage, -each);
          const first = terms.find((term) => term.damage === Math.min(leastDamage, space.foe.hp));
          if (first) first.kills += each * (span - 1);
        }
      } else if (mostDamage > leastDamage && leastDamage < space.foe.hp) {
        const each = chance / (mostDamage - leastDamage + 1);
        look(At.SumsByFoe, 0, leastDamage, each);
        look(At.SumsByFoe, 0, mostDamage + 1, -each);
      } else {
        look(0, 0, leastDamage, chance);
      }
    }

    terms.sort((x, y) => x.damage - y.damage);
    for (let index = terms.length - 2; index >= 0; index--) {
      terms[index].kills += terms[index + 1].kills;
      terms[index].killsPerLevel += terms[index + 1].killsPerLevel;
    }
    return { terms, idle };
  }
}
