import {
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
  SlashCommandBuilder,
} from 'discord.js';
import { type CommandName, optionsOf, type OptionSpec } from '../../../core/api/options.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import { MAX_TOURNAMENT_NAME_LENGTH, WEEK_MS } from '../tournaments/sign-up.js';
import { DISCORD_OPTIONS } from './options.js';

type AddOption = (command: SlashCommandBuilder) => unknown;

const attachment =
  (name: string, description: string, required = false): AddOption =>
  (command) =>
    command.addAttachmentOption((option) =>
      option.setName(name).setDescription(description).setRequired(required),
    );

const inServersOnly: AddOption = (command) => command.setContexts(InteractionContextType.Guild);

function declared(name: string, option: OptionSpec): AddOption {
  const help = option.kind === 'choice' ? `${option.help} (default: ${option.choices[0]})` : option.help;
  return (command) => {
    if (option.kind === 'flag')
      return command.addBooleanOption((flag) => flag.setName(name).setDescription(help));
    return command.addStringOption((text) => {
      text.setName(name).setDescription(help);
      return option.kind === 'text'
        ? text.setMaxLength(MAX_TEXT_LENGTH)
        : text.addChoices(option.choices.map((value) => ({ name: value, value })));
    });
  };
}

const optionsFor = (name: CommandName): AddOption[] =>
  optionsOf(DISCORD_OPTIONS, name).map((entry) => declared(...entry));

function command(
  name: string,
  description: string,
  options: AddOption[] = [],
): RESTPutAPIApplicationCommandsJSONBody[number] {
  const builder = new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    // Installed on a user alone, the bot could post only five messages and would see no reactions.
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall)
    .setContexts(InteractionContextType.Guild, InteractionContextType.BotDM);
  for (const add of options) add(builder);
  return builder.toJSON();
}

export const COMMANDS: RESTPutAPIApplicationCommandsJSONBody = [
  command('battle', 'Play a tournament of wizards, round by round', [
    attachment('file', 'The roster. Leave it out to type one in a form'),
    ...optionsFor('battle'),
  ]),
  command('session', "Play a party's free-for-all, round by round", [
    attachment('characters', 'characters.txt. Leave it out to type it in a form'),
    attachment('session', 'session.txt. Leave it out to let the dice play'),
    ...optionsFor('session'),
  ]),
  command('odds', "Who would win: exact chances and advice for a roster, or a party's odds", [
    attachment('file', 'A roster or a party. Leave it out to type one in a form'),
    ...optionsFor('odds'),
  ]),
  command('check', 'Check a file for problems. Only you see the answer', [
    attachment('file', 'A roster, or characters.txt', true),
    attachment('session', 'session.txt, to check against the characters'),
    ...optionsFor('check'),
  ]),
  command('wizard', 'See your own wizard, and change it'),
  command('duel', 'Challenge a member to a duel of wizards', [
    (builder) =>
      builder.addUserOption((option) =>
        option.setName('opponent').setDescription('Leave it out to challenge anyone'),
      ),
  ]),
  command('tournament', "Open a sign-up for a knockout of members' wizards", [
    inServersOnly,
    (builder) =>
      builder.addStringOption((option) =>
        option.setName('name').setDescription('What to call it').setMaxLength(MAX_TOURNAMENT_NAME_LENGTH),
      ),
    (builder) =>
      builder.addIntegerOption((option) =>
        option
          .setName('starts_in')
          .setDescription('Start by itself after this many minutes')
          .setMinValue(1)
          .setMaxValue(WEEK_MS / 60_000),
      ),
  ]),
  command('standings', "This server's table, and its latest tournaments", [inServersOnly]),
  command('forget', 'See what is stored about you, and delete it'),
  command('resume', "Post this channel's current round, or its sign-up, again"),
  command('help', 'How to play, with example files'),
];
