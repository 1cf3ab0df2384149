// Legal rosters that are as slow as any.
import { times } from './rosters.js';

export const GIANT = 'Name: Giant\nPOW: 14\nDEF: 16\nHP: 1000000\n\nName: Gnat\nPOW: 14\nDEF: 16\n';

const spellsOf = (wizard) =>
  times(16, (line) =>
    [
      `ATT: 3 ${5 + line + (wizard % 7)} A${line}`,
      `HEAL_SPELL: 2 ${3 + line} ${20 + line}`,
      `ENVIRONMENTAL: 2 ${1 + (line % 3)} ${2 + line} E${line}`,
      `WIMPY_CHANCE: 1 ${2 + line}\n`,
    ].join('\n'),
  ).join('');

/** Each has as many lines as a wizard may. */
export const manySpells = (wizards) =>
  times(wizards, (at) => `Name: W${at}\nPOW: 16\nDEF: 18\nHP: ${60 + at}\n${spellsOf(at)}`).join('');
