import { chanceToStay, NO_SPELL, turnOutcomes } from '../../duel/turn-outcomes.js';
import { blowsOf } from './blows.js';
import { LinearSystem } from './linear-system.js';
import { SideSpace } from './side-space.js';

// A line is the states in which one side may heal, while its foe stays on one level at which it does not. The battle can go round
// and round in a line, until the healer does some damage. Every level of the foe has the same line, so its equations are factored once.

/** For each state, the states of the line that one side's turn leads to, and their chances. */
class Moves {
  readonly ends: number[] = [];
  readonly to: number[] = [];
  readonly chances: number[] = [];

  /** Adds the next state, with its chance of leading to each. `row` is cleared. */
  addState(row: Float64Array): void {
    for (let to = 0; to < row.length; to++) {
      if (row[to] === 0) continue;
      this.to.push(to);
      this.chances.push(row[to]);
      row[to] = 0;
    }
    this.ends.push(this.to.length);
  }

  /** Adds to `into` what `share` of the amounts lead to. */
  spread(amounts: Float64Array, share: number, into: Float64Array): void {
    const { ends, to, chances } = this;
    for (let from = 0, at = 0; from < ends.length; from++) {
      const amount = share * amounts[from];
      if (amount === 0) at = ends[from];
      else for (const end = ends[from]; at < end; at++) into[to[at]] += amount * chances[at];
    }
  }

  /** Calls `visit` for each move from one state. */
  from(state: number, visit: (to: number, chance: number) => void): void {
    for (let at = state === 0 ? 0 : this.ends[state - 1]; at < this.ends[state]; at++)
      visit(this.to[at], this.chances[at]);
  }
}

/** What flows into a line at each moment of a round. State n has the healer's level 1 + ⌊n / spells⌋, and the foe's spell n % spells. */
export type LineFlows = Record<'afterHealer' | 'afterFoe' | 'afterBoth', Float64Array>;

export class HealingLine {
  readonly size: number;
  /** To be filled before `findHealing`. */
  readonly flows: LineFlows;
  private readonly healing = new Moves();
  private readonly foeTurn = new Moves();
  /** By state, the chance that the healer's turn changes nothing, and that the healer does not flee. */
  private readonly idle: Float64Array;
  private readonly stays: Float64Array;
  private readonly starts: Float64Array;
  private factored: { foeStays: number; system: LinearSystem } | undefined;

  constructor(healer: SideSpace, foe: SideSpace) {
    const spells = foe.spellCount;
    this.size = healer.healedLevels * spells;
    const size = this.size;
    const vector = (): Float64Array => new Float64Array(size);
    this.flows = { afterHealer: vector(), afterFoe: vector(), afterBoth: vector() };
    this.starts = vector();
    this.idle = vector();
    this.stays = vector();

    const row = vector();
    const blows = blowsOf(foe);
    for (let level = 1; level <= healer.healedLevels; level++) {
      const hp = healer.hpAt(level);
      const stays = chanceToStay(healer.competitor, hp);
      const harmless = turnOutcomes(healer.competitor, healer.foe, hp, NO_SPELL).filter(
        ({ mostDamage }) => mostDamage === 0,
      );
      for (let spell = 0; spell < spells; spell++) {
        const state = (level - 1) * spells + spell;
        for (const { chance, mostHealed } of harmless) {
          if (mostHealed === 0) row[state] += chance;
          const room = healer.levels - level;
          for (let healed = 1; healed <= Math.min(mostHealed, room); healed++)
            row[state + healed * spells] += chance / mostHealed;
          if (mostHealed > room) row[state + room * spells] += (chance * (mostHealed - room)) / mostHealed;
        }
        this.idle[state] = row[state];
        row[state] = 0;
        this.healing.addState(row);

        for (const { chance, leastDamage: least, mostDamage: most, spell: after } of blows[spell])
          for (let damage = least; damage <= Math.min(most, level - 1); damage++)
            row[(level - damage - 1) * spells + after] += chance / (most - least + 1);
        this.foeTurn.addState(row);
        this.stays[state] = stays;
      }
    }
  }

  isFactoredFor(foeStays: number): boolean {
    return this.factored?.foeStays === foeStays;
  }

  /** Replaces the flows into the line with all that healing will bring back up it, however often the battle goes round. */
  findHealing(foeStays: number): void {
    const {
      flows: { afterHealer, afterFoe, afterBoth },
      starts,
      healing,
      foeTurn,
      idle,
      stays,
      size,
    } = this;
    if (this.factored?.foeStays !== foeStays) this.factored = { foeStays, system: this.roundsWith(foeStays) };

    // How many rounds start in each state.
    foeTurn.spread(afterHealer, 1, afterBoth);
    healing.spread(afterFoe, 1, afterBoth);
    for (let state = 0; state < size; state++)
      starts[state] = (afterBoth[state] + idle[state] * afterFoe[state]) * stays[state] * foeStays;
    this.factored.system.solve(starts);

    // The healer goes first in half of them, and second in the others.
    foeTurn.spread(starts, 1 / 2, afterFoe);
    healing.spread(starts, 1 / 2, afterHealer.fill(0));
    healing.spread(afterFoe, 1, afterBoth.fill(0));
  }

  private roundsWith(foeStays: number): LinearSystem {
    const { size, healing, foeTurn, idle, stays } = this;
    const rounds = new Float64Array(size * size);
    const healerTurn = (state: number, visit: (to: number, chance: number) => void): void => {
      visit(state, idle[state]);
      healing.from(state, visit);
    };
    for (let from = 0; from < size; from++) {
      const end = (to: number, chance: number): void => {
        rounds[to * size + from] += (chance * stays[to] * foeStays) / 2;
      };
      healerTurn(from, (between, first) => foeTurn.from(between, (to, second) => end(to, first * second)));
      foeTurn.from(from, (between, first) => healerTurn(between, (to, second) => end(to, first * second)));
    }
    return new LinearSystem(rounds, size);
  }
}
