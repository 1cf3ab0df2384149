import type { Dice } from '../dice.js';
import type { Competitor, Side } from './competitor.js';
import type { DuelEvent, SideState } from './events.js';

export const MAGIC_MISSILE = 'Magic Missile';

/** Called as `emit?.(…)`, so silent play builds no events. */
export type Emit = ((event: DuelEvent) => void) | undefined;

/** A competitor in the middle of a battle. */
export interface Fighter extends SideState {
  readonly competitor: Competitor;
  readonly side: Side;
  spellName: string;
  spellHasStruck: boolean;
  attacks: number;
  hits: number;
}

export function enterBattle(competitor: Competitor, side: Side): Fighter {
  const { hp } = competitor;
  return {
    competitor,
    side,
    hp,
    spellDamage: 0,
    spellRounds: 0,
    spellName: '',
    spellHasStruck: false,
    attacks: 0,
    hits: 0,
  };
}

function rollToHit(caster: Fighter, foe: Fighter, spell: string, roll: Dice, emit: Emit): boolean {
  caster.attacks++;
  if (caster.competitor.pow + roll(10) - foe.competitor.def > 0) return true;
  emit?.({ kind: 'miss', by: caster.side, spell });
  return false;
}

function hit(caster: Fighter, foe: Fighter, spell: string, damage: number, emit: Emit): void {
  caster.hits++;
  foe.hp -= damage;
  emit?.({ kind: 'hit', by: caster.side, spell, damage });
}

function tryHeal(caster: Fighter, roll: Dice, emit: Emit): boolean {
  for (const spell of caster.competitor.heals) {
    if (caster.hp < spell.threshold && roll(100) <= spell.chance) {
      const healed = Math.min(roll(spell.mostHealed), caster.competitor.hp - caster.hp);
      caster.hp += healed;
      emit?.({ kind: 'heal', by: caster.side, healed });
      return true;
    }
  }
  return false;
}

function trySpecialAttack(caster: Fighter, foe: Fighter, roll: Dice, emit: Emit): boolean {
  for (const spell of caster.competitor.attacks) {
    if (roll(100) <= spell.chance) {
      if (rollToHit(caster, foe, spell.name, roll, emit))
        hit(caster, foe, spell.name, roll(spell.mostDamage), emit);
      return true;
    }
  }
  return false;
}

function tryEnvironmental(caster: Fighter, roll: Dice, emit: Emit): boolean {
  if (caster.spellRounds > 0) return false;
  for (const spell of caster.competitor.environmentals) {
    if (roll(100) <= spell.chance) {
      caster.spellName = spell.name;
      caster.spellDamage = spell.damage;
      caster.spellRounds = spell.rounds;
      caster.spellHasStruck = false;
      emit?.({ kind: 'environmental', by: caster.side, spell: spell.name });
      return true;
    }
  }
  return false;
}

function castMagicMissile(caster: Fighter, foe: Fighter, roll: Dice, emit: Emit): void {
  if (rollToHit(caster, foe, MAGIC_MISSILE, roll, emit)) {
    hit(caster, foe, MAGIC_MISSILE, Math.floor((caster.competitor.pow + roll(5)) / 4), emit);
  }
}

function strike(caster: Fighter, foe: Fighter, emit: Emit): void {
  const { side, spellName, spellDamage, spellHasStruck } = caster;
  emit?.({ kind: 'strike', by: side, spell: spellName, damage: spellDamage, again: spellHasStruck });
  foe.hp -= spellDamage;
  caster.spellRounds--;
  caster.spellHasStruck = true;
}

/** The order of the rolls is part of what a seed means. Golden files pin it. */
export function takeTurn(caster: Fighter, foe: Fighter, roll: Dice, emit: Emit): void {
  const cast =
    tryHeal(caster, roll, emit) ||
    trySpecialAttack(caster, foe, roll, emit) ||
    tryEnvironmental(caster, roll, emit);
  if (!cast) castMagicMissile(caster, foe, roll, emit);
  if (caster.spellRounds > 0 && foe.hp >= 1) strike(caster, foe, emit);
}

export function flees(fighter: Fighter, roll: Dice, emit: Emit): boolean {
  for (const wimpy of fighter.competitor.wimpyChances) {
    if (fighter.hp < wimpy.threshold && roll(100) <= wimpy.chance) {
      emit?.({ kind: 'flee', by: fighter.side });
      return true;
    }
  }
  return false;
}
