import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord.js';
import { type Button, buttonRows } from '../messages/buttons.js';
import type { Post } from '../messages/post.js';
import { ARROW } from './arrow.js';
import { addPictureLater } from './late-pictures.js';
import { sendWhatCanBeSent } from './refused-parts.js';
import type { RequestQueue, Urgency } from './request-queue.js';
import { ask, isDenied, messageRequest, NO_MENTIONS, type Rest } from './rest.js';

const NONCE_ATTEMPTS = 4;
/** A picture's urgency, by that of its message. Only the picture of a game that plays by itself may be dropped. */
const PICTURE_URGENCY: Partial<Record<Urgency, Urgency>> = { asked: 'step', step: 'picture' };

/** Posts and edits a channel's messages. It needs only ids, so nothing is fetched or cached first. */
export class Chat {
  private readonly rest: Rest;

  constructor(
    private readonly requests: RequestQueue,
    private readonly urgency: Urgency = 'asked',
    noteWait?: (waitedMs: number) => void,
  ) {
    this.rest = requests.as(urgency, noteWait);
  }

  get isTooBusyForExtras(): boolean {
    return this.requests.isTooBusyForExtras;
  }

  as(urgency: Urgency, noteWait?: (waitedMs: number) => void): Chat {
    return new Chat(this.requests, urgency, noteWait);
  }

  /** With the nonce, a request that is retried gives back the first message in place of making a second. */
  async post(channelId: string, post: Post, nonce: string): Promise<string> {
    for (let attempt = 0; ; attempt++) {
      const fields = { nonce: attempt === 0 ? nonce : `${nonce}x${attempt}`, enforce_nonce: true };
      const send = (sendable: Post): Promise<APIMessage> =>
        ask(this.rest.post(Routes.channelMessages(channelId), messageRequest(sendable, fields)));
      try {
        const message = await sendWhatCanBeSent(post, send);
        this.addPicture(channelId, message, post);
        return message.id;
      } catch (error) {
        // The message that had this nonce has been deleted.
        if (!isDenied(error, RESTJSONErrorCodes.UnknownMessage) || attempt === NONCE_ATTEMPTS) throw error;
      }
    }
  }

  /** An edit notifies nobody: its `pings` only stay highlighted. Without files in the post, the message keeps those that it has. */
  async edit(channelId: string, messageId: string, post: Post): Promise<void> {
    const message = await sendWhatCanBeSent<APIMessage>(post, (sendable) =>
      ask(this.rest.patch(Routes.channelMessage(channelId, messageId), messageRequest(sendable))),
    );
    this.addPicture(channelId, message, post);
  }

  /** Up to 100 messages that follow the one with that id. With no id, the latest 100. */
  messagesAfter(channelId: string, after: string | undefined): Promise<APIMessage[]> {
    const query = new URLSearchParams({ limit: '100', ...(after && { after }) });
    return ask(this.rest.get(Routes.channelMessages(channelId), { query }));
  }

  /** '0' for a channel with no messages. */
  async newestId(channelId: string): Promise<string> {
    const query = new URLSearchParams({ limit: '1' });
    return (
      (await ask<APIMessage[]>(this.rest.get(Routes.channelMessages(channelId), { query }))).at(0)?.id ?? '0'
    );
  }

  async addArrow(channelId: string, messageId: string): Promise<void> {
    await ask(
      this.rest.put(Routes.channelMessageOwnReaction(channelId, messageId, encodeURIComponent(ARROW))),
    );
  }

  private addPicture(channelId: string, message: APIMessage, post: Post): void {
    if (this.urgency === 'step' && this.isTooBusyForExtras) return;
    const rest = this.requests.as(PICTURE_URGENCY[this.urgency] ?? 'background');
    const route = Routes.channelMessage(channelId, message.id);
    addPictureLater(this.requests, message, post, (request) => ask(rest.patch(route, request)));
  }

  async setButtons(channelId: string, messageId: string, buttons: Button[]): Promise<void> {
    await ask(
      this.rest.patch(Routes.channelMessage(channelId, messageId), {
        body: { components: buttonRows(buttons), ...NO_MENTIONS },
      }),
    );
  }
}
