import type { Damage } from '../damage.js';
import type { Character, Party } from '../party/party.js';
import type { Copies } from '../sheet/teams.js';

export interface Strike extends Damage {
  name: string;
  bonus: number;
}

/** A spell or a breath that several foes must save against. */
export interface Area extends Damage {
  name: string;
  dc: number;
  targets: number;
  /** In a fight. It is 1 for one that recharges. */
  uses: number;
  /** The least roll of a d6 that brings it back. */
  recharge?: number;
}

export interface Heal {
  name: string;
  amount: Damage;
  uses: number;
}

/** It is also a character, with its first attack as its signature move, so that programs that read a party can read it too. */
export interface Creature extends Character {
  initiative: number;
  save: number;
  /** One turn's, in order. */
  attacks: Strike[];
  area?: Area;
  heal?: Heal;
  regeneration: number;
}

export interface Encounter extends Party {
  rules: '5e';
  characters: Creature[];
  /** The rows and stat blocks that gave a count. */
  counted: Copies[];
  /** For each stat block, a sentence on what the fight does not use. */
  leftOut: string[];
}

/** How an attack picks its target: any foe that is up, or the one with the fewest hit points. */
export type Targeting = 'random' | 'weakest';

export function isEncounter(party: Party): party is Encounter {
  return 'rules' in party;
}

/** At 0 hit points a creature is down. */
export function isUp(hp: number): boolean {
  return hp > 0;
}
