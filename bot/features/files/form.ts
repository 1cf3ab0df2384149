import { optionsOf } from '../../../core/api/options.js';
import { readRoster, readRosterOrParty, readSession } from '../../../core/api/read.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import type { Refusal } from '../../../core/text/problems.js';
import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import type { FilledForm, FormSpec, TextBox } from '../../discord/forms.js';
import { textFile } from '../../messages/post.js';
import { FILE_COMMANDS, type FileRequest } from './file-commands.js';
import { DISCORD_OPTIONS, type DiscordOptions, packOptions, unpackOptions } from './options.js';
import type { Uploads } from './uploads.js';

export const FILE_FORM = customId('file', { command: TEXT_FIELD, packed: TEXT_FIELD });

/** Flags and choices are packed into the form's id, so it works after a restart. A text option is too long for that, and gets a box. */
export function formFor(request: FileRequest): FormSpec {
  const { command } = request;
  const { title, files } = FILE_COMMANDS[command];
  const boxes = files.map(({ part, formLabel, formHint, example }): TextBox => ({
    name: part,
    label: formLabel,
    hint: formHint,
    value: example,
    required: example !== undefined,
  }));
  const texts = optionsOf(DISCORD_OPTIONS, command).flatMap(([name, option]): TextBox[] => {
    const value = request[name as keyof DiscordOptions];
    return option.kind === 'text' && value
      ? [{ name, label: option.label, value: String(value), maxLength: MAX_TEXT_LENGTH }]
      : [];
  });
  return {
    id: FILE_FORM.write({ command, packed: packOptions(command, request) }),
    title,
    parts: [...boxes, ...texts],
  };
}

export function requestIn(form: FilledForm, id: { command: string; packed: string }): FileRequest {
  const command = id.command === 'session' || id.command === 'odds' ? id.command : 'battle';
  return { command, ...unpackOptions(command, id.packed, (option) => form.get(option)) };
}

/** What was typed, as files that are named after their boxes. One that is required is there even if its box is blank. */
export function uploadsIn(values: FilledForm, { command }: FileRequest): Uploads {
  const slots = FILE_COMMANDS[command].files.filter(({ part, example }) => values.has(part) || example);
  return Object.fromEntries(
    slots.map(({ part, formLabel }) => [part, textFile(formLabel, values.get(part) ?? '')]),
  );
}

/** A form holds so little that it can be read at once, in time to choose between a private answer and a public one. */
export function mistakesIn(
  { roster, characters, session }: Uploads,
  { command, strict, rules }: FileRequest,
): Refusal | undefined {
  const reading = characters
    ? readSession({ characters, session }, { strict, rules })
    : roster &&
      (command === 'odds' ? readRosterOrParty(roster, { strict, rules }) : readRoster(roster, { strict }));
  return reading?.ok === false ? reading : undefined;
}
