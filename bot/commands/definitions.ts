import {
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPutAPIApplicationCommandsJSONBody,
  SlashCommandBuilder,
} from 'discord.js';
import { MAX_TEXT_LENGTH } from '../../core/limits.js';

type AddOption = (command: SlashCommandBuilder) => unknown;

const attachment =
  (name: string, description: string, required = false): AddOption =>
  (command) =>
    command.addAttachmentOption((option) =>
      option.setName(name).setDescription(description).setRequired(required),
    );

const flag =
  (name: string, description: string): AddOption =>
  (command) =>
    command.addBooleanOption((option) => option.setName(name).setDescription(description));

const choice =
  (name: string, description: string, values: string[]): AddOption =>
  (command) =>
    command.addStringOption((option) =>
      option
        .setName(name)
        .setDescription(description)
        .addChoices(values.map((value) => ({ name: value, value }))),
    );

const seed: AddOption = (command) =>
  command.addStringOption((option) =>
    option
      .setName('seed')
      .setDescription('The same files and seed always give the same game')
      .setMaxLength(MAX_TEXT_LENGTH),
  );

const strict = flag('strict', 'Take only the original file format, to the letter');

const PLAY_OPTIONS = [
  seed,
  strict,
  choice('control', 'Who may bring the next round (default: anyone)', ['anyone', 'host']),
  flag('thread', 'Play in a new thread'),
  flag('autoplay', 'Bring a round every 3 seconds, without waiting for ▶️'),
];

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
    ...PLAY_OPTIONS,
  ]),
  command('session', "Play a party's free-for-all, round by round", [
    attachment('characters', 'characters.txt. Leave it out to type it in a form'),
    attachment('session', 'session.txt. Leave it out to let the dice play'),
    choice('sort', 'The order of alive.txt (default: file)', ['file', 'name', 'hp']),
    ...PLAY_OPTIONS,
  ]),
  command('odds', 'Exact win chances and balance advice for a roster', [
    attachment('file', 'The roster', true),
    strict,
  ]),
  command('check', 'Check a file for problems. Only you see the answer', [
    attachment('file', 'A roster, or characters.txt', true),
    attachment('session', 'session.txt, to check against the characters'),
    strict,
  ]),
  command('resume', "Post this channel's current round again"),
  command('help', 'How to play, with example files'),
];
