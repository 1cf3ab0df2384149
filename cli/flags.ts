import { type Command, Option as Flag } from 'commander';
import {
  type CommandName,
  GAME_OPTIONS,
  type GameOptions,
  optionsOf,
  readOptions,
  spellingsOf,
} from '../core/api/options.js';

/** Gives a command the flags of the options that it shares with Discord and HTTP. */
export function withGameFlags(command: Command): Command {
  for (const [name, option] of optionsOf(GAME_OPTIONS, command.name() as CommandName)) {
    const help =
      option.help[0].toLowerCase() +
      option.help.slice(1) +
      ('whenAbsent' in option ? ` (default: ${option.whenAbsent})` : '');
    const flag = new Flag(`--${name}${option.kind === 'flag' ? '' : ` <${option.kind}>`}`, help);
    if (option.kind === 'choice')
      flag
        .choices([...spellingsOf(option).keys()])
        .default(option.whenAbsent ? undefined : option.choices[0]);
    command.addOption(flag);
  }
  return command.option('--json', 'print one JSON object');
}

export type GameFlags = Partial<Record<keyof GameOptions, string | boolean>> & { json?: boolean };

export function gameOptions(command: CommandName, flags: GameFlags): GameOptions {
  return readOptions(GAME_OPTIONS, command, (name) => flags[name as keyof GameOptions]);
}
