// Losing and regaining hit points, going down, and dying.
import { endAfflictions, endConcentration, loseGrip } from './afflictions.js';
import type { FinalBlow, Combatant } from './combatant.js';
import { Status } from './conditions.js';
import { isUp } from './creature.js';
import { damageFactor, type ReadyPart, WEAPON_BITS } from './damage-parts.js';
import type { DeathSaveResult, Taken } from './events.js';
import { type Battlefield, eventAbout } from './field.js';
import { makesSave } from './saves.js';

const DEATH_SAVES = 3;
const MAX_CONCENTRATION_DC = 30;

/** Damage on its way to one target. */
export interface Wound extends FinalBlow, Taken {
  target: Combatant;
  /** What its last part did. */
  lastPart: number;
}

export function newWound(target: Combatant, isCritical: boolean): Wound {
  return { target, isCritical, damage: 0, typeBits: 0, defence: undefined, lastPart: 0 };
}

function factorFor(wound: Wound, part: ReadyPart): number {
  const { profile, status } = wound.target;
  const weapons = status & Status.ResistsWeapons ? WEAPON_BITS : 0;
  const resisted = status & Status.ResistsEverything ? ~0 : weapons;
  const factor = damageFactor(part, part.isMagical ? profile.magical : profile.mundane, resisted);
  if (factor > 1) wound.defence = 'vulnerable';
  else if (factor < 1) wound.defence = 'resisted';
  if (factor > 0) wound.typeBits |= part.typeBits;
  return factor;
}

/** Adds what a part rolled, after the target's defences. */
export function addToWound(wound: Wound, part: ReadyPart, rolled: number): void {
  const { profile, status } = wound.target;
  if (profile.hasDefences || status & (Status.ResistsWeapons | Status.ResistsEverything))
    wound.lastPart = Math.floor(rolled * factorFor(wound, part));
  else {
    wound.lastPart = rolled;
    wound.typeBits |= part.typeBits;
  }
  wound.damage += wound.lastPart;
}

export function takenOf(wound: Wound): Taken {
  const defence = wound.defence && wound.typeBits === 0 ? 'immune' : wound.defence;
  return { damage: wound.damage, ...(defence && { defence }) };
}

function goDown(field: Battlefield, target: Combatant, isKilled: boolean): void {
  target.hp = 0;
  target.falls++;
  target.isDead = isKilled || target.profile.isMonster;
  target.deathSuccesses = 0;
  target.deathFailures = 0;
  field.countFall(target);
  if (target.profile.moves.death.length > 0) field.bursting.push(target);
}

/** Takes the hit points off. Call `afterDamage` once the event that tells of it has been sent. */
export function takeDamage(field: Battlefield, wound: Wound): void {
  const { target, damage } = wound;
  target.typesTaken |= wound.typeBits;
  if (damage < target.hp) target.hp -= damage;
  else takeFinalBlow(field, wound);
}

function takeFinalBlow(field: Battlefield, wound: Wound): void {
  const { target, damage } = wound;
  const { traits, isHero } = target.profile;
  for (let at = 0; at < traits.keepUp.length; at++) {
    const trait = traits.keepUp[at];
    const left = trait.rule.keepUp?.(trait, target, wound, field.dice) ?? 0;
    if (left === 0) continue;
    target.hp = left;
    target.keptUpBy = trait.name;
    return;
  }
  goDown(field, target, isHero && damage - target.hp >= target.maxHp);
}

function afterFall(field: Battlefield, target: Combatant, by: Combatant, source: string): void {
  if (target.isDead && target.profile.isHero)
    field.emit?.({ kind: 'killed', ...eventAbout(by, target, source) });
  if (field.afflictions.length === 0 && !target.concentration) return;
  loseGrip(field, target);
  endAfflictions(field, (active) => active.target === target);
}

export function afterDamage(
  field: Battlefield,
  { target, damage }: Wound,
  by: Combatant,
  source: string,
): void {
  if (!isUp(target.hp)) afterFall(field, target, by, source);
  else if (target.conditionBits !== 0 || target.concentration || target.keptUpBy)
    afterHurt(field, target, damage);
}

function afterHurt(field: Battlefield, target: Combatant, damage: number): void {
  if (target.keptUpBy !== undefined) {
    field.emit?.({ kind: 'trait', does: 'stays up', ...eventAbout(target, target, target.keptUpBy) });
    target.keptUpBy = undefined;
  }
  if (damage === 0) return;
  if (target.conditionBits !== 0)
    endAfflictions(field, (active) => active.target === target && active.affliction.endsOnDamage);
  if (!target.concentration) return;
  const save = {
    ability: 'con' as const,
    dc: Math.min(MAX_CONCENTRATION_DC, Math.max(10, Math.floor(damage / 2))),
  };
  if (!makesSave(field, target, { save, isSpell: false, conditionBits: 0, isSerious: false }))
    endConcentration(field, target);
}

/** Puts a creature down without damage. */
export function drop(
  field: Battlefield,
  target: Combatant,
  by: Combatant,
  { source, kills }: { source: string; kills: boolean },
): void {
  goDown(field, target, kills);
  field.emit?.({ kind: 'drops', ...eventAbout(by, target, source) });
  afterFall(field, target, by, source);
}

/** Whoever is down gets up, with at least 1 hit point. */
export function heal(
  field: Battlefield,
  healer: Combatant,
  target: Combatant,
  { source, rolled }: { source: string; rolled: number },
): void {
  const getsUp = !isUp(target.hp);
  const amount = Math.max(Number(getsUp), Math.min(rolled, target.maxHp - target.hp));
  if (amount === 0) return;
  target.hp += amount;
  if (getsUp) field.countRise(target);
  field.emit?.({ kind: 'heals', ...eventAbout(healer, target, source), amount, getsUp });
}

function deathSaveResult(hero: Combatant, roll: number): DeathSaveResult {
  if (roll === 20) return 'gets up';
  if (roll >= 10) {
    hero.deathSuccesses++;
    return hero.deathSuccesses === DEATH_SAVES ? 'stable' : 'success';
  }
  hero.deathFailures += roll === 1 ? 2 : 1;
  return hero.deathFailures >= DEATH_SAVES ? 'dies' : 'failure';
}

/** A hero makes one until it is stable or dead. */
export function makeDeathSave(field: Battlefield, hero: Combatant): void {
  if (hero.isDead || hero.deathSuccesses === DEATH_SAVES) return;
  const roll = field.dice.roll(20);
  const result = deathSaveResult(hero, roll);
  hero.isDead = result === 'dies';
  if (result === 'gets up') {
    hero.hp = 1;
    field.countRise(hero);
  }
  field.emit?.({ kind: 'death save', ...eventAbout(hero, hero, ''), roll, result });
}
