import { visiblePart } from '../text/words.js';
import type { DamageDice } from './damage.js';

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
  moves: Move[];
  characters: Character[];
  /** It uses dice, or a column that the first release skipped. */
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

/** At exactly 0 a character is alive. */
export function isAlive(hp: number): boolean {
  return hp >= 0;
}

/** Two names are the same if their keys are. Curled apostrophes and full-width letters count as plain, and what is invisible does not count. */
export function nameKey(name: string): string {
  return visiblePart(name)
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFC')
    .replace(/[‘’]/g, "'");
}

export interface Team {
  name: string;
  /** Positions among the characters. */
  members: number[];
  /** False for a character with no team, under its own name. */
  isNamed: boolean;
}

/** A fight with teams is called an encounter, and one without a free-for-all. */
export function hasTeams(characters: Character[]): boolean {
  return characters.some(({ team }) => team);
}

/** In the order in which they first come up. */
export function teamsOf(characters: Character[]): Team[] {
  const teams = new Map<string | number, Team>();
  characters.forEach(({ name, team }, position) => {
    const own = teams.get(team ?? position) ?? {
      name: team ?? name,
      members: [],
      isNamed: team !== undefined,
    };
    own.members.push(position);
    teams.set(team ?? position, own);
  });
  return [...teams.values()];
}

export function lands(roll: number, armorClass: number): boolean {
  return roll >= armorClass;
}
