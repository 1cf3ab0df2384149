import { optionsOf, readOptions } from '../../../core/api/options.js';
import { readRoster, readRosterOrParty, readSession } from '../../../core/api/read.js';
import { MAX_TEXT_LENGTH } from '../../../core/limits.js';
import type { Refusal } from '../../../core/text/problems.js';
import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import type { FilledForm, FormSpec, TextBox } from '../../discord/forms.js';
import { textFile } from '../../format/post.js';
import { FILE_COMMANDS, type FileRequest, type Uploads } from './file-commands.js';
import { DISCORD_OPTIONS, type DiscordOptions, packOptions, unpackOptions } from './options.js';

export const FILE_FORM = customId('file', { command: TEXT_FIELD, packed: TEXT_FIELD });

/** The first release's forms have ids like `game=battle&strict=true`, and one may be open across an upgrade. */
export const FIRST_RELEASE_FORM = {
  prefix: 'game=',
  read: (id: string): URLSearchParams | undefined =>
    id.startsWith('game=') ? new URLSearchParams(id) : undefined,
};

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

export function requestIn(
  form: FilledForm,
  id: { command: string; packed: string } | URLSearchParams,
): FileRequest {
  const name = 'command' in id ? id.command : id.get('game');
  const command = name === 'session' || name === 'odds' ? name : 'battle';
  const options =
    'command' in id
      ? unpackOptions(command, id.packed, (option) => form.get(option))
      : readOptions(DISCORD_OPTIONS, command, (option) => id.get(option) ?? form.get(option));
  return { command, ...options };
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
