import { MAX_FILE_BYTES } from '../limits.js';
import { type Charset, charsetOf, textIn } from './charset.js';
import { describeOtherFileType, NOT_TEXT } from './not-text.js';
import { Findings } from './problems.js';

/** A file as the user gave it. The name is used only in messages. */
export interface InputFile {
  name: string;
  bytes: Uint8Array;
}

export interface Line {
  /** From 1. */
  number: number;
  text: string;
}

export const FILE_TOO_LARGE = `This file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB. Make it smaller.`;

export const LINE_END = /\r\r?\n|[\r\n\u2028\u2029]/;
const SAMPLE_LENGTH = 4096;

function looksBinary(text: string, charset: Charset): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(/[^\t\r\n -~\u00a0-\uffff]/g)?.length ?? 0;
  return controls > sample.length * (charset === 'windows-1252' ? 0.05 : 0.3);
}

function noteEncoding(lines: Line[], charset: Charset, findings: Findings): void {
  const isWindows1252 = charset === 'windows-1252';
  const doubtful = lines.find(({ text }) =>
    isWindows1252 ? /[^\t -~]/.test(text) : text.includes('\ufffd'),
  );
  const what = isWindows1252
    ? 'This is not UTF-8, so it was read as Windows-1252'
    : 'This line has a character that could not be read, and is shown as \ufffd';
  if (doubtful)
    findings.note('encoding', doubtful.number, `${what}. If a name looks wrong, save the file as UTF-8.`);
}

/** A file's lines, decoded once for all who look at them. */
export class DecodedFile {
  readonly name: string;
  /** Undefined if the file holds no text. */
  readonly lines: Line[] | undefined;
  private readonly decoding: Findings;

  constructor(file: InputFile | { name: string; lines: Line[]; findings: Findings }) {
    this.name = file.name;
    this.decoding = 'bytes' in file ? new Findings(file.name) : file.findings;
    this.lines = 'bytes' in file ? decodeLines(file.bytes, this.decoding) : file.lines;
  }

  /** The file with each line rewritten, and a note that says so. Undefined if no line changes, or none is left. */
  rewritten(rewrite: (text: string) => string): DecodedFile | undefined {
    if (!this.lines?.some(({ text }) => rewrite(text) !== text)) return undefined;
    const findings = this.newFindings();
    const lines: Line[] = [];
    for (const line of this.lines) {
      const text = rewrite(line.text);
      if (text !== line.text) findings.noteDressing(line, text);
      if (text.trim() !== '') lines.push({ number: line.number, text });
    }
    return lines.length > 0 ? new DecodedFile({ name: this.name, lines, findings }) : undefined;
  }

  /** The file with only some of its lines. */
  withLines(lines: Line[]): DecodedFile {
    return new DecodedFile({ name: this.name, lines, findings: this.decoding });
  }

  /** Findings for one reading of the file, which start with what decoding found. */
  newFindings(): Findings {
    return this.decoding.copy();
  }
}

/** The lines that hold anything, without trailing space. Undefined, with a problem, if there is no text. */
function decodeLines(bytes: Uint8Array, findings: Findings): Line[] | undefined {
  const refuse = (message: string): undefined => findings.problem(null, message);
  const reason = bytes.length > MAX_FILE_BYTES ? FILE_TOO_LARGE : describeOtherFileType(bytes);
  if (reason) return refuse(reason);

  const charset = charsetOf(bytes);
  const whole = textIn(bytes, charset);
  if (looksBinary(whole, charset)) return refuse(NOT_TEXT);

  const lines: Line[] = [];
  whole.split(LINE_END).forEach((raw, index) => {
    // Zero-width spaces come with text copied from the web, a byte order mark with joined files, Ctrl-Z from DOS.
    // oxlint-disable-next-line no-control-regex
    const text = raw.replace(/[\u200b\u2060\ufeff\x00\x1a]/g, '').trimEnd();
    if (text !== '') lines.push({ number: index + 1, text });
  });
  noteEncoding(lines, charset, findings);
  return lines.length > 0 ? lines : refuse('This file is empty. Type into it, save it, and try again.');
}
