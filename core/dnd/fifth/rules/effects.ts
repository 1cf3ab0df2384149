// What an action or a trait can do: damage, saving throws, conditions and healing.
import type { Condition } from './conditions.js';

export const ABILITIES = ['str', 'dex', 'con', 'int', 'wis', 'cha'] as const;
export type Ability = (typeof ABILITIES)[number];

export const WEAPON_DAMAGE_TYPES = ['bludgeoning', 'piercing', 'slashing'] as const;
export const DAMAGE_TYPES = [
  ...WEAPON_DAMAGE_TYPES,
  ...([
    'acid',
    'cold',
    'fire',
    'force',
    'lightning',
    'necrotic',
    'poison',
    'psychic',
    'radiant',
    'thunder',
  ] as const),
];
export type DamageType = (typeof DAMAGE_TYPES)[number];

export interface DamagePart {
  /** "2d6+3", or a plain number. */
  dice: string;
  type?: DamageType;
}

export interface SavingThrow {
  /** A row's Area names none, and is saved against like a Fireball. */
  ability?: Ability;
  dc: number;
  /** A success takes half the damage, in place of none. */
  halves?: true;
  /** Whoever succeeds is immune for the rest of the fight. */
  grantsImmunity?: true;
}

/** Conditions that come and go together. Whoever is immune to the first gets none of them. */
export interface Affliction {
  conditions: Condition[];
  /** The start or end of the next turn of its source or its target. `released` lasts while the source is up and able. */
  until?: 'source starts' | 'source ends' | 'target starts' | 'target ends' | 'minute' | 'released';
  /** The source can hold only one creature in this way. */
  holdsOne?: true;
  /** Made at the end of each of the target's turns. */
  repeatSave?: SavingThrow;
  /** What it becomes if that save fails. */
  worsens?: Affliction;
  endsOnDamage?: true;
  /** Taken at the start of each of the target's turns. */
  damage?: DamagePart[];
  /** Added to each of the target's own hits. */
  hitDamage?: DamagePart;
}

/** What happens to one target. */
export interface Outcome {
  /** Without it, the outcome is certain. */
  save?: SavingThrow;
  damage?: DamagePart[];
  afflictions?: Affliction[];
  /** The target goes to 0 hit points. */
  drops?: 'down' | 'dead';
  /** With this, a target that has more hit points gets only the damage, and any other all but the damage. */
  hpAtMost?: number;
  /** For what a hit adds. A creature is taken to charge on its first turn. */
  when?: 'charging' | 'advantage' | 'ally is up' | 'target is held';
}

interface Aimed {
  /** The target must have one of these. */
  needs?: Condition[];
  onlyHumanoids?: true;
  /** The user regains as many hit points as the last part of the damage took. */
  drains?: true;
}

export interface AttackEffect extends Aimed {
  kind: 'attack';
  bonus: number;
  damage: DamagePart[];
  /** In place of `damage` once the attacker has half its hit points or fewer. */
  bloodiedDamage?: DamagePart[];
  isRanged?: true;
  isMagical?: true;
  /** The lowest d20 that is a critical hit, if it is not 20. */
  critsFrom?: number;
  onHit?: Outcome[];
}

/** What is done to foes without an attack roll. */
export interface HarmEffect extends Aimed, Outcome {
  kind: 'harm';
  targets: number;
  /** An `area` catches at most three quarters of the foes. Without this, the user picks its targets as for attacks. */
  spread?: 'area' | 'random';
}

export interface HealEffect {
  kind: 'heal';
  dice: string;
  who: 'fallen' | 'self';
}

/** A helpful condition, for the user and then its teammates. */
export interface BoonEffect {
  kind: 'boon';
  targets: number;
  affliction: Affliction;
}

export type Effect = AttackEffect | HarmEffect | HealEffect | BoonEffect;
