// Whom an effect goes at. Foes are counted in file order.
import type { Combatant } from './combatant.js';
import { Status } from './conditions.js';
import { isUp } from './creature.js';
import { isUnaffected, worthAgainst } from './expectation.js';
import type { Battlefield } from './field.js';
import type { ReadyEffect } from './moves.js';

const MAX_HP = 2 ** 30;

/** How many an effect catches, of that many foes who are up. */
export function mostCaught({ targets, spread }: ReadyEffect, foes: number): number {
  return spread === 'area' ? Math.min(targets, Math.ceil(0.75 * foes)) : targets;
}

function isOpenTo(effect: ReadyEffect, foe: Combatant): boolean {
  return (
    !(foe.status & Status.IsOutOfReach) &&
    (effect.needsBits === 0 || (foe.conditionBits & effect.needsBits) !== 0) &&
    !isUnaffected(effect, foe.profile)
  );
}

/** Puts the foes that it can hurt at the start of `field.picked`, or failing any, those it can be aimed at. Returns how many. */
function gatherFoes(field: Battlefield, user: Combatant, effect: ReadyEffect): number {
  const { picked } = field;
  const fighters = field.foesByTeam[user.team];
  const mustWeigh = isSelective(field, effect);
  const foes = field.foesOf(user);
  let count = 0;
  field.work += (mustWeigh ? 6 : 2) * fighters.length;
  for (let at = 0; at < fighters.length; at++) {
    const other = fighters[at];
    if (!isUp(other.hp) || other.status & Status.IsNoDanger) continue;
    if (!mustWeigh || worthAgainst(effect, other, foes) > 0) picked[count++] = other;
  }
  if (count > 0) return count;
  for (const other of fighters) if (isUp(other.hp) && isOpenTo(effect, other)) picked[count++] = other;
  return count;
}

function weakestBetween(picked: Combatant[], from: number, to: number): number {
  let weakest = from;
  for (let at = from + 1; at < to; at++) if (picked[at].hp < picked[weakest].hp) weakest = at;
  return weakest;
}

function isSelective({ hasImmunities, hasBystanders }: Battlefield, effect: ReadyEffect): boolean {
  return hasImmunities || hasBystanders || effect.isSituational || effect.onlyHumanoids;
}

/** The target of an attack. Most can go at any foe, who is then found without a list. */
export function pickTarget(field: Battlefield, user: Combatant, effect: ReadyEffect): Combatant | undefined {
  if (isSelective(field, effect)) return pickTargets(field, user, effect) > 0 ? field.picked[0] : undefined;
  const foes = field.foesByTeam[user.team];
  field.work += 2 * field.fighters.length;
  return field.gangsUp[user.team] ? weakestFoe(foes) : foeAt(foes, field.dice.roll(field.foesOf(user)));
}

/** Counting from 1, among those who are up. */
function foeAt(foes: Combatant[], number: number): Combatant {
  let at = -1;
  for (let left = number; left > 0; left -= Math.min(1, foes[at].hp)) at++;
  return foes[at];
}

function weakestFoe(foes: Combatant[]): Combatant {
  let weakest = 0;
  let fewest = MAX_HP;
  for (let at = 0; at < foes.length; at++) {
    const { hp } = foes[at];
    if (!isUp(hp) || hp >= fewest) continue;
    weakest = at;
    fewest = hp;
  }
  return foes[weakest];
}

/** Puts an effect's targets at the start of `field.picked`, and returns how many there are. */
export function pickTargets(field: Battlefield, user: Combatant, effect: ReadyEffect): number {
  const { picked } = field;
  const candidates = gatherFoes(field, user, effect);
  const count = Math.min(candidates, mostCaught(effect, field.foesOf(user)));
  const gangsUp = effect.spread === undefined && field.gangsUp[user.team];
  // Each pick is swapped to the front, so nobody is picked twice.
  for (let done = 0; done < count; done++) {
    const at = gangsUp
      ? weakestBetween(picked, done, candidates)
      : done + field.dice.roll(candidates - done) - 1;
    const target = picked[at];
    picked[at] = picked[done];
    picked[done] = target;
  }
  return count;
}
