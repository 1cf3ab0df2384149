// A challenge and a sign-up are each a stored document that is shown as one message, and has work to do at certain times.
// Both the message and the work follow from what is stored, so after a crash or an outage they are simply worked out again.
import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import type { Chat } from '../discord/chat.js';
import type { Denied } from '../errors.js';
import type { Post } from '../messages/post.js';
import { snowflake } from '../ids.js';
import type { Logger } from '../log.js';
import type { Playbacks } from '../playback/playbacks.js';
import type { Presence } from './presence.js';

export const MESSAGE_FIELDS = {
  id: z.string(),
  /** The bot that posts it. Older documents may lack it. */
  applicationId: z.optional(snowflake),
  guildId: z.nullable(snowflake),
  channelId: snowflake,
  /** Null until its message is posted. */
  messageId: z.nullable(snowflake),
  /** Set while a message is being posted, to the id of the command, press or message that came just before it. After a crash, the message is looked for from there. */
  postingAfter: z.optional(snowflake),
  /** A hash of what its message says, so that a restart edits only what has changed. */
  shown: z.optional(z.string()),
};
export type MessageDocument = z.infer<z.ZodMiniObject<typeof MESSAGE_FIELDS>> & { format: number };

export interface StoredMessageHooks<T> {
  kind: DocumentKind<T>;
  /** Its `pings` are pinged by a post, and stay highlighted in an edit. */
  render(document: T): Post | Promise<Post>;
  /** When `onDue` is next to be called, in milliseconds since 1970. */
  dueAt(document: T): number | undefined;
  /** If it leaves the document as it was, or throws, it is called again in a while. */
  onDue(document: T): Promise<unknown>;
  /** A document that is over is deleted, once its message has been brought up to date. */
  isOver(document: T): boolean;
  /** True if a post that did not get through is to be made again. By default it is given up, since its asker was told. */
  mustPost?(document: T): boolean;
  /** Called before a post that Discord refused is given up. */
  onRefused?(document: T, error: Denied): Promise<void>;
}

export interface StoredMessageDeps {
  store: Store;
  chat: Chat;
  log: Logger;
  presence: Presence;
  playbacks: Playbacks;
  botId: () => string;
  /** Between two edits of one message. */
  editGapMs: number;
}
