import { MAX_FILE_BYTES } from '../limits.js';
import { describeOtherFormat, NOT_TEXT } from './not-text.js';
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

export type Charset = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export const FILE_TOO_LARGE = `This file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB. Make it smaller.`;

const SAVE_AS_UTF8 = 'Save the file as UTF-8.';
export const LINE_END = /\r\r?\n|[\r\n\u2028\u2029]/;
const SAMPLE_LENGTH = 4096;

function utf16Order(bytes: Uint8Array): Charset | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // With no byte order mark, the zero halves of digits and spaces give the order away.
  const sample = bytes.subarray(0, SAMPLE_LENGTH);
  const [even, odd] = [0, 1].map((half) => sample.filter((byte, at) => byte === 0 && at % 2 === half).length);
  if (Math.max(even, odd) < sample.length / 8) return undefined;
  if (odd > 4 * even) return 'utf-16le';
  return even > 4 * odd ? 'utf-16be' : undefined;
}

export function charsetOf(bytes: Uint8Array): Charset {
  const order = utf16Order(bytes);
  if (order) return order;
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return 'windows-1252';
  }
}

function decodeAs(charset: Charset, bytes: Uint8Array): string {
  // Node 20 gets Windows-1252's 0x80 to 0x9F right only when streaming.
  return new TextDecoder(charset).decode(bytes, { stream: charset === 'windows-1252' });
}

function looksBinary(text: string, charset: Charset): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(/[^\t\r\n -~\u00a0-\uffff]/g)?.length ?? 0;
  return controls > sample.length * (charset === 'windows-1252' ? 0.05 : 0.3);
}

/** A file pasted together from two editors can be part UTF-8, so each line is judged by itself. */
function decodeLegacyLines(bytes: Uint8Array, findings: Findings): string[] {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const asciiLineEnd = /\r\r?\n|[\r\n]/;
  const legacy = decodeAs('windows-1252', bytes.subarray(hasMark ? 3 : 0)).split(asciiLineEnd);
  return decodeAs('utf-8', bytes)
    .split(asciiLineEnd)
    .map((text, index) => {
      if (!text.includes('\ufffd')) return text;
      const message =
        'This is not UTF-8, so it was read as Windows-1252. If a name looks wrong, save the file as UTF-8.';
      findings.note('lines in an older encoding', index + 1, message);
      return legacy[index];
    });
}

function whyUnreadable(bytes: Uint8Array): string | undefined {
  if (bytes.length > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  if (['255,254,0,0', '0,0,254,255'].includes(bytes.subarray(0, 4).join())) {
    return `This file is UTF-32, which is not read. ${SAVE_AS_UTF8}`;
  }
  return describeOtherFormat(bytes);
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
  const reason = whyUnreadable(bytes);
  if (reason) return refuse(reason);

  const charset = charsetOf(bytes);
  const whole = decodeAs(charset, bytes);
  if (looksBinary(whole, charset)) return refuse(NOT_TEXT);

  const texts = charset === 'windows-1252' ? decodeLegacyLines(bytes, findings) : whole.split(LINE_END);
  const lines: Line[] = [];
  texts.forEach((raw, index) => {
    // Zero-width spaces come with text copied from the web, a byte order mark with joined files, Ctrl-Z from DOS.
    // oxlint-disable-next-line no-control-regex
    const text = raw.replace(/[\u200b\u2060\ufeff\x00\x1a]/g, '').trimEnd();
    if (text !== '') lines.push({ number: index + 1, text });
  });
  return lines.length > 0 ? lines : refuse('This file is empty. Type into it, save it, and try again.');
}
