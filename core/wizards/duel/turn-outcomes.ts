// A turn as chances, where turn.ts has it as dice. The solver and every bound on a battle are built on this.
// A test plays turn.ts under every sequence of rolls, and holds the two to the same chances.
import type { Competitor } from './competitor.js';
import type { SideState } from './events.js';
import { chanceToHit, MISSILE_DIE, missileDamages } from './rules.js';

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
  const toHit = chanceToHit(caster.pow, foe.def);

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
  for (const damage of missileDamages(caster.pow)) add((untried * toHit) / MISSILE_DIE, damage, damage);
  add(untried * (1 - toHit), 0, 0);
  return outcomes;
}

/** The caster's own hit points change its turn only as they fall below one of these. */
export function turnThresholds({ heals }: Competitor): number[] {
  return heals.filter(({ chance }) => chance > 0).map(({ threshold }) => threshold);
}

/** The outcomes of every kind of turn that the caster can have, from its full hit points down to `lowestHp`. */
export function everyTurn(caster: Competitor, foe: Competitor, lowestHp = 1): TurnOutcome[][] {
  const lower = turnThresholds(caster)
    .map((threshold) => threshold - 1)
    .filter((hp) => hp >= lowestHp && hp < caster.hp);
  const hps = [...new Set([caster.hp, ...lower])];
  const calm = hps.map((hp) => turnOutcomes(caster, foe, hp, NO_SPELL));
  // A spell that starts at some hit points can still be acting at others. Its strikes left do not change a turn.
  const started = calm
    .flat()
    .map(({ spellAfter }) => spellAfter)
    .filter(({ spellRounds }) => spellRounds > 0);
  const spells = [...new Map(started.map((spell) => [spell.spellDamage, spell])).values()];
  return [...calm, ...hps.flatMap((hp) => spells.map((spell) => turnOutcomes(caster, foe, hp, spell)))];
}

export function mostDamageIn(turns: Pick<TurnOutcome, 'mostDamage'>[][]): number {
  let most = 0;
  for (const outcomes of turns) for (const { mostDamage } of outcomes) most = Math.max(most, mostDamage);
  return most;
}

export function chanceToStay({ wimpyChances }: Competitor, hp: number): number {
  return wimpyChances.reduce(
    (stays, { chance, threshold }) => (hp < threshold ? stays * (1 - chance / 100) : stays),
    1,
  );
}

/** The most hit points at which `chanceToStay` is under 1. It is 0 for one who never flees. */
export function highestFleeHp({ wimpyChances }: Competitor): number {
  return wimpyChances.reduce(
    (most, { chance, threshold }) => (chance > 0 ? Math.max(most, threshold - 1) : most),
    0,
  );
}
