import type { DuelState } from '../../duel/events.js';
import { chanceToStay, everyTurn } from '../../duel/turn-outcomes.js';
import { MAX_BATTLE_ROUNDS } from '../../../limits.js';
import { Budget } from '../../../sampling/budget.js';
import { blowsOf } from './blows.js';
import { Endurance } from './endurance.js';
import { outlastsCap } from './round-cap.js';
import { SideSpace } from './side-space.js';
import { MAX_PLANS, MAX_TABLE_BYTES, type StateValue } from './table.js';

// When neither side heals, what each does to the other does not depend on its own hit points. So each side's chance to last
// is worked out alone, round by round (endurance.ts), and the two are combined here. docs/solver.md works an example.

/** Once a battle is this unlikely to go on, the rest is left out. Even the mean rounds are then within 1e-9. */
const OVER = 1e-14;
/** In the solver's units, which are several times the cost of one of a race's sums. */
const WORK = { spell: 250, fleeLevel: 8, round: 10, sum: 1 / 4, state: 1 };

/** Whether a side's turn is the same at all its levels, and never raises them. It is asked of the turn's own outcomes and thresholds. */
function ignoresOwnHitPoints(side: SideSpace): boolean {
  const { competitor, foe } = side;
  return (
    side.varyingLevels === 0 &&
    everyTurn(competitor, foe, competitor.hp).every((turn) =>
      turn.every(({ mostHealed }) => mostHealed === 0),
    )
  );
}

export function isRace(a: SideSpace, b: SideSpace): boolean {
  return ignoresOwnHitPoints(a) && ignoresOwnHitPoints(b);
}

type Lasting = Pick<Endurance, 'at' | 'addRound' | 'nextSums' | 'nextBytes'>;

/** A side that cannot fall or flee before the round cap needs no levels. */
const ALWAYS_LASTS: Lasting = { at: () => 1, addRound: () => {}, nextSums: 0, nextBytes: 0 };

/** One side's chances, from any state, to be there after the foe's latest turn, and after the choice to flee that follows it. */
class Racer {
  readonly afterTurn: Lasting = ALWAYS_LASTS;
  readonly afterRound: Lasting = ALWAYS_LASTS;

  constructor(side: SideSpace, foe: SideSpace) {
    if (outlastsCap(side.competitor, side.foe)) return;
    const stays = new Float64Array(side.fleeLevels + 1).map((_, level) =>
      chanceToStay(side.competitor, side.hpAt(level)),
    );
    const blows = blowsOf(foe);
    this.afterRound = new Endurance(side.levels, blows, stays);
    this.afterTurn = side.fleeLevels > 0 ? new Endurance(side.levels, blows, stays) : this.afterRound;
  }

  /** What the next round will take. A side that never flees has one list of chances, which counts once. */
  total(cost: 'nextSums' | 'nextBytes'): number {
    return this.afterRound[cost] + (this.afterTurn === this.afterRound ? 0 : this.afterTurn[cost]);
  }

  /** The round that was added first is the last to be played, so it alone ends at the turn. */
  addRound(isFirst: boolean): void {
    this.afterRound.addRound(true);
    if (this.afterTurn !== this.afterRound) this.afterTurn.addRound(!isFirst);
  }
}

function workToSetUp({ spellCount, fleeLevels, competitor }: SideSpace): number {
  return WORK.spell * spellCount * (1 + competitor.attacks.length) + WORK.fleeLevel * fleeLevels;
}

/** The value of each state of a race, where `states[n]` has had n rounds played. Undefined if over budget. */
export function solveRace(
  a: SideSpace,
  b: SideSpace,
  states: DuelState[],
  budget: Budget,
): StateValue[] | undefined {
  const spells = a.spellCount + b.spellCount;
  if (spells > MAX_PLANS) return undefined;
  if (!budget.spend(workToSetUp(a) + workToSetUp(b))) return undefined;

  const racerA = new Racer(a, b);
  const racerB = new Racer(b, a);
  const battles = states.map(([sideA, sideB], played) => ({
    levelA: a.levelOf(sideA.hp),
    levelB: b.levelOf(sideB.hp),
    spellA: a.indexOf(sideA),
    spellB: b.indexOf(sideB),
    roundsLeft: MAX_BATTLE_ROUNDS - played,
    lastsA: 1,
    lastsB: 1,
    value: { winA: 0, winB: 0, meanRounds: 0 },
  }));

  for (let round = 1, open = battles; open.length > 0; round++) {
    const work =
      WORK.round * spells +
      (racerA.total('nextSums') + racerB.total('nextSums')) * WORK.sum +
      open.length * WORK.state;
    const bytes = racerA.total('nextBytes') + racerB.total('nextBytes');
    if (bytes > MAX_TABLE_BYTES || !budget.canHold(bytes) || !budget.spend(Math.ceil(work))) return undefined;
    racerA.addRound(round === 1);
    racerB.addRound(round === 1);
    open = open.filter((battle) => {
      const { levelA, levelB, spellA, spellB, lastsA, lastsB, value } = battle;
      const standsA = racerA.afterTurn.at(levelA, spellB);
      const standsB = racerB.afterTurn.at(levelB, spellA);
      battle.lastsA = racerA.afterRound.at(levelA, spellB);
      const staysA = battle.lastsA;
      battle.lastsB = racerB.afterRound.at(levelB, spellA);
      const staysB = battle.lastsB;
      // If both would fall in this round, the coin decides who strikes first. A flight counts only if both stand.
      value.winA += ((lastsB - standsB) * (lastsA + standsA)) / 2 + (standsB - staysB) * staysA;
      value.winB += ((lastsA - standsA) * (lastsB + standsB)) / 2 + (standsA - staysA) * staysB;
      value.meanRounds += lastsA * lastsB;
      return round < battle.roundsLeft && staysA * staysB > OVER;
    });
  }
  return battles.map(({ value }) => value);
}
