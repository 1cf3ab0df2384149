import { type APIMessage, Routes } from 'discord.js';
import { ARROW } from '../discord/arrow.js';
import { ask, messageRequest, NO_MENTIONS, type Rest } from '../discord/rest.js';
import type { Post } from '../format/post.js';
import type { ButtonRow } from './controls.js';

/** What playback writes to Discord. It needs only ids, so nothing is fetched or cached first. */
export class Chat {
  constructor(private readonly rest: Rest) {}

  /** With the nonce, a request that is retried gives back the first message in place of making a second. */
  async post(channelId: string, post: Post, nonce: string, components: ButtonRow[] = []): Promise<string> {
    const request = messageRequest(post, { components, nonce, enforce_nonce: true });
    return (await ask<APIMessage>(this.rest.post(Routes.channelMessages(channelId), request))).id;
  }

  async addArrow(channelId: string, messageId: string): Promise<void> {
    await ask(
      this.rest.put(Routes.channelMessageOwnReaction(channelId, messageId, encodeURIComponent(ARROW))),
    );
  }

  async setButtons(channelId: string, messageId: string, components: ButtonRow[]): Promise<void> {
    await ask(
      this.rest.patch(Routes.channelMessage(channelId, messageId), { body: { components, ...NO_MENTIONS } }),
    );
  }
}
