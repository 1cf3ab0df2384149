import {
  type CommandName,
  GAME_OPTIONS,
  type GameOptions,
  readOptions,
  spellingsOf,
} from '../../core/api/options.js';
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH } from '../../core/limits.js';
import { FILE_TOO_LARGE, type InputFile } from '../../core/text/decode.js';
import { cleanText, quote, shorten } from '../../core/text/words.js';

/** A request that is wrong before any file is read. */
export class BadRequest extends Error {
  constructor(
    readonly status: 400 | 413,
    readonly part: string,
    message: string,
  ) {
    super(message);
  }
}

const FLAGS = new Map([
  ...['true', '1', 'on', 'yes'].map((word): [string, boolean] => [word, true]),
  ...['false', '0', 'off', 'no'].map((word): [string, boolean] => [word, false]),
]);

/** The parts of a multipart body, checked as they are taken. */
export class Form {
  private constructor(private readonly parts: FormData) {}

  static async of(request: Request): Promise<Form> {
    try {
      return new Form(await request.formData());
    } catch {
      throw new BadRequest(400, 'body', 'The body is no form. Send it as multipart/form-data.');
    }
  }

  async optionalFile(part: string): Promise<InputFile | undefined> {
    const value = this.parts.get(part);
    // A browser's form sends a file with no name and no bytes when none was chosen.
    if (
      value === null ||
      value === '' ||
      (typeof value !== 'string' && value.name === '' && value.size === 0)
    )
      return undefined;
    const given = typeof value === 'string' ? '' : cleanText(shorten(value.name, MAX_TEXT_LENGTH));
    const name = given === '' || given === 'blob' ? `${part}.txt` : given;
    const bytes = new Uint8Array(await new Blob([value]).arrayBuffer());
    if (bytes.length > MAX_FILE_BYTES) throw new BadRequest(413, name, FILE_TOO_LARGE);
    return { name, bytes };
  }

  async file(part: string): Promise<InputFile> {
    const file = await this.optionalFile(part);
    if (!file)
      throw new BadRequest(400, part, `The form has no "${part}". Send the file in a part with that name.`);
    return file;
  }

  options(command: CommandName): GameOptions {
    return readOptions(GAME_OPTIONS, command, (name, option) => {
      if (option.kind === 'text') return this.text(name);
      return option.kind === 'flag' ? this.choice(name, FLAGS) : this.choice(name, spellingsOf(option));
    });
  }

  text(part: string): string | undefined {
    const value = this.parts.get(part) ?? '';
    if (typeof value !== 'string') throw new BadRequest(400, part, `"${part}" is a file. Send it as text.`);
    return value === '' ? undefined : value;
  }

  private choice<T>(part: string, choices: Map<string, T>): T | undefined {
    const word = this.text(part);
    if (word === undefined || choices.has(word.toLowerCase())) return choices.get(word?.toLowerCase() ?? '');
    throw new BadRequest(
      400,
      part,
      `"${part}" is ${quote(word)}. Send one of: ${[...choices.keys()].join(', ')}.`,
    );
  }
}
