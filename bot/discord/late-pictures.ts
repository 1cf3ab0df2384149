import type { APIMessage, RequestData } from 'discord.js';
import { expiringCache } from '../async/expiring-cache.js';
import { HOUR_MS } from '../durations.js';
import type { Post } from '../messages/post.js';
import { NO_MENTIONS } from './rest.js';

interface WantedPicture {
  key: string;
  isPending: boolean;
  /** The message's last picture edit. */
  edited: Promise<unknown>;
}

/** For each sender, the picture that each of its recent messages has, or is about to get. */
const picturesBySender = new WeakMap<object, ReturnType<typeof expiringCache<WantedPicture>>>();

/**
 * Adds a post's picture to its message, once it is drawn. Nothing waits for this. A message's edits go one at a time, so that an older
 * picture cannot land last. If one fails, the message goes without a picture, and its next edit tries again.
 */
export function addPictureLater(
  sender: object,
  { id, attachments }: APIMessage,
  { picture, files = [] }: Post,
  edit: (request: RequestData) => Promise<unknown>,
): void {
  const pictures = picturesBySender.get(sender) ?? expiringCache<WantedPicture>(HOUR_MS, 20_000);
  picturesBySender.set(sender, pictures);
  // Sending files has replaced whatever the message had.
  if (files.length > 0) pictures.delete(id);
  const last = pictures.get(id);
  if (!picture) return;

  // An edit drops every attachment that it does not list.
  const kept = attachments.filter(({ filename }) => filename !== picture.name).map((one) => ({ id: one.id }));
  const hasPicture = kept.length < attachments.length;
  if (last?.key === picture.key && (last.isPending || hasPicture)) return;

  const wanted: WantedPicture = {
    key: picture.key,
    isPending: true,
    edited: last?.edited ?? Promise.resolve(),
  };
  pictures.set(id, wanted);
  const editInTurn = (request: RequestData): Promise<unknown> => {
    if (pictures.get(id) !== wanted) return Promise.resolve();
    const edited = wanted.edited.then(() => edit(request));
    wanted.edited = edited.catch(() => {});
    return edited;
  };
  picture
    .draw()
    .then(({ name, bytes, description }) =>
      editInTurn({
        body: { attachments: [...kept, { id: '0', filename: name, description }], ...NO_MENTIONS },
        files: [{ name, data: Buffer.from(bytes) }],
      }),
    )
    .catch(() => hasPicture && editInTurn({ body: { attachments: kept, ...NO_MENTIONS } }))
    .catch(() => {})
    .finally(() => (wanted.isPending = false));
}
