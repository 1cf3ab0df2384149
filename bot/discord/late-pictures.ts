import type { RequestData } from 'discord.js';
import { expiringCache } from '../async/expiring-cache.js';
import { HOUR_MS } from '../durations.js';
import type { Post } from '../format/post.js';
import { NO_MENTIONS } from './rest.js';

/** The picture that each recent message has, or is about to get. */
const wanted = expiringCache<string>(HOUR_MS, 20_000);

/**
 * Adds a post's picture to its message, once it is drawn. Nothing waits for this. A message is whole without its picture,
 * so a failure is let go, and the next edit tries again.
 */
export function addPictureLater(
  messageId: string,
  { picture, files = [] }: Post,
  edit: (request: RequestData) => Promise<unknown>,
): void {
  // The edit would replace the message's other files.
  if (files.length > 0) wanted.delete(messageId);
  if (!picture || files.length > 0 || wanted.get(messageId) === picture.key) return;
  wanted.set(messageId, picture.key);
  const attach = async (): Promise<void> => {
    const { name, bytes, description } = await picture.draw();
    if (wanted.get(messageId) !== picture.key) return;
    await edit({
      body: { attachments: [{ id: '0', filename: name, description }], ...NO_MENTIONS },
      files: [{ name, data: Buffer.from(bytes) }],
    });
  };
  attach().catch(() => wanted.get(messageId) === picture.key && wanted.delete(messageId));
}
