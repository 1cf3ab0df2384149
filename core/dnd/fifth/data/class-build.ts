import type { Condition } from '../rules/conditions.js';
import type { CreatureAction, Trait } from '../rules/creature.js';
import type { Ability, AttackEffect } from '../rules/effects.js';
import type { Caster } from './spell.js';

/** The numbers that a class's features are made of. */
export interface HeroNumbers {
  level: number;
  proficiency: number;
  modifiers: Record<Ability, number>;
  /** Of its first ability. */
  main: number;
  /** The steps of its Attack action. */
  attackSteps: number[][];
  /** How many of those levels it has reached. */
  reached(this: void, ...levels: number[]): number;
}

export interface Weapon extends Pick<AttackEffect, 'isRanged' | 'critsFrom'> {
  name: string;
  /** "1d8 slashing", to which the ability's modifier is added. */
  damage: string;
  /** Its first ability, unless it says. */
  ability?: Ability;
  moreDamage?: number;
  moreBonus?: number;
  attacks?: number;
}

/** A feature, and the level that brings it. */
export type FromLevel<T> = [level: number, feature: T];

/** One class of SRD 5.2, with its subclass, built in the usual way. */
export interface ClassBuild {
  hitDie: number;
  saves: Ability[];
  /** From the highest score to the lowest. */
  abilities: Ability[];
  armorClass(hero: HeroNumbers): number;
  weapon(hero: HeroNumbers): Weapon;
  moreHp?(hero: HeroNumbers): number;
  traits?(hero: HeroNumbers): FromLevel<Trait>[];
  actions?(hero: HeroNumbers, caster: Caster): FromLevel<CreatureAction>[];
  immunities?: FromLevel<Condition>[];
  casting?: {
    ability: Ability;
    slots: 'full' | 'half' | 'pact';
    /** It has those that its slots can cast. */
    spells: string[];
    /** Mage Armor takes a first-level slot before the fight. */
    wearsMageArmor?(hero: HeroNumbers): boolean;
    bonuses?(hero: HeroNumbers): Partial<Caster>;
  };
  leftOut: FromLevel<string>[];
}
