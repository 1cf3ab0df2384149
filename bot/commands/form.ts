import {
  type APIModalInteractionResponseCallbackData,
  LabelBuilder,
  ModalBuilder,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';
import { optionsOf, readOptions } from '../../core/api/options.js';
import { MAX_TEXT_LENGTH } from '../../core/limits.js';
import type { InputFile } from '../../core/text/decode.js';
import type { FilledForm } from '../discord/router.js';
import { DISCORD_OPTIONS, type DiscordOptions, packOptions, unpackOptions } from './options.js';
import { GAME_COMMANDS, type PlayRequest } from './play-request.js';

const MAX_TYPED_LENGTH = 4000;

/** The first release's forms have ids like `game=battle&strict=true`, and one may be open across an upgrade. */
export const FORM_PREFIXES = ['file', 'game'];

/** Flags and choices ride in the form's id, so it works across a restart. A text is too long for that, and gets a box. */
export function formFor(request: PlayRequest): APIModalInteractionResponseCallbackData {
  const { game } = request;
  const { title, files } = GAME_COMMANDS[game];
  const boxes = files.map(({ part, formLabel, formHint, example }) => {
    const input = new TextInputBuilder()
      .setCustomId(part)
      .setStyle(TextInputStyle.Paragraph)
      .setMaxLength(MAX_TYPED_LENGTH)
      .setRequired(example !== undefined);
    return new LabelBuilder()
      .setLabel(formLabel)
      .setDescription(formHint)
      .setTextInputComponent(example ? input.setValue(example) : input);
  });
  for (const [name, option] of optionsOf(DISCORD_OPTIONS, game)) {
    const value = request[name as keyof DiscordOptions];
    if (option.kind !== 'text' || !value) continue;
    const input = new TextInputBuilder()
      .setCustomId(name)
      .setStyle(TextInputStyle.Short)
      .setMaxLength(MAX_TEXT_LENGTH)
      .setRequired(false);
    boxes.push(
      new LabelBuilder().setLabel(option.label).setTextInputComponent(input.setValue(String(value))),
    );
  }

  return new ModalBuilder()
    .setCustomId(`file:${game}:${packOptions(game, request)}`)
    .setTitle(title)
    .addLabelComponents(boxes)
    .toJSON();
}

function requestOf({ id, values }: FilledForm): PlayRequest {
  const named = new URLSearchParams(id);
  const [, command = named.get('game'), packed] = id.split(':');
  const game = command === 'session' ? 'session' : 'battle';
  const options = named.has('game')
    ? readOptions(DISCORD_OPTIONS, game, (name) => named.get(name) ?? values.get(name))
    : unpackOptions(game, packed, (name) => values.get(name));
  return { game, ...options };
}

/** The request that a filled-in form makes, with a file or undefined for each of the game's. */
export function readForm(form: FilledForm): { request: PlayRequest; files: (InputFile | undefined)[] } {
  const { values } = form;
  const request = requestOf(form);
  const files = GAME_COMMANDS[request.game].files.map(({ part, example }) =>
    values.has(part) || example
      ? { name: `${part}.txt`, bytes: new TextEncoder().encode(values.get(part)) }
      : undefined,
  );
  return { request, files };
}
