export interface Move {
  name: string;
  damage: number;
}

export interface Character {
  name: string;
  className: string;
  hp: number;
  armorClass: number;
  signatureMove: Move;
}

export interface Party {
  moves: Move[];
  characters: Character[];
}

export interface Attack {
  /** A position among the characters, from 0, as is `target`. */
  attacker: number;
  /** As the move list spells it, or as typed if it is in no list. */
  move: string;
  target: number;
  roll: number;
}

export const D20 = 20;

/** At exactly 0 a character is alive. */
export function isAlive(hp: number): boolean {
  return hp >= 0;
}

/** Two names are the same if their keys are. Curled apostrophes and full-width letters count as plain. */
export function nameKey(name: string): string {
  return name
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC'))
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFC')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ');
}
