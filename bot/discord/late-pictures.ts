import type { APIMessage, RequestData } from 'discord.js';
import { expiringCache } from '../async/expiring-cache.js';
import { HOUR_MS } from '../durations.js';
import type { Post } from '../format/post.js';
import { NO_MENTIONS } from './rest.js';

/** For each recent message: the key of the picture that it has or is about to get, and its last picture edit. */
const pictures = expiringCache<{ key: string; edited: Promise<void>; isPending: boolean }>(HOUR_MS, 20_000);

/**
 * Adds a post's picture to its message, once it is drawn. Nothing waits for this. A message's edits go one at a time, so that an older
 * picture cannot land last. If one fails, the message goes without a picture, and its next edit tries again.
 */
export function addPictureLater(
  { id, attachments }: APIMessage,
  { picture, files = [] }: Post,
  edit: (request: RequestData) => Promise<unknown>,
): void {
  // Sending files has replaced whatever the message had.
  if (files.length > 0) pictures.delete(id);
  const last = pictures.get(id);
  if (!picture) return;

  // An edit drops every attachment that it does not list.
  const kept = attachments.filter(({ filename }) => filename !== picture.name).map((one) => ({ id: one.id }));
  const hasPicture = kept.length < attachments.length;
  if (last?.key === picture.key && (last.isPending || hasPicture)) return;

  const isWanted = (): boolean => pictures.get(id)?.edited === edited;
  const attach = async (): Promise<void> => {
    const { name, bytes, description } = await picture.draw();
    if (!isWanted()) return;
    await edit({
      body: { attachments: [...kept, { id: '0', filename: name, description }], ...NO_MENTIONS },
      files: [{ name, data: Buffer.from(bytes) }],
    });
  };
  const giveUp = async (): Promise<void> => {
    if (!isWanted()) return;
    pictures.delete(id);
    if (hasPicture) await edit({ body: { attachments: kept, ...NO_MENTIONS } });
  };
  const edited: Promise<void> = (last?.edited ?? Promise.resolve())
    .then(attach)
    .catch(giveUp)
    .catch(() => {})
    .finally(() => (entry.isPending = false));
  const entry = { key: picture.key, edited, isPending: true };
  pictures.set(id, entry);
}
