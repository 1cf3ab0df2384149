// The order of the rolls is part of what a seed means, and golden files pin it.
// Sampling spends all its time here. V8 inlines a whole turn only while these functions stay small.
import type { Dice } from '../../dice.js';
import type { DuelEvent } from './events.js';
import type { Action, Fighter } from './fighter.js';
import { HIT_DIE } from './rules.js';

/** Used as `events?.push(…)`, so silent play builds none. */
export type Events = DuelEvent[] | undefined;

function chooseAction(caster: Fighter, dice: Dice): Action {
  let action = caster.hp < caster.healsBelow ? caster.actions : caster.actionsWhenWell;
  for (; action.next !== null; action = action.next) {
    if (caster.hp >= action.threshold || (action.rounds > 0 && caster.spellRounds > 0)) continue;
    if (dice.roll(100) <= action.chance) break;
  }
  return action;
}

function attackEvent({ side }: Fighter, { name }: Action, hits: number, damage: number): DuelEvent {
  return hits ? { kind: 'hit', by: side, spell: name, damage } : { kind: 'miss', by: side, spell: name };
}

function attack(caster: Fighter, foe: Fighter, action: Action, dice: Dice, events: Events): void {
  // One roll throws two dice, as the digits of one number: the hit die, and the die for damage.
  const both = dice.roll(HIT_DIE * action.amount) - 1;
  const damageDie = (both / HIT_DIE) | 0;
  const hitDie = both - HIT_DIE * damageDie + 1;
  // 1 for a hit, else 0. The sign bit saves a branch that no processor can predict.
  const hits = (caster.missesUpTo - hitDie) >>> 31;
  const damage = action.damageByFace === null ? damageDie + 1 : action.damageByFace[damageDie];
  caster.attacks++;
  caster.hits += hits;
  foe.hp -= hits * damage;
  events?.push(attackEvent(caster, action, hits, damage));
}

function heal(caster: Fighter, action: Action, dice: Dice, events: Events): void {
  const healed = Math.min(dice.roll(action.amount), caster.competitor.hp - caster.hp);
  caster.hp += healed;
  events?.push({ kind: 'heal', by: caster.side, healed });
}

function castEnvironmental(caster: Fighter, action: Action, events: Events): void {
  caster.spellName = action.name;
  caster.spellDamage = action.amount;
  caster.spellRounds = action.rounds;
  events?.push({ kind: 'environmental', by: caster.side, spell: action.name });
}

function strikeEvent({ side, spellName, spellDamage }: Fighter, { kind }: Action): DuelEvent {
  return { kind: 'strike', by: side, spell: spellName, damage: spellDamage, again: kind !== 'environmental' };
}

export function takeTurn(caster: Fighter, foe: Fighter, dice: Dice, events: Events): void {
  const action = chooseAction(caster, dice);
  if (action.kind === 'attack') attack(caster, foe, action, dice, events);
  else if (action.kind === 'heal') heal(caster, action, dice, events);
  else castEnvironmental(caster, action, events);

  if (caster.spellRounds > 0 && foe.hp >= 1) {
    foe.hp -= caster.spellDamage;
    caster.spellRounds--;
    events?.push(strikeEvent(caster, action));
  }
}

export function flees(fighter: Fighter, dice: Dice, events: Events): boolean {
  const { wimpyChances } = fighter.competitor;
  for (let line = 0; line < wimpyChances.length; line++) {
    if (fighter.hp < wimpyChances[line].threshold && dice.roll(100) <= wimpyChances[line].chance) {
      events?.push({ kind: 'flee', by: fighter.side });
      return true;
    }
  }
  return false;
}
