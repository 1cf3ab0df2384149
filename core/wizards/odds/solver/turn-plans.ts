// A turn's outcomes, made ready for the inner loop. "Hit for 3, with a chance of 20%" becomes "0.2 times the cell
// three levels of the foe down". That distance is the same from every state, so one plan serves a whole row of the table.
import type { Side } from '../../duel/competitor.js';
import { type TurnOutcome, turnOutcomes } from '../../duel/turn-outcomes.js';
import { Moment, Part, type Strides } from './cell.js';
import type { SideSpace } from './side-space.js';

// A chance starts as NaN in these classes, so that V8 stores it as a fraction from the first, and need not compile the inner loop again.

/** A weighted look-up in another cell, which exists only if the foe survives `damage`. */
export class Term {
  weight = NaN;
  /** The chance that the turn kills, if this is the first term that the foe does not survive: fixed + per level. */
  kills = NaN;
  killsPerLevel = NaN;
  /** By damage, rising. A chain is quicker to walk than an array. */
  next: Term | null = null;

  constructor(
    readonly damage: number,
    readonly offset: number,
  ) {}
}

/** One side's turn, from one of its own states, as look-ups in the table. */
export class Plan {
  first: Term | null = null;
  /** The chance that the turn changes nothing, which has no term. */
  idle = NaN;
  /** The chance that it heals, which is the only way back up the table. */
  heals = NaN;
}

/** The table as one side sees it. */
interface View {
  /** The first of the two moments that its turn leads to. */
  moment: Moment;
  level: number;
  foeLevel: number;
  spell: number;
  sumsBySelf: Part;
  sumsByFoe: Part;
  slot: number;
}

function viewOf(side: Side, { levelA, levelB, spellA, spellB, slot }: Strides): View {
  return side === 0
    ? {
        moment: Moment.AfterAWentFirst,
        level: levelA,
        foeLevel: levelB,
        spell: spellA,
        sumsBySelf: Part.SumsByA,
        sumsByFoe: Part.SumsByB,
        slot,
      }
    : {
        moment: Moment.AfterBoth,
        level: levelB,
        foeLevel: levelA,
        spell: spellB,
        sumsBySelf: Part.SumsByB,
        sumsByFoe: Part.SumsByA,
        slot,
      };
}

function chain(terms: Term[]): Term | null {
  return terms
    .sort((x, y) => x.damage - y.damage)
    .reduceRight<Term | null>((next, term) => {
      term.next = next;
      term.kills += next?.kills ?? 0;
      term.killsPerLevel += next?.killsPerLevel ?? 0;
      return term;
    }, null);
}

function planOf(outcomes: TurnOutcome[], space: SideSpace, view: View, level: number, spell: number): Plan {
  const terms: Term[] = [];
  let idle = 0;
  let heals = 0;

  for (const { chance, leastDamage, mostDamage, mostHealed, spellAfter } of outcomes) {
    const toSpell = (space.indexOf(spellAfter) - spell) * view.spell;
    const look = (
      part: Part,
      healed: number,
      fullDamage: number,
      weight: number,
      kills = weight,
      killsPerLevel = 0,
    ): void => {
      // No foe survives more, and the bound keeps offsets small integers.
      const damage = Math.min(fullDamage, space.foe.hp);
      const offset =
        toSpell + healed * view.level - damage * view.foeLevel + (part + view.moment) * view.slot;
      const twin = terms.find((term) => term.offset === offset && term.damage === damage);
      if (offset === view.moment * view.slot && damage === 0) {
        idle += weight;
      } else if (twin) {
        twin.weight += weight;
        twin.kills += kills;
        twin.killsPerLevel += killsPerLevel;
      } else {
        terms.push(Object.assign(new Term(damage | 0, offset | 0), { weight, kills, killsPerLevel }));
      }
    };

    if (mostHealed > 0) {
      heals += chance;
      const room = space.levels - level;
      const span = Math.min(mostHealed, room);
      const each = chance / mostHealed;
      if (mostHealed > room) look(Part.Values, room, leastDamage, each * (mostHealed - room));
      // The level just above is read by itself, since this level's own running sum is about to change.
      if (span > 0) look(Part.Values, 1, leastDamage, each, each * span);
      if (span > 1) {
        look(view.sumsBySelf, span, leastDamage, each, 0);
        look(view.sumsBySelf, 1, leastDamage, -each, 0);
      }
    } else if (mostDamage > leastDamage && leastDamage < space.foe.hp) {
      // Below level 1 every state is a win, so a running sum carries on down by one a level.
      const each = chance / (mostDamage - leastDamage + 1);
      look(view.sumsByFoe, 0, leastDamage, each, -each * leastDamage, each);
      look(view.sumsByFoe, 0, mostDamage + 1, -each, each * (mostDamage + 1), -each);
    } else {
      look(Part.Values, 0, leastDamage, chance);
    }
  }
  return Object.assign(new Plan(), { first: chain(terms), idle, heals });
}

/** A side's plans, by its level and then its acting spell. Levels share them where they can, so that they stay in the processor's cache. */
export function turnPlans(side: Side, space: SideSpace, strides: Strides): Plan[][] {
  const view = viewOf(side, strides);
  const spells = space.spells();
  const byLevel: Plan[][] = [[]];
  for (let level = 1; level <= space.levels; level++) {
    const plan = (index: number): Plan =>
      planOf(
        turnOutcomes(space.competitor, space.foe, space.hpAt(level), spells[index]),
        space,
        view,
        level,
        index,
      );
    byLevel.push(
      level > space.varyingLevels + 1 || space.turnsAsBelow(level)
        ? byLevel[level - 1]
        : Array.from(spells.keys(), plan),
    );
  }
  return byLevel;
}
