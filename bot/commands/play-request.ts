import characters from '../../examples/characters.txt?raw';
import duel from '../../examples/duel.txt?raw';
import type { Options } from './interaction.js';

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

export interface PlayRequest {
  game: keyof typeof GAME_COMMANDS;
  seed?: string;
  sort?: string;
  strict: boolean;
  control: 'anyone' | 'host';
  thread: boolean;
  autoplay: boolean;
}

/** `options` is a slash command's, or a form's stand-in for them. */
export function playRequest(game: PlayRequest['game'], options: Pick<Options, 'text'>): PlayRequest {
  const flag = (name: string): boolean => options.text(name) === 'true';
  const control = options.text('control') === 'host' ? 'host' : 'anyone';
  return {
    game,
    seed: options.text('seed'),
    sort: options.text('sort'),
    strict: flag('strict'),
    control,
    thread: flag('thread'),
    autoplay: flag('autoplay'),
  };
}
