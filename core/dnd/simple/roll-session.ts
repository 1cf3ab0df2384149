import type { Dice } from '../../dice.js';
import { Melee, type Stop } from './melee.js';
import type { Attack, Character, Party } from './party.js';

function attackLine({ attacker, move, target, roll, damage }: Attack, characters: Character[]): string {
  return `${characters[attacker].name}\t${move}\t${characters[target].name}\t${roll}${damage === undefined ? '' : `\t${damage}`}\n`;
}

/** The text of session.txt, in the form that strict reading takes. */
export function writeAttacks({ characters }: Party, attacks: Attack[]): string {
  return `${attacks.length}\n${attacks.map((attack) => attackLine(attack, characters)).join('')}`;
}

/** Lets the party fight by itself. */
export function rollAttacks({ characters }: Party, dice: Dice): { attacks: Attack[]; stop: Stop } {
  const attacks: Attack[] = [];
  return { attacks, stop: new Melee(characters).play(dice, attacks) };
}
