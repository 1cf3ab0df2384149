import { analyse } from 'chardet';

const UNICODE = ['utf-16le', 'utf-16be', 'utf-8'] as const;
export type Charset = (typeof UNICODE)[number] | 'windows-1252';

/** chardet takes half a second over the largest file. */
const SAMPLE_BYTES = 65_536;
const NEWLINE = 10;
const LAST_ASCII = 127;
const UTF8_MARK = [0xef, 0xbb, 0xbf];

/** chardet ranks English with one curly quote as Windows-1252 first, so any Unicode that it finds possible is preferred. */
export function charsetOf(bytes: Uint8Array): Charset {
  if (UTF8_MARK.every((byte, at) => bytes[at] === byte)) return 'utf-8';
  // ASCII tells nothing. Without the newline, a last letter such as "é" would pass for UTF-8 that was cut short.
  const telling = bytes.subarray(
    Math.max(
      0,
      bytes.findIndex((byte) => byte > LAST_ASCII),
    ),
  );
  const sample = Uint8Array.from([...telling.subarray(0, SAMPLE_BYTES), NEWLINE]).subarray(0, SAMPLE_BYTES);
  const possible = analyse(sample).map(({ name }) => name.toLowerCase());
  return UNICODE.find((name) => possible.includes(name)) ?? 'windows-1252';
}

/** A file's whole text, as it was written. A byte order mark is kept, since Excel needs it. */
export function textIn(bytes: Uint8Array, charset = charsetOf(bytes)): string {
  // Node 20 gets Windows-1252's 0x80 to 0x9F right only when streaming.
  return new TextDecoder(charset, { ignoreBOM: true }).decode(bytes, { stream: charset === 'windows-1252' });
}
