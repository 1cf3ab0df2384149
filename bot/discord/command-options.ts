import {
  type APIApplicationCommandInteractionDataOption,
  type APIAttachment,
  type APIInteractionDataResolved,
  type APIRole,
  type APIUser,
  ApplicationCommandOptionType,
} from 'discord.js';

interface ValueTypes {
  String: string;
  Integer: number;
  Boolean: boolean;
  User: APIUser;
  Role: APIRole;
  Attachment: APIAttachment;
}

export interface Suggestion {
  /** What the user sees. */
  name: string;
  value: string;
}

export interface CommandOption {
  type: keyof ValueTypes;
  description: string;
  required?: boolean;
  choices?: readonly string[];
  /** Limits, under Discord's own names. */
  max_length?: number;
  min_value?: number;
  max_value?: number;
  /** Offers values while the user types. They can still send any text. */
  suggest?: (typed: string) => Promise<Suggestion[]>;
}

export type CommandOptions = Record<string, CommandOption>;

type ValueOf<Option extends CommandOption> =
  | (Option extends { choices: readonly (infer Choice)[] } ? Choice : ValueTypes[Option['type']])
  | (Option extends { required: true } ? never : undefined);

/** What a command's handler is given: a value of the right type for each option. */
export type TypedValues<Options extends CommandOptions> = { [Name in keyof Options]: ValueOf<Options[Name]> };

/** The options, as Discord takes them when a command is registered. */
export function optionDefinitions(options: CommandOptions): object[] {
  return Object.entries(options).map(([name, { type, choices, suggest, ...rest }]) => ({
    ...rest,
    name,
    type: ApplicationCommandOptionType[type],
    ...(choices && { choices: choices.map((value) => ({ name: value, value })) }),
    ...(suggest && { autocomplete: true }),
  }));
}

/** What was typed, by option name. Discord sends a user, role or file as an id, with the thing itself in `resolved`. */
export function typedValues(
  typed: APIApplicationCommandInteractionDataOption[],
  resolved: APIInteractionDataResolved = {},
): Record<string, unknown> {
  const valueOf = (option: APIApplicationCommandInteractionDataOption): unknown => {
    if (option.type === ApplicationCommandOptionType.User) return resolved.users?.[option.value];
    if (option.type === ApplicationCommandOptionType.Role) return resolved.roles?.[option.value];
    if (option.type === ApplicationCommandOptionType.Attachment) return resolved.attachments?.[option.value];
    return 'value' in option ? option.value : undefined;
  };
  return Object.fromEntries(typed.map((option) => [option.name, valueOf(option)]));
}
