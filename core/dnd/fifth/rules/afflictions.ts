// Putting conditions on a creature and taking them off, and the concentration that keeps some of them going.
import type { Combatant } from './combatant.js';
import { type Condition, conditionBits, Status, statusOf } from './conditions.js';
import { isUp } from './creature.js';
import { type ActiveAffliction, type Battlefield, eventAbout } from './field.js';
import type { ReadyAffliction, ReadyMove } from './moves.js';

function felt({ affliction, target }: ActiveAffliction): Condition[] {
  const { immuneBits } = target.profile;
  const { conditions } = affliction.stored;
  return affliction.conditionBits & immuneBits
    ? conditions.filter((name) => !(conditionBits([name]) & immuneBits))
    : conditions;
}

function addUp(field: Battlefield, target: Combatant): void {
  target.conditionBits = 0;
  target.status = target.profile.status;
  target.hitDamage = undefined;
  for (const active of field.afflictions) {
    if (active.target !== target) continue;
    const { affliction } = active;
    target.conditionBits |= affliction.conditionBits & ~target.profile.immuneBits;
    target.status |=
      affliction.conditionBits & target.profile.immuneBits ? statusOf(felt(active)) : affliction.status;
    if (affliction.hitDamage.length > 0) target.hitDamage = affliction.hitDamage;
  }
  if (target.status & Status.IsNoDanger) field.hasBystanders = true;
  field.work += 10 + field.afflictions.length;
}

/** Ends each affliction for which `ends` is true. A spell that has nothing left to keep going is let go. */
export function endAfflictions(
  field: Battlefield,
  ends: (active: ActiveAffliction) => boolean,
  isTold = true,
): void {
  field.work += field.afflictions.length;
  if (!field.afflictions.some(ends)) return;
  const ended = field.afflictions.filter(ends);
  field.afflictions = field.afflictions.filter((active) => !ended.includes(active));
  for (const active of ended) {
    const { source, target, move } = active;
    addUp(field, target);
    letGoIfIdle(field, source, move);
    if (isTold && isUp(target.hp) && field.teamsUp > 1)
      field.emit?.({
        kind: 'condition ends',
        ...eventAbout(target, target, active.name),
        conditions: felt(active),
      });
  }
}

export function letGoIfIdle(field: Battlefield, caster: Combatant, move: ReadyMove): void {
  if (caster.concentration !== move || move.repeat) return;
  if (!field.afflictions.some((active) => active.source === caster && active.move === move))
    caster.concentration = undefined;
}

export function endConcentration(field: Battlefield, caster: Combatant): void {
  const move = caster.concentration;
  if (!move) return;
  caster.concentration = undefined;
  if (isUp(caster.hp))
    field.emit?.({ kind: 'loses concentration', ...eventAbout(caster, caster, move.name) });
  endAfflictions(field, (active) => active.source === caster && active.move === move);
}

/** For a creature that has gone down or lost its turns: its spell ends, and whatever it held is free. */
export function loseGrip(field: Battlefield, fighter: Combatant): void {
  endConcentration(field, fighter);
  endAfflictions(field, ({ source, affliction }) => source === fighter && affliction.until === 'released');
}

/** The same affliction from the same source does not add up: the newer replaces the older. */
export function afflict(
  field: Battlefield,
  affliction: ReadyAffliction,
  { source, target, move, name }: Pick<ActiveAffliction, 'source' | 'target' | 'move' | 'name'>,
): void {
  if (!isUp(target.hp) || affliction.firstBit & target.profile.immuneBits) return;
  const isSame = (other: ActiveAffliction): boolean =>
    other.affliction === affliction && other.source === source;
  if (affliction.stored.holdsOne) endAfflictions(field, (other) => isSame(other) && other.target !== target);
  const active = { affliction, source, target, move, name, turn: field.turn, round: field.round };
  const older = field.afflictions.findIndex((other) => isSame(other) && other.target === target);
  field.afflictions = older === -1 ? [...field.afflictions, active] : field.afflictions.with(older, active);
  if (older !== -1) return;
  addUp(field, target);
  field.emit?.({ kind: 'condition', ...eventAbout(source, target, name), conditions: felt(active) });
  if (target.status & Status.LosesTurns) loseGrip(field, target);
}
