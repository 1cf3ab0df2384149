import { charsetOf, type InputFile } from './decode.js';

/** A file's whole text, as it was written. A byte order mark is kept, since Excel needs it. */
export function textIn(bytes: Uint8Array): string {
  return new TextDecoder(charsetOf(bytes), { ignoreBOM: true }).decode(bytes, { stream: true });
}

export function fileOfText(name: string, text: string): InputFile {
  return { name, bytes: new TextEncoder().encode(text) };
}
