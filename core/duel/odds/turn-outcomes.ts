// The rules of a turn once more, as chances in place of dice. A property test holds the two together.
import type { Competitor } from '../competitor.js';
import type { SideState } from '../events.js';

/** The environmental spell that a side has acting. */
export type Spell = Pick<SideState, 'spellDamage' | 'spellRounds'>;

export const NO_SPELL: Spell = { spellDamage: 0, spellRounds: 0 };

/** One way that a turn can go. Damage and healing are each uniform over their range. */
export interface TurnOutcome {
  chance: number;
  /** Both include the environmental spell's strike. */
  leastDamage: number;
  mostDamage: number;
  /** From 1 up to this, before the cap. 0 for no healing. */
  mostHealed: number;
  spellAfter: Spell;
}

export function turnOutcomes(caster: Competitor, foe: Competitor, hp: number, acting: Spell): TurnOutcome[] {
  const outcomes: TurnOutcome[] = [];
  const add = (
    chance: number,
    least: number,
    most: number,
    mostHealed = 0,
    { spellDamage, spellRounds } = acting,
  ): void => {
    if (chance === 0) return;
    const spellAfter = spellRounds > 1 ? { spellDamage, spellRounds: spellRounds - 1 } : NO_SPELL;
    outcomes.push({
      chance,
      leastDamage: least + spellDamage,
      mostDamage: most + spellDamage,
      mostHealed,
      spellAfter,
    });
  };

  let untried = 1;
  const tryLine = ({ chance }: { chance: number }): number => {
    const passes = (untried * chance) / 100;
    untried *= 1 - chance / 100;
    return passes;
  };
  const toHit = Math.min(10, Math.max(0, caster.pow + 10 - foe.def)) / 10;

  for (const spell of caster.heals) {
    if (hp < spell.threshold) add(tryLine(spell), 0, 0, spell.mostHealed);
  }
  for (const spell of caster.attacks) {
    const cast = tryLine(spell);
    add(cast * toHit, 1, spell.mostDamage);
    add(cast * (1 - toHit), 0, 0);
  }
  for (const spell of acting.spellRounds === 0 ? caster.environmentals : []) {
    add(tryLine(spell), 0, 0, 0, { spellDamage: spell.damage, spellRounds: spell.rounds });
  }
  for (let d5 = 1; d5 <= 5; d5++) {
    const damage = Math.floor((caster.pow + d5) / 4);
    add((untried * toHit) / 5, damage, damage);
  }
  add(untried * (1 - toHit), 0, 0);
  return outcomes;
}

export function chanceToStay({ wimpyChances }: Competitor, hp: number): number {
  return wimpyChances.reduce(
    (stays, { chance, threshold }) => (hp < threshold ? stays * (1 - chance / 100) : stays),
    1,
  );
}
