import type { DiscordOptions } from './options.js';
import characters from '../../../examples/characters.txt?raw';
import duel from '../../../examples/duel.txt?raw';

interface FileSlot {
  /** Its name in the run function's form. */
  part: string;
  formLabel: string;
  formHint: string;
  /** Only the first file is required, and only it has an example. */
  example?: string;
}

/** All that differs between the commands that take their files as attachments or from a form. */
interface FileCommand {
  title: string;
  files: FileSlot[];
}

const ROSTER: FileSlot = {
  part: 'roster',
  formLabel: 'Roster',
  formHint: 'Type over the example. Each wizard needs Name, POW and DEF.',
  example: `# POW helps to hit, and DEF to be missed. HP is 40 if left out.
# ATT: chance, most damage, spell name
# HEAL_SPELL: chance, most healed, only below this HP
# ENVIRONMENTAL: chance, damage a round, rounds, spell name
# WIMPY_CHANCE: chance to flee, only below this HP

${duel}`,
};

export const FILE_COMMANDS: Record<'battle' | 'session' | 'odds', FileCommand> = {
  battle: { title: "Wizards' tournament", files: [ROSTER] },
  odds: {
    title: 'The odds',
    files: [
      {
        ...ROSTER,
        formLabel: 'A roster, or a party',
        formHint: "Type over the example, or paste a party's table, with stat blocks under it.",
      },
    ],
  },
  session: {
    title: "The party's free-for-all",
    files: [
      {
        part: 'characters',
        formLabel: 'Moves and characters',
        formHint:
          'Type over the example, or paste a table (Name, HP, AC, Damage, Bonus, Team) and stat blocks.',
        example: characters,
      },
      {
        part: 'session',
        formLabel: 'Attacks',
        formHint: 'One a line: attacker, move, target, roll. Leave it empty to let the dice play.',
      },
    ],
  },
};

export interface FileRequest extends DiscordOptions {
  command: keyof typeof FILE_COMMANDS;
}
