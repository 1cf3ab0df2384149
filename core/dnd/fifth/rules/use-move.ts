// Paying for a move, and carrying out its effects and steps.
import { rollDamage } from '../../sheet/damage.js';
import { afflict, letGoIfIdle } from './afflictions.js';
import { makeAttack } from './attack.js';
import { chooseMove } from './choose.js';
import type { Combatant } from './combatant.js';
import { Status } from './conditions.js';
import { isUp } from './creature.js';
import type { FightEvent } from './events.js';
import { type Battlefield, eventAbout } from './field.js';
import { heal } from './hit-points.js';
import { type ReadyEffect, type ReadyMove, readyOutcome } from './moves.js';
import { applyOutcome, rollParts, totalOf } from './outcomes.js';
import { makesSave } from './saves.js';
import { pickTargets } from './targets.js';

type UseEvent = FightEvent & { kind: 'uses' };

export function canAct({ hp, status }: Combatant): boolean {
  return isUp(hp) && !(status & Status.LosesTurns);
}

function howItIsUsed({ cost, spellLevel, isRepeat, effects }: ReadyMove): UseEvent['how'] {
  if (cost === 'legendary') return 'legendary';
  if (spellLevel >= 0) return isRepeat ? 'lasting spell' : 'spell';
  return effects.at(0)?.spread ? 'area' : 'feature';
}

function useEvent(user: Combatant, move: ReadyMove): UseEvent {
  const slot = move.isUpcast ? { slot: move.slot } : {};
  return { kind: 'uses', how: howItIsUsed(move), ...eventAbout(user, user, move.name), ...slot };
}

/** An everyday attack needs no line before it. A healing has its own, and so has a harm, once its damage is rolled. */
function isAnnounced({ cost, pool, spellLevel, isRepeat, effects }: ReadyMove): boolean {
  const first = effects.at(0)?.kind;
  if (first === 'harm' || (first === 'heal' && cost !== 'legendary')) return false;
  return cost === 'legendary' || pool >= 0 || (spellLevel > 0 && !isRepeat) || first === 'boon';
}

/** The first in the file who is down and can still be helped. */
export function fallenTeammate({ fighters }: Battlefield, { team }: Combatant): Combatant | undefined {
  for (let at = 0; at < fighters.length; at++) {
    const other = fighters[at];
    if (!isUp(other.hp) && other.team === team && !other.isDead) return other;
  }
  return undefined;
}

function harmEvent(user: Combatant, move: ReadyMove, rolled: number[]): UseEvent {
  const [{ save, hpAtMost }] = move.effects[0].outcomes;
  // Damage to named targets is told with each of them.
  const isArea = move.effects.length === 1 && move.effects[0].spread !== undefined;
  const isCertainDamage = isArea && rolled.length > 0 && hpAtMost === Infinity;
  return { ...useEvent(user, move), dc: save?.dc, ...(isCertainDamage && { damage: totalOf(rolled) }) };
}

function useHarm(field: Battlefield, user: Combatant, move: ReadyMove, effect: ReadyEffect): void {
  const count = pickTargets(field, user, effect);
  if (count === 0) return;
  const outcome = effect.outcomes[0];
  const rolled = rollParts(field, outcome.damage);
  if (field.emit && effect === move.effects[0]) field.emit(harmEvent(user, move, rolled));
  const cause = { user, move, name: move.name };
  for (let at = 0; at < count; at++) {
    const drained = applyOutcome(field, cause, field.picked[at], { outcome, rolled });
    if (effect.drains && isUp(user.hp)) heal(field, user, user, { source: move.name, rolled: drained });
  }
}

function useBoon(
  field: Battlefield,
  user: Combatant,
  move: ReadyMove,
  { outcomes, targets }: ReadyEffect,
): void {
  const others =
    targets > 1 ? field.fighters.filter((one) => one.team === user.team && one !== user && isUp(one.hp)) : [];
  for (const target of [user, ...others].slice(0, targets))
    afflict(field, outcomes[0].afflictions[0], { source: user, target, move, name: move.name });
}

const [LYING] = readyOutcome({
  afflictions: [{ conditions: ['prone'], until: 'target starts' }],
}).afflictions;

function useHealing(field: Battlefield, user: Combatant, move: ReadyMove, effect: ReadyEffect): void {
  const target = effect.healsFallen ? fallenTeammate(field, user) : user;
  if (!target) return;
  heal(field, user, target, { source: move.name, rolled: rollDamage(effect.damage[0].dice, field.dice) });
  if (effect.healsFallen && target.profile.isHero)
    afflict(field, LYING, { source: target, target, move, name: 'the fall' });
}

function useEffect(field: Battlefield, user: Combatant, move: ReadyMove, effect: ReadyEffect): void {
  field.work += effect.work;
  if (effect.kind === 'attack') makeAttack(field, user, move, effect);
  else if (effect.kind === 'harm') useHarm(field, user, move, effect);
  else if (effect.kind === 'boon') useBoon(field, user, move, effect);
  else useHealing(field, user, move, effect);
}

/** At most one foe tries. */
function isCountered(field: Battlefield, caster: Combatant, move: ReadyMove): boolean {
  field.work += field.counterers.length;
  for (const foe of field.counterers) {
    if (foe.team === caster.team || !isUp(foe.hp)) continue;
    const [trait] = foe.profile.traits.counter;
    const save = trait.rule.counter?.(trait, foe, move.spellLevel);
    if (!save) continue;
    const fails = !makesSave(field, caster, { save, isSpell: true, conditionBits: 0, isSerious: false });
    if (fails) field.emit?.(useEvent(caster, move));
    field.emit?.({
      kind: 'trait',
      does: fails ? 'counters' : 'fails to counter',
      ...eventAbout(foe, caster, trait.name),
    });
    return fails;
  }
  return false;
}

function takeSteps(field: Battlefield, user: Combatant, { steps, stepDice }: ReadyMove): void {
  const rolled = stepDice ? rollDamage(stepDice, field.dice) : steps.length;
  const count = Math.min(steps.length, user.status & Status.MakesOneAttack ? 1 : rolled);
  for (let step = 0; step < count && field.teamsUp > 1 && canAct(user); step++) {
    const choices = steps[step];
    const isOnlyAttack = choices.length === 1 && choices[0].isPlainAttack;
    const choice = isOnlyAttack ? choices[0] : chooseMove(field, user, choices);
    if (choice) useMove(field, user, choice);
  }
}

export function useMove(field: Battlefield, user: Combatant, move: ReadyMove): void {
  if (move.fixedAttacks) makeAttacks(field, user, move.fixedAttacks);
  else payAndUse(field, user, move);
  if (field.bursting.length > 0) burst(field);
}

function makeAttacks(field: Battlefield, user: Combatant, attacks: ReadyMove[]): void {
  const count = user.status & Status.MakesOneAttack ? 1 : attacks.length;
  for (let at = 0; at < count && field.teamsUp > 1 && canAct(user); at++) {
    const effect = attacks[at].effects[0];
    field.work += effect.work;
    makeAttack(field, user, attacks[at], effect);
    if (field.bursting.length > 0) burst(field);
  }
}

/** A spell that is countered costs its action, and no slot or use. */
function payAndUse(field: Battlefield, user: Combatant, move: ReadyMove): void {
  const { effects } = move;
  if (move.spellLevel > 0 && !move.isRepeat && isCountered(field, user, move)) return;
  if (move.pool >= 0) user.usesLeft[move.pool]--;
  if (move.slot > 0) {
    user.slotsLeft[move.slot]--;
    user.hasSpentSlot = true;
  }
  if (move.needsConcentration) user.concentration = move;
  if (field.emit && isAnnounced(move)) field.emit(useEvent(user, move));
  for (let at = 0; at < effects.length && field.teamsUp > 1; at++) {
    if (at > 0 && !canAct(user)) break;
    useEffect(field, user, move, effects[at]);
  }
  if (move.steps.length > 0) takeSteps(field, user, move);
  if (move.needsConcentration) letGoIfIdle(field, user, move);
}

/** Whoever does something on going down does it now. The last to fall does it too, so a fight can end with nobody up. */
export function burst(field: Battlefield): void {
  for (const fallen of field.bursting.splice(0))
    for (const move of fallen.profile.moves.death) useEffect(field, fallen, move, move.effects[0]);
  if (field.bursting.length > 0) burst(field);
}
