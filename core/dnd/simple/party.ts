import type { DamageDice } from '../sheet/damage.js';

export interface Move {
  name: string;
  /** With dice, the most that they can do. */
  damage: number;
  dice?: DamageDice;
}

export interface Character {
  name: string;
  className: string;
  hp: number;
  armorClass: number;
  signatureMove: Move;
  /** Added to the d20. */
  bonus?: number;
  /** Without one, it is a team of one. */
  team?: string;
}

export interface Party {
  /** Only another ruleset's party names its rules. */
  rules?: undefined;
  moves: Move[];
  characters: Character[];
  /** It has dice, or a Damage, Bonus, Team or Count column. record.json gives it this name. */
  isEncounter?: true;
}

export interface Attack {
  /** A position among the characters, from 0, as is `target`. */
  attacker: number;
  /** As the move list spells it, or as typed if it is in no list. */
  move: string;
  target: number;
  /** With the bonus. */
  roll: number;
  /** What the dice did, when an attack with dice lands. */
  damage?: number;
}

export const D20 = 20;

/** For a table that gives damage and names no move. */
export const PLAIN_MOVE = 'Attack';

/** At exactly 0 a character is alive. */
export function isAlive(hp: number): boolean {
  return hp >= 0;
}

export function lands(roll: number, armorClass: number): boolean {
  return roll >= armorClass;
}
