import type { InputFile } from './decode.js';

export function fileOfText(name: string, text: string): InputFile {
  return { name, bytes: new TextEncoder().encode(text) };
}
