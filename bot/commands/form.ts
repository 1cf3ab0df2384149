import {
  type APIModalInteractionResponseCallbackData,
  type APIModalSubmission,
  ComponentType,
  LabelBuilder,
  ModalBuilder,
  TextInputBuilder,
  TextInputStyle,
} from 'discord.js';
import { MAX_TEXT_LENGTH } from '../../core/limits.js';
import type { InputFile } from '../../core/text/decode.js';
import { GAME_COMMANDS, type PlayRequest, playRequest } from './play-request.js';

const MAX_TYPED_LENGTH = 4000;

/** The options ride in the form's id, so it works across a restart. A seed is too long for that, and gets a box. */
export function formFor({
  game,
  seed,
  sort = 'file',
  strict,
  control,
  thread,
  autoplay,
}: PlayRequest): APIModalInteractionResponseCallbackData {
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
  if (seed) {
    const input = new TextInputBuilder()
      .setCustomId('seed')
      .setStyle(TextInputStyle.Short)
      .setMaxLength(MAX_TEXT_LENGTH)
      .setRequired(false);
    boxes.push(new LabelBuilder().setLabel('Seed').setTextInputComponent(input.setValue(seed)));
  }
  const options = new URLSearchParams({
    game,
    sort,
    control,
    strict: String(strict),
    thread: String(thread),
    autoplay: String(autoplay),
  });
  return new ModalBuilder()
    .setCustomId(options.toString())
    .setTitle(title)
    .addLabelComponents(boxes)
    .toJSON();
}

/** The request that a filled-in form makes, with a file or undefined for each of the game's. */
export function readForm({ custom_id: id, components }: APIModalSubmission): {
  request: PlayRequest;
  files: (InputFile | undefined)[];
} {
  const values = new Map(new URLSearchParams(id));
  for (const row of components) {
    const inputs =
      row.type === ComponentType.Label ? [row.component] : 'components' in row ? row.components : [];
    for (const input of inputs)
      if (input.type === ComponentType.TextInput && input.value?.trim())
        values.set(input.custom_id, input.value);
  }
  const request = playRequest(values.get('game') === 'session' ? 'session' : 'battle', {
    text: (name) => values.get(name),
  });
  const files = GAME_COMMANDS[request.game].files.map(({ part, example }) =>
    values.has(part) || example
      ? { name: `${part}.txt`, bytes: new TextEncoder().encode(values.get(part)) }
      : undefined,
  );
  return { request, files };
}
