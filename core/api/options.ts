// An option is declared here once. The slash command, its form, the HTTP route and the terminal's flag follow from it.
// Those that only Discord has are in bot/features/files/options.ts.
import { RULESET_NAMES, TARGETINGS } from '../dnd/ruleset.js';
import { FORMAT_NAMES } from '../wizards/tournament/formats/formats.js';

export type CommandName = 'battle' | 'session' | 'odds' | 'check';

interface Described {
  /** At most 100 characters, which is Discord's limit. */
  help: string;
  commands: readonly CommandName[];
}

/** A form's id carries flags and choices as a letter each, and has to be read by every later release. */
interface Lettered extends Described {
  letter: string;
}

export type OptionSpec =
  | (Described & { kind: 'text'; label: string })
  | (Lettered & { kind: 'flag' })
  | (Lettered & {
      kind: 'choice';
      /** The first is the default. A form's id holds the position, so add new ones at the end. */
      choices: readonly string[];
      /** What happens without it, if that is none of the choices. */
      whenAbsent?: string;
      /** Other spellings, for HTTP and the terminal. */
      aliases?: Record<string, string>;
    });

export type OptionTable = Record<string, OptionSpec>;

type ValueOf<O> = O extends { choices: readonly (infer Choice)[] }
  ? Choice | (O extends { whenAbsent: string } ? undefined : never)
  : O extends { kind: 'flag' }
    ? boolean
    : string | undefined;

export type OptionValues<Table extends OptionTable> = {
  -readonly [Name in keyof Table]: ValueOf<Table[Name]>;
};

export const GAME_OPTIONS = {
  format: {
    kind: 'choice',
    letter: 'f',
    help: 'Who fights whom. In the default, everyone fights everyone',
    choices: FORMAT_NAMES,
    commands: ['battle', 'odds'],
  },
  sort: {
    kind: 'choice',
    letter: 'o',
    help: 'The order of alive.txt',
    choices: ['file', 'name', 'hp'],
    aliases: { n: 'name', h: 'hp' },
    commands: ['session'],
  },
  rules: {
    kind: 'choice',
    letter: 'r',
    help: 'The rules of a D&D fight',
    choices: RULESET_NAMES,
    whenAbsent: '5e if the file has levels, monsters or abilities',
    commands: ['session', 'odds', 'check'],
  },
  targets: {
    kind: 'choice',
    letter: 'g',
    help: 'Whom an attack goes at, under the 5e rules',
    choices: TARGETINGS,
    whenAbsent: 'usual, or random for a file of plain rows',
    commands: ['session'],
  },
  seed: {
    kind: 'text',
    label: 'Seed',
    help: 'The same files and seed always give the same game',
    commands: ['battle', 'session'],
  },
  strict: {
    kind: 'flag',
    letter: 's',
    help: 'Refuse loose spacing, tables and other liberties in a file',
    commands: ['battle', 'session', 'odds', 'check'],
  },
} as const satisfies OptionTable;

export type GameOptions = OptionValues<typeof GAME_OPTIONS>;

export function optionsOf(table: OptionTable, command: CommandName): [name: string, option: OptionSpec][] {
  return Object.entries(table).filter(([, { commands }]) => commands.includes(command));
}

/** Every word that a choice takes, with the choice that it means. */
export function spellingsOf({ choices, aliases = {} }: OptionSpec & { kind: 'choice' }): Map<string, string> {
  return new Map([
    ...choices.map((choice): [string, string] => [choice, choice]),
    ...Object.entries(aliases),
  ]);
}

/** A value for every option of a table. `given` is asked for those of the command, and the rest get their defaults. */
export function readOptions<Table extends OptionTable>(
  table: Table,
  command: CommandName,
  given: (name: string, option: OptionSpec) => string | boolean | undefined,
): OptionValues<Table> {
  const valueOf = (name: string, option: OptionSpec): string | boolean | undefined => {
    const value = option.commands.includes(command) ? given(name, option) : undefined;
    if (option.kind === 'flag') return String(value) === 'true';
    if (option.kind === 'choice')
      return spellingsOf(option).get(String(value)) ?? (option.whenAbsent ? undefined : option.choices[0]);
    return value === undefined ? undefined : String(value);
  };
  return Object.fromEntries(
    Object.entries(table).map(([name, option]) => [name, valueOf(name, option)]),
  ) as OptionValues<Table>;
}
