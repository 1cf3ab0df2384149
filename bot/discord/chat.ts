import { type APIMessage, RESTJSONErrorCodes, Routes } from 'discord.js';
import { type Button, buttonRows } from '../format/buttons.js';
import type { Post } from '../format/post.js';
import { ARROW } from './arrow.js';
import { sendWhatCanBeSent } from './refused-parts.js';
import type { RequestQueue, Urgency } from './request-queue.js';
import { ask, isDenied, messageRequest, NO_MENTIONS, type Rest } from './rest.js';

const NONCE_ATTEMPTS = 4;

/** What playback writes to Discord. It needs only ids, so nothing is fetched or cached first. */
export class Chat {
  private readonly rest: Rest;

  constructor(
    private readonly requests: RequestQueue,
    urgency: Urgency = 'asked',
  ) {
    this.rest = requests.as(urgency);
  }

  as(urgency: Urgency): Chat {
    return new Chat(this.requests, urgency);
  }

  /** With the nonce, a request that is retried gives back the first message in place of making a second. */
  async post(channelId: string, post: Post, nonce: string): Promise<string> {
    for (let attempt = 0; ; attempt++) {
      const fields = { nonce: attempt === 0 ? nonce : `${nonce}x${attempt}`, enforce_nonce: true };
      const send = (sendable: Post): Promise<APIMessage> =>
        ask(this.rest.post(Routes.channelMessages(channelId), messageRequest(sendable, fields)));
      try {
        return (await sendWhatCanBeSent(post, send)).id;
      } catch (error) {
        // The message that had this nonce has been deleted.
        if (!isDenied(error, RESTJSONErrorCodes.UnknownMessage) || attempt === NONCE_ATTEMPTS) throw error;
      }
    }
  }

  /** An edit can be repeated safely. Without files in the post, the message keeps those that it has. */
  async edit(channelId: string, messageId: string, post: Post): Promise<void> {
    await sendWhatCanBeSent({ ...post, pings: [] }, (sendable) =>
      ask(this.rest.patch(Routes.channelMessage(channelId, messageId), messageRequest(sendable))),
    );
  }

  async addArrow(channelId: string, messageId: string): Promise<void> {
    await ask(
      this.rest.put(Routes.channelMessageOwnReaction(channelId, messageId, encodeURIComponent(ARROW))),
    );
  }

  async setButtons(channelId: string, messageId: string, buttons: Button[]): Promise<void> {
    await ask(
      this.rest.patch(Routes.channelMessage(channelId, messageId), {
        body: { components: buttonRows(buttons), ...NO_MENTIONS },
      }),
    );
  }
}
