import {
  ApplicationCommandOptionType,
  ApplicationIntegrationType,
  InteractionContextType,
  PermissionFlagsBits,
} from 'discord.js';
import { type CommandOptions, optionDefinitions, type TypedValues } from './command-options.js';
import type { Interaction } from './interaction.js';

/** A slash command: what Discord is told about it, what `/help` says of it, and what it does. */
export interface Command<Options extends CommandOptions = CommandOptions> {
  name: string;
  description: string;
  help?: { section: 'members' | 'files' | 'more' | 'organisers'; text: string };
  isForServers?: boolean;
  /** Who may use it, unless the server's own settings say otherwise. */
  permission?: keyof typeof PermissionFlagsBits;
  /** It answers only in private. So it works for a banned member, and while Discord makes the bot wait. */
  isPrivate?: boolean;
  options?: Options;
  /** A command that has these cannot be run by itself, and needs no `run`. */
  subcommands?: Command[];
  run?(interaction: Interaction, values: TypedValues<Options>): Promise<void>;
}

/** Gives `run` its values' types from `options`. */
export function slashCommand<const Options extends CommandOptions>(command: Command<Options>): Command {
  return command;
}

function basicDefinition({ name, description, options = {}, subcommands }: Command): object {
  const type = ApplicationCommandOptionType.Subcommand;
  return {
    name,
    description,
    options: subcommands?.map((one) => ({ ...basicDefinition(one), type })) ?? optionDefinitions(options),
  };
}

/** The command, as Discord takes it when it is registered. */
export function commandDefinition(command: Command): object {
  const { isForServers, permission } = command;
  return {
    ...basicDefinition(command),
    // Installed on a user alone, the bot could post only five messages and would see no reactions.
    integration_types: [ApplicationIntegrationType.GuildInstall],
    contexts: [InteractionContextType.Guild, ...(isForServers ? [] : [InteractionContextType.BotDM])],
    ...(permission && { default_member_permissions: String(PermissionFlagsBits[permission]) }),
  };
}
