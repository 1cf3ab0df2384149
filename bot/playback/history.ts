import { type APIMessage, type APIUser, RESTJSONErrorCodes, Routes } from 'discord.js';
import { ARROW, isArrow } from '../discord/arrow.js';
import { ask, isDenied, type Rest } from '../discord/rest.js';
import { resultIdIn } from '../games/results/functions-client.js';
import { noLinkLine } from '../games/results/last-message.js';
import { isLaterId } from '../ids.js';
import { controlsOn } from './controls.js';
import type { Cursor } from './cursor.js';
import type { Playback } from './playback.js';
import type { ButtonAction } from './policy.js';

/** A playback's newest message, as Discord has it. */
export interface FoundMessage {
  messageId: string;
  cursor: Cursor;
  /** What its buttons do. */
  buttonActions: ButtonAction[];
  hasOwnArrow: boolean;
  /** Someone who may advance has reacted. */
  hasAdvanceReaction: boolean;
}

export interface Lookback {
  /** Undefined if it was deleted, or there is none yet. */
  newest: FoundMessage | undefined;
  /** Set after a search of more than a page, so that the same chat is not read twice. */
  searchedTo: string | undefined;
}

/** Awaited before each request after the first, to slow a search that nobody is waiting for. */
export type Pace = () => Promise<void>;

const PAGE_SIZE = 100;
const NORMAL = 0;
const SUPER = 1;

/** Reads from Discord what happened to a playback while the bot was not looking. */
export class History {
  constructor(
    private readonly rest: Rest,
    private readonly botId: () => string,
    private readonly acceptsArrow: (playback: Playback, userId: string) => boolean,
  ) {}

  async lookBack(playback: Playback, pace: Pace): Promise<Lookback> {
    let newest: { message: APIMessage; cursor: Cursor } | undefined;
    // Starting just below the saved message brings it too, so a quiet channel costs one request.
    let after = String(BigInt(playback.messageId) - 1n);
    for (let pages = 1; ; pages++) {
      const query = new URLSearchParams({ after, limit: String(PAGE_SIZE) });
      const page = await ask<APIMessage[]>(
        this.rest.get(Routes.channelMessages(playback.channelId), { query }),
      );
      for (const message of page) {
        const cursor = this.cursorOf(message, playback);
        if (cursor && (!newest || isLaterId(message.id, newest.message.id))) newest = { message, cursor };
        if (isLaterId(message.id, after)) after = message.id;
      }
      if (page.length < PAGE_SIZE) {
        return {
          newest: newest && (await this.inspect(newest.message, newest.cursor, playback, pace)),
          searchedTo: pages > 1 ? after : undefined,
        };
      }
      if (playback.searchedTo && isLaterId(playback.searchedTo, after)) after = playback.searchedTo;
      await pace();
    }
  }

  private cursorOf(message: APIMessage, playback: Playback): Cursor | undefined {
    if (message.author.id !== this.botId() || message.webhook_id) return undefined;
    const button = controlsOn(message).at(0);
    if (message.id === playback.messageId) {
      // A live message may be one edit ahead of what was saved. Only the closing edit leaves no buttons.
      const { cursor, live } = playback;
      return live && 'chapter' in cursor
        ? (button?.cursor ?? { at: 'closed', chapter: cursor.chapter })
        : cursor;
    }
    if (button) return button.playbackId === playback.id ? button.cursor : undefined;
    const marks = [resultIdIn(playback.resultUrl), noLinkLine(playback.id).markdown];
    return marks.some((mark) => message.content.includes(mark)) ? { at: 'ending' } : undefined;
  }

  private async inspect(
    message: APIMessage,
    cursor: Cursor,
    playback: Playback,
    pace: Pace,
  ): Promise<FoundMessage> {
    const arrows = (message.reactions ?? []).filter(({ emoji }) => isArrow(emoji) && !playback.live);
    let hasAdvanceReaction = false;
    for (const { emoji, count, me, count_details: details } of arrows) {
      const supers = details?.burst ?? 0;
      const types = [...(count - supers > Number(me) ? [NORMAL] : []), ...(supers > 0 ? [SUPER] : [])];
      for (const type of types)
        hasAdvanceReaction ||= await this.wasAsked(message.id, emoji.name ?? ARROW, type, playback, pace);
    }
    const buttonActions = controlsOn(message).map(({ action }) => action);
    return {
      messageId: message.id,
      cursor,
      buttonActions,
      hasOwnArrow: arrows.some(({ me }) => me),
      hasAdvanceReaction,
    };
  }

  private async wasAsked(
    messageId: string,
    emoji: string,
    type: number,
    playback: Playback,
    pace: Pace,
  ): Promise<boolean> {
    await pace();
    const query = new URLSearchParams({ type: String(type), limit: String(PAGE_SIZE) });
    // Users come in the order of their ids, so this finds the host in a crowd of any size.
    if (playback.control === 'host') query.set('after', String(BigInt(playback.hostId) - 1n));
    const route = Routes.channelMessageReaction(playback.channelId, messageId, encodeURIComponent(emoji));
    try {
      const users = await ask<APIUser[]>(this.rest.get(route, { query }));
      return users.some(({ id, bot }) => !bot && id !== this.botId() && this.acceptsArrow(playback, id));
    } catch (error) {
      if (isDenied(error, RESTJSONErrorCodes.UnknownMessage)) return false;
      throw error;
    }
  }
}
