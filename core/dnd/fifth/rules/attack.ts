// One attack roll, from its advantage to what its hit forces.
import { rollDamage } from '../../sheet/damage.js';
import type { Combatant, Swing } from './combatant.js';
import { conditionBits, Status } from './conditions.js';
import { isUp } from './creature.js';
import type { ReadyPart } from './damage-parts.js';
import type { AttackResult, Taken } from './events.js';
import { type Battlefield, eventAbout } from './field.js';
import { addToWound, afterDamage, heal, newWound, takeDamage, takenOf, type Wound } from './hit-points.js';
import type { ReadyEffect, ReadyMove, ReadyOutcome } from './moves.js';
import { applyLastingEffects, applyOutcome, rollParts } from './outcomes.js';
import { rollD20 } from './saves.js';
import { pickTarget } from './targets.js';

/** Something that a hit brings with it, and the name that the log gives it. */
interface Addition {
  outcome: ReadyOutcome;
  name: string;
}

const NO_ADDITIONS: Addition[] = [];

const GRAPPLED = conditionBits(['grappled']);

const OCCASIONS: Record<NonNullable<ReadyOutcome['when']>, (swing: Swing) => boolean> = {
  advantage: ({ edge }) => edge > 0,
  charging: ({ isOwnTurn, attacker }) => isOwnTurn && attacker.turnsTaken === 1,
  'target is held': ({ target }) => (target.conditionBits & GRAPPLED) !== 0,
  'ally is up': ({ hasAllyUp }) => hasAllyUp,
};

/** Any advantage and any disadvantage cancel out. */
function edgeOf(swing: Swing): number {
  const { attacker, target, effect } = swing;
  const isLying = (target.status & Status.LiesDown) !== 0;
  let hasAdvantage = Boolean(attacker.status & Status.AttacksBetter || target.status & Status.EasierToHit);
  hasAdvantage ||= isLying && !effect.isRanged;
  for (const { rule } of attacker.profile.traits.givesAdvantage)
    hasAdvantage ||= rule.givesAdvantage?.(swing) === true;
  const hasDisadvantage = Boolean(
    attacker.status & Status.AttacksWorse || target.status & Status.HarderToHit,
  );
  return Number(hasAdvantage) - Number(hasDisadvantage || (isLying && effect.isRanged));
}

/** The armor class that a roll meets, after any reaction that would turn it aside. */
function armorAgainst(swing: RolledAttack): number {
  const { target, roll } = swing;
  const armorClass = target.armorClass + target.armorBonus;
  if (roll < armorClass) return armorClass;
  for (const trait of target.profile.traits.raiseArmor) {
    if (!trait.rule.raiseArmor?.(trait, swing, roll - armorClass)) continue;
    swing.answer = trait.name;
    return armorClass + trait.amount;
  }
  return armorClass;
}

function additionsTo(swing: Swing, { name }: ReadyMove): Addition[] {
  const { attacker, effect } = swing;
  const { addToHit } = attacker.profile.traits;
  if (effect.outcomes.length + addToHit.length === 0) return NO_ADDITIONS;
  const additions: Addition[] = [];
  for (const outcome of effect.outcomes) {
    if (!outcome.when || OCCASIONS[outcome.when](swing)) additions.push({ outcome, name });
  }
  for (const trait of addToHit) {
    const outcome = trait.rule.addToHit?.(trait, swing);
    if (outcome) additions.push({ outcome, name: trait.name });
  }
  return additions;
}

function addParts({ dice }: Battlefield, wound: Wound, parts: ReadyPart[]): void {
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    addToWound(wound, part, rollDamage(wound.isCritical ? part.criticalDice : part.dice, dice));
  }
}

function rollWound(field: Battlefield, swing: RolledAttack, wound: Wound, additions: Addition[]): void {
  const { attacker, target, effect } = swing;
  addParts(
    field,
    wound,
    effect.bloodiedDamage && attacker.isBloodied ? effect.bloodiedDamage : effect.damage,
  );
  if (additions.length > 0 || attacker.hitDamage || target.profile.hasTraits)
    changeWound(field, swing, wound, additions);
}

function changeWound(field: Battlefield, swing: RolledAttack, wound: Wound, additions: Addition[]): void {
  const { attacker, target } = swing;
  for (const { outcome } of additions) if (!outcome.save) addParts(field, wound, outcome.damage);
  if (attacker.hitDamage) addParts(field, wound, attacker.hitDamage);
  if (!target.profile.hasTraits || wound.damage === 0) return;
  for (const trait of target.profile.traits.soften) {
    const left = trait.rule.soften?.(trait, swing, wound.damage, field.dice) ?? wound.damage;
    if (left < wound.damage) swing.answer = trait.name;
    wound.damage = left;
  }
}

function afterHit(field: Battlefield, swing: Swing, move: ReadyMove, additions: Addition[]): void {
  const { attacker: user, target } = swing;
  for (const { outcome, name } of additions) {
    if (!isUp(target.hp)) break;
    const cause = { user, move, name };
    if (outcome.save)
      applyOutcome(field, cause, target, { outcome, rolled: rollParts(field, outcome.damage) });
    else if (target.hp <= outcome.hpAtMost) applyLastingEffects(field, cause, target, outcome);
  }
  for (const trait of target.profile.traits.strikeBack) {
    const outcome = trait.rule.strikeBack?.(trait, swing);
    if (!outcome || !isUp(user.hp) || field.teamsUp < 2) continue;
    const cause = { user: target, move, name: trait.name };
    applyOutcome(field, cause, user, { outcome, rolled: rollParts(field, outcome.damage) });
  }
}

function resultOfRoll({ effect, target }: Swing, natural: number, reaches: boolean): AttackResult {
  if (natural >= effect.critsFrom) return 'critical hit';
  if (natural === 1) return 'natural 1';
  if (!reaches) return 'miss';
  return target.status & Status.TakesMeleeCriticals && !effect.isRanged ? 'critical hit' : 'hit';
}

/** An attack whose d20 has been rolled. */
interface RolledAttack extends Swing {
  move: ReadyMove;
  roll: number;
  armorClass: number;
  result: AttackResult;
  /** The target's reaction. */
  answer: string | undefined;
}

function tellOfAttack(
  { emit }: Battlefield,
  attack: RolledAttack,
  taken: Taken,
  additions: Addition[],
): void {
  const { attacker, target, move, roll, armorClass, result, edge, answer } = attack;
  const extras = additions
    .filter((one) => one.name !== move.name && !one.outcome.save)
    .map((one) => one.name);
  emit?.({
    kind: 'attack',
    ...eventAbout(attacker, target, move.name),
    roll,
    armorClass,
    result,
    ...taken,
    ...(edge !== 0 && { edge: edge > 0 ? 'advantage' : 'disadvantage' }),
    ...(extras.length > 0 && { extras }),
    ...(answer && { answer }),
  });
}

function landHit(field: Battlefield, attack: RolledAttack): void {
  const { attacker, target, effect, move } = attack;
  const wound = newWound(target, attack.result === 'critical hit');
  const mayAdd = effect.outcomes.length > 0 || attacker.profile.hasTraits;
  const additions = mayAdd ? additionsTo(attack, move) : NO_ADDITIONS;
  rollWound(field, attack, wound, additions);
  takeDamage(field, wound);
  if (field.emit) tellOfAttack(field, attack, takenOf(wound), additions);
  afterDamage(field, wound, attacker, move.name);
  if (effect.drains) heal(field, attacker, attacker, { source: move.name, rolled: wound.lastPart });
  if (additions.length > 0 || target.profile.hasTraits) afterHit(field, attack, move, additions);
}

export function makeAttack(
  field: Battlefield,
  attacker: Combatant,
  move: ReadyMove,
  effect: ReadyEffect,
): void {
  const target = pickTarget(field, attacker, effect);
  if (!target) return;
  const attack: RolledAttack = {
    attacker,
    target,
    effect,
    move,
    hasAllyUp: field.upInTeam[attacker.team] > 1,
    turn: field.turn,
    isOwnTurn: field.acting === attacker.position,
    edge: 0,
    roll: 0,
    armorClass: target.armorClass + target.armorBonus,
    result: 'miss',
    answer: undefined,
  };
  if (attacker.status | target.status || attacker.profile.hasTraits) attack.edge = edgeOf(attack);
  const natural = rollD20(field, attack.edge);
  attack.roll = natural + effect.bonus + (attacker.status & Status.AddsD4 ? field.dice.roll(4) : 0);
  const isSettled = natural === 1 || natural >= effect.critsFrom;
  if (target.profile.hasTraits && !isSettled) attack.armorClass = armorAgainst(attack);
  attack.result = resultOfRoll(attack, natural, attack.roll >= attack.armorClass);
  if (attack.result === 'hit' || attack.result === 'critical hit') landHit(field, attack);
  else if (field.emit) tellOfAttack(field, attack, { damage: 0 }, NO_ADDITIONS);
}
