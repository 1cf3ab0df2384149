import characters from '../../examples/characters.txt?raw';
import duel from '../../examples/duel.txt?raw';
import type { DiscordOptions } from './options.js';

interface FileSlot {
  /** The slash command's option, and the part of the run function's form. */
  option: string;
  part: string;
  formLabel: string;
  formHint: string;
  /** Only the first file is required, and only it has an example. */
  example?: string;
}

/** All that differs between starting one game and the other. */
interface GameCommand {
  route: '/battles' | '/sessions';
  title: string;
  files: FileSlot[];
}

export const GAME_COMMANDS: Record<'battle' | 'session', GameCommand> = {
  battle: {
    route: '/battles',
    title: "Wizards' tournament",
    files: [
      {
        option: 'file',
        part: 'roster',
        formLabel: 'Roster',
        formHint: 'Type over the example. Each wizard needs Name, POW and DEF.',
        example: duel,
      },
    ],
  },
  session: {
    route: '/sessions',
    title: "The party's free-for-all",
    files: [
      {
        option: 'characters',
        part: 'characters',
        formLabel: 'Moves and characters',
        formHint: 'Type over the example. Put commas between the columns.',
        example: characters,
      },
      {
        option: 'session',
        part: 'session',
        formLabel: 'Attacks',
        formHint: 'One a line: attacker, move, target, roll. Leave it empty to let the dice play.',
      },
    ],
  },
};

export interface PlayRequest extends DiscordOptions {
  game: keyof typeof GAME_COMMANDS;
}
