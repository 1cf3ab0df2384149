// The shape of an entry in the tables of spells, and how one becomes a caster's action.
import type { Condition } from '../rules/conditions.js';
import type { ActionCost, CreatureAction, Upcast } from '../rules/creature.js';
import { withMoreDice } from '../rules/damage-parts.js';
import {
  type Ability,
  type Affliction,
  DAMAGE_TYPES,
  type DamagePart,
  type Effect,
  type Outcome,
} from '../rules/effects.js';

/** What a spell does. It is an attack, a healing or a boon if it says so, and otherwise is done to its targets. */
interface SpellEffect {
  attack?: 'melee' | 'ranged';
  /** A save against all of it, or against half of its damage. */
  save?: Ability;
  half?: Ability;
  /** "5d6 fire, 5d6 radiant". */
  damage?: string;
  addsModifier?: true;
  /** How many its area can catch, or how many targets it names. */
  area?: number;
  targets?: number;
  humanoids?: true;
  conditions?: Condition[];
  until?: Affliction['until'];
  repeatsSave?: true;
  endsOnDamage?: true;
  /** At the start of each turn, while the conditions last. */
  lasting?: string;
  /** What follows a second failed save. */
  worsens?: Condition[];
  kills?: true;
  hpAtMost?: number;
  drains?: true;
  heals?: string;
  boon?: Condition;
  /** What the boon adds to each hit. */
  onHits?: string;
}

export interface SpellEntry extends SpellEffect {
  level: number;
  isBonus?: true;
  concentration?: true;
  /** The dice that each higher level adds, or all that it adds. */
  up?: string | Upcast;
  /** How many rays or beams. A cantrip with this gains beams, in place of dice. */
  times?: number;
  after?: SpellEffect;
  /** What it costs to do it again on later turns. Foes leave an area that stays put, so that then catches only one. */
  repeat?: ActionCost;
  staysPut?: true;
  /** What it does beyond this, which makes it a threat that is left out. */
  lacks?: string;
}

export interface Caster {
  dc: number;
  bonus: number;
  modifier: number;
  /** For cantrips. */
  level: number;
  /** Added by a class's features. */
  cantripDamage?: number;
  spellDamage?: number;
  healing?: number;
}

const CANTRIP_LEVELS = [5, 11, 17];

export function partsIn(damage: string | undefined): DamagePart[] {
  return (damage?.split(', ') ?? []).map((part) => {
    const [dice, word] = part.split(' ');
    const type = DAMAGE_TYPES.find((one) => one === word);
    return { dice, ...(type && { type }) };
  });
}

export function plus(dice: string, amount: number): string {
  return withMoreDice(dice, '1', amount);
}

function outcomeOf(spell: SpellEffect, { dc }: Caster): Outcome {
  const { conditions, until, lasting, worsens, hpAtMost } = spell;
  const ability = spell.save ?? spell.half;
  const affliction: Affliction | undefined = conditions && {
    conditions,
    ...(until && { until }),
    ...(spell.repeatsSave && { repeatSave: { ability: ability ?? 'con', dc } }),
    ...(spell.endsOnDamage && { endsOnDamage: true }),
    ...(lasting && { damage: partsIn(lasting) }),
    ...(worsens && { worsens: { conditions: worsens, endsOnDamage: true } }),
  };
  return {
    ...(ability && { save: { ability, dc, ...(spell.half && { halves: true }) } }),
    ...(affliction && { afflictions: [affliction] }),
    ...(spell.kills && { drops: 'dead' }),
    ...(hpAtMost !== undefined && { hpAtMost }),
  };
}

function effectOf(spell: SpellEffect, caster: Caster, damage: DamagePart[]): Effect {
  const { attack, heals, boon, area, targets = 1 } = spell;
  if (heals) {
    const bonus = (spell.addsModifier ? caster.modifier : 0) + (caster.healing ?? 0);
    return { kind: 'heal', who: 'fallen', dice: plus(heals, bonus) };
  }
  if (boon) {
    const hitDamage = partsIn(spell.onHits).at(0);
    return { kind: 'boon', targets, affliction: { conditions: [boon], ...(hitDamage && { hitDamage }) } };
  }
  const outcome = outcomeOf(spell, caster);
  const aimed = {
    ...(spell.humanoids && { onlyHumanoids: spell.humanoids }),
    ...(spell.drains && { drains: spell.drains }),
  };
  if (!attack)
    return {
      kind: 'harm',
      targets: area ?? targets,
      ...(area && { spread: 'area' }),
      ...aimed,
      ...outcome,
      ...(damage.length > 0 && { damage }),
    };
  return {
    kind: 'attack',
    bonus: caster.bonus,
    damage,
    ...(attack === 'ranged' && { isRanged: true }),
    ...aimed,
    ...(outcome.afflictions && { onHit: [outcome] }),
  };
}

function effectsOf(spell: SpellEntry, caster: Caster): Effect[] {
  const isCantrip = spell.level === 0;
  const growth = isCantrip ? CANTRIP_LEVELS.filter((level) => caster.level >= level).length : 0;
  const ofClass = isCantrip ? caster.cantripDamage : spell.times ? 0 : caster.spellDamage;
  const bonus = (ofClass ?? 0) + (spell.addsModifier ? caster.modifier : 0);
  const damage = partsIn(spell.damage).map((part, at) =>
    at === 0
      ? { ...part, dice: plus(withMoreDice(part.dice, part.dice, spell.times ? 0 : growth), bonus) }
      : part,
  );
  const first = effectOf(spell, caster, damage);
  const after = spell.after ? [effectOf(spell.after, caster, partsIn(spell.after.damage))] : [];
  return [...Array.from({ length: spell.times ? spell.times + growth : 1 }, () => first), ...after];
}

export function spellAction(name: string, spell: SpellEntry, caster: Caster): CreatureAction {
  const { level, up, repeat } = spell;
  const upcast = typeof up === 'string' ? { dice: up } : up;
  const again = spell.staysPut ? { ...spell, area: 1 } : spell;
  return {
    name,
    cost: spell.isBonus ? 'bonus' : 'action',
    spell: {
      level,
      ...((spell.concentration ?? repeat) && { needsConcentration: true }),
      ...(upcast && { upcast }),
    },
    effects: effectsOf(spell, caster),
    ...(repeat && { repeat: { cost: repeat, effects: effectsOf(again, caster) } }),
  };
}
