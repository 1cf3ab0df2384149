import {
  type CommandName,
  GAME_OPTIONS,
  type GameOptions,
  optionsOf,
  type OptionSpec,
  type OptionTable,
  type OptionValues,
  readOptions,
} from '../../../core/api/options.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import type { CommandOption, CommandOptions } from '../../discord/command-options.js';

const BOTH_GAMES = ['battle', 'session'] as const;

/** Every option of the slash commands that take a file: those of a game, then those of its playback. */
export const DISCORD_OPTIONS = {
  ...GAME_OPTIONS,
  control: {
    kind: 'choice',
    letter: 'c',
    help: 'Who may bring the next round',
    choices: ['anyone', 'host'],
    commands: BOTH_GAMES,
  },
  thread: { kind: 'flag', letter: 't', help: 'Play in a new thread', commands: BOTH_GAMES },
  autoplay: {
    kind: 'flag',
    letter: 'a',
    help: 'Bring a round every 3 seconds, without waiting for ▶️',
    commands: BOTH_GAMES,
  },
  live: {
    kind: 'flag',
    letter: 'l',
    help: 'Show each battle in one message that plays by itself',
    commands: BOTH_GAMES,
  },
} as const satisfies OptionTable;

export type DiscordOptions = OptionValues<typeof DISCORD_OPTIONS>;

/** The options of one command, as a slash command declares them. */
export function slashOptions(command: CommandName): CommandOptions {
  const declared = (option: OptionSpec): CommandOption => {
    if (option.kind === 'flag') return { type: 'Boolean', description: option.help };
    if (option.kind === 'text')
      return { type: 'String', description: option.help, max_length: MAX_TEXT_LENGTH };
    const { help, choices, whenAbsent } = option;
    return { type: 'String', description: `${help} (default: ${whenAbsent ?? choices[0]})`, choices };
  };
  return Object.fromEntries(
    optionsOf(DISCORD_OPTIONS, command).map(([name, option]) => [name, declared(option)]),
  );
}

export function typedOptions(command: CommandName, typed: Record<string, unknown>): DiscordOptions {
  return readOptions(DISCORD_OPTIONS, command, (name) => typed[name] as string | boolean | undefined);
}

/** Those that the run function takes, as parts of its form. */
export function gameParts(command: CommandName, options: DiscordOptions): Partial<GameOptions> {
  return Object.fromEntries(
    optionsOf(GAME_OPTIONS, command).map(([name]) => [name, options[name as keyof GameOptions]]),
  );
}

/** The flags and choices in two characters each: the letter, and a digit for the value. */
export function packOptions(command: CommandName, options: DiscordOptions): string {
  return optionsOf(DISCORD_OPTIONS, command)
    .map(([name, option]) => {
      const value = options[name as keyof DiscordOptions];
      if (option.kind === 'text' || value === undefined) return '';
      return option.letter + (option.kind === 'flag' ? Number(value) : option.choices.indexOf(String(value)));
    })
    .join('');
}

/** `text` gives the options that are too long to be packed. */
export function unpackOptions(
  command: CommandName,
  packed: string,
  text: (name: string) => string | undefined,
): DiscordOptions {
  return readOptions(DISCORD_OPTIONS, command, (name, option) => {
    if (option.kind === 'text') return text(name);
    const digit = Number(new RegExp(`${option.letter}(\\d)`).exec(packed)?.[1]);
    return option.kind === 'flag' ? digit === 1 : option.choices[digit];
  });
}
