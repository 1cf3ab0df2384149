import type { APIAttachment } from 'discord.js';
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH } from '../../core/limits.js';
import { FILE_TOO_LARGE, type InputFile } from '../../core/text/decode.js';
import { cleanText, shorten } from '../../core/text/words.js';
import { Declined } from '../errors.js';
import { md } from '../messages/markdown.js';

export const DISCORD_FILE_ORIGINS = ['https://cdn.discordapp.com', 'https://media.discordapp.net'];

const TIMEOUT_MS = 20_000;

/** Undefined as soon as it passes the limit. */
async function fetchCapped(url: string): Promise<Uint8Array | undefined> {
  const response = await fetch(url, { redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) });
  const reader = response.body?.getReader();
  try {
    if (!response.ok || !reader) throw new Error(`status ${response.status}`);
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      size += chunk.value.length;
      if (size > MAX_FILE_BYTES) return undefined;
      chunks.push(chunk.value);
    }
    return new Uint8Array(Buffer.concat(chunks));
  } finally {
    await reader?.cancel();
  }
}

/** Downloads only from Discord. The address expires, so it is never stored. */
export async function download(attachment: APIAttachment, origins: string[]): Promise<InputFile> {
  const name = cleanText(shorten(attachment.filename, MAX_TEXT_LENGTH));
  const declined = (reason: string): Declined => new Declined(md`❌ **${name}**: ${reason}`.markdown);
  if (attachment.size > MAX_FILE_BYTES) throw declined(FILE_TOO_LARGE);
  if (!origins.includes(new URL(attachment.url).origin))
    throw declined('I download files only from Discord. Attach it again.');

  const bytes = await fetchCapped(attachment.url).catch(() => {
    throw declined('I could not download this from Discord. Attach it again.');
  });
  if (!bytes) throw declined(FILE_TOO_LARGE);
  return { name, bytes };
}
