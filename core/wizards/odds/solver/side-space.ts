// One side's half of a state is its hit points and its acting spell. The table counts hit points as levels.
// A level is simply the hit points, except for a side that cannot be hurt, whose only level is 1.
import type { Competitor } from '../../duel/competitor.js';
import { canHurt } from '../../duel/stalemate.js';
import { highestFleeHp, NO_SPELL, type Spell, turnThresholds } from '../../duel/turn-outcomes.js';

/** The lines that can come up when tried in order: none at 0%, and none behind one at 100%. */
function reachable<T extends { chance: number }>(lines: T[]): T[] {
  const certain = lines.findIndex(({ chance }) => chance === 100);
  return lines.slice(0, certain === -1 ? lines.length : certain + 1).filter(({ chance }) => chance > 0);
}

/** The states that one side can be in: each level, from 1, with each acting spell, from 0 for none. */
export class SideSpace {
  readonly levels: number;
  readonly spellCount: number;
  /** Above this level, its turn is the same at every level. */
  readonly varyingLevels: number;
  /** The highest level that healing can bring it to. 0 if it never heals. */
  readonly healedLevels: number;
  /** The highest level at which it may flee. 0 if it never does. */
  readonly fleeLevels: number;
  /** A spell that does no damage changes the state without bringing the end nearer. */
  readonly hasIdleSpell: boolean;
  private readonly thresholds: number[];
  /** By a spell's damage: the most strikes it can have left, and the index just before its states. */
  private readonly spellRuns = new Map<number, { longest: number; start: number }>();

  constructor(
    readonly competitor: Competitor,
    readonly foe: Competitor,
  ) {
    this.levels = canHurt(foe, competitor) ? competitor.hp : 1;

    const heals = competitor.heals.filter(({ chance, threshold }) => chance > 0 && threshold > this.hpAt(1));
    const highest = (hp: number[]): number => Math.min(this.levels, Math.max(0, ...hp));
    this.thresholds = turnThresholds(competitor);
    this.varyingLevels = highest(this.thresholds.filter((hp) => hp > this.hpAt(1)).map((hp) => hp - 1));
    this.healedLevels = highest(heals.map(({ threshold, mostHealed }) => threshold - 1 + mostHealed));
    this.fleeLevels = highest([this.levelOf(highestFleeHp(competitor))]);

    for (const { damage, rounds } of reachable(competitor.environmentals)) {
      // Strikes beyond those that must finish the foe make no difference.
      const strikes = foe.heals.length > 0 ? rounds : Math.min(rounds, Math.ceil(foe.hp / damage));
      const longest = Math.max(strikes - 1, this.spellRuns.get(damage)?.longest ?? 0);
      this.spellRuns.set(damage, { longest, start: 0 });
    }
    let last = 0;
    for (const run of this.spellRuns.values()) {
      run.start = last;
      last += run.longest;
    }
    this.spellCount = last + 1;
    this.hasIdleSpell = (this.spellRuns.get(0)?.longest ?? 0) > 0;
  }

  hpAt(level: number): number {
    return level + this.competitor.hp - this.levels;
  }

  levelOf(hp: number): number {
    return hp - this.competitor.hp + this.levels;
  }

  /** Whether its turn is the same as one level lower: no threshold lies between, and no healing is cut short by the top. */
  turnsAsBelow(level: number): boolean {
    const hp = this.hpAt(level);
    return (
      level > 1 &&
      !this.thresholds.includes(hp) &&
      this.competitor.heals.every(
        ({ threshold, mostHealed }) => hp >= threshold || level + mostHealed <= this.levels,
      )
    );
  }

  spells(): Spell[] {
    const acting = [...this.spellRuns].flatMap(([spellDamage, { longest }]) =>
      Array.from({ length: longest }, (_, index) => ({ spellDamage, spellRounds: index + 1 })),
    );
    return [NO_SPELL, ...acting];
  }

  indexOf({ spellDamage, spellRounds }: Spell): number {
    const run = this.spellRuns.get(spellDamage);
    const left = Math.min(spellRounds, run?.longest ?? 0);
    return run && left > 0 ? run.start + left : 0;
  }
}
