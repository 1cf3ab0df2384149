// What befalls one target: its saving throw, then damage, conditions or a drop to 0.
import { rollDamage } from '../../sheet/damage.js';
import { afflict } from './afflictions.js';
import type { Combatant } from './combatant.js';
import { Status } from './conditions.js';
import { isUp } from './creature.js';
import type { ReadyPart } from './damage-parts.js';
import type { SavingThrow } from './effects.js';
import type { Taken } from './events.js';
import { type Battlefield, eventAbout } from './field.js';
import { addToWound, afterDamage, drop, newWound, takeDamage, takenOf } from './hit-points.js';
import type { ReadyMove, ReadyOutcome } from './moves.js';
import { isSaved, rollSave } from './saves.js';

/** Damage of this share of what is left is worth a Legendary Resistance. */
const SERIOUS_SHARE = 0.25;

/** Who does something, and with what. */
export interface Cause {
  user: Combatant;
  move: ReadyMove;
  /** What the log calls it. */
  name: string;
}

export function rollParts({ dice }: Battlefield, parts: ReadyPart[]): number[] {
  return parts.length === 1
    ? [rollDamage(parts[0].dice, dice)]
    : parts.map((part) => rollDamage(part.dice, dice));
}

export function totalOf(rolled: number[]): number {
  let total = 0;
  for (let part = 0; part < rolled.length; part++) total += rolled[part];
  return total;
}

/** How many halves of the damage are taken. */
function halvesTaken({ save }: ReadyOutcome, target: Combatant, hasSaved: boolean): number {
  if (!save?.halves) return hasSaved ? 0 : 2;
  const canEvade = (target.status & (Status.Evades | Status.LosesTurns)) === (Status.Evades as number);
  const onFailure = canEvade && (save.ability ?? 'dex') === 'dex' ? 1 : 2;
  return onFailure - Number(hasSaved);
}

/** Damage that no attack roll and no save stands before. */
export function hurt(field: Battlefield, cause: Cause, target: Combatant, parts: ReadyPart[]): void {
  const wound = newWound(target, false);
  for (const part of parts) addToWound(wound, part, rollDamage(part.dice, field.dice));
  takeDamage(field, wound);
  field.emit?.({ kind: 'damage', ...eventAbout(cause.user, target, cause.name), ...takenOf(wound) });
  afterDamage(field, wound, cause.user, cause.name);
}

/** The conditions, and the drop to 0, of an outcome that has not been saved against. */
export function applyLastingEffects(
  field: Battlefield,
  cause: Cause,
  target: Combatant,
  outcome: ReadyOutcome,
): void {
  const { user, move, name } = cause;
  if (outcome.drops && isUp(target.hp))
    drop(field, target, user, { source: name, kills: outcome.drops === 'dead' });
  for (const affliction of outcome.afflictions)
    afflict(field, affliction, { source: user, target, move, name });
}

export function tellOfOutcome(
  { emit }: Battlefield,
  { user, name }: Cause,
  target: Combatant,
  { save, roll, hasSaved, taken }: { save?: SavingThrow; roll?: number; hasSaved: boolean; taken?: Taken },
): void {
  const about = eventAbout(user, target, name);
  if (save)
    emit?.({ kind: 'save', ...about, ability: save.ability, dc: save.dc, roll, isSaved: hasSaved, ...taken });
  else if (taken) emit?.({ kind: 'damage', ...about, ...taken });
}

/** `rolled` is what each part of its damage came to. Returns the damage that its last part did. */
export function applyOutcome(
  field: Battlefield,
  cause: Cause,
  target: Combatant,
  { outcome, rolled }: { outcome: ReadyOutcome; rolled: number[] },
): number {
  const { save, damage, conditionBits, hpAtMost } = outcome;
  const isLasting = (conditionBits !== 0 || outcome.drops !== undefined) && target.hp <= hpAtMost;
  const isDamaging = damage.length > 0 && (!isLasting || hpAtMost === Infinity);
  if ((!isLasting && !isDamaging) || (save?.grantsImmunity && target.immuneTo.includes(save))) return 0;

  let roll: number | undefined;
  let hasSaved = false;
  if (save) {
    const isSerious = isLasting || totalOf(rolled) >= SERIOUS_SHARE * target.hp;
    const danger = { save, isSpell: cause.move.spellLevel >= 0, conditionBits, isSerious };
    roll = rollSave(field, target, danger);
    hasSaved = isSaved(field, target, danger, roll);
    if (hasSaved && save.grantsImmunity) target.immuneTo.push(save);
  }
  const wound = newWound(target, false);
  const halves = halvesTaken(outcome, target, hasSaved);
  if (isDamaging && halves > 0) {
    for (let part = 0; part < damage.length; part++)
      addToWound(wound, damage[part], (rolled[part] * halves) >> 1);
    takeDamage(field, wound);
  }
  if (field.emit)
    tellOfOutcome(field, cause, target, {
      save,
      roll,
      hasSaved,
      taken: isDamaging ? takenOf(wound) : undefined,
    });
  afterDamage(field, wound, cause.user, cause.name);
  if (isLasting && !hasSaved) applyLastingEffects(field, cause, target, outcome);
  return wound.lastPart;
}
