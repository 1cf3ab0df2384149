import { DiscordAPIError, type RequestData, type REST, RESTJSONErrorCodes } from 'discord.js';
import { Denied, DiscordOutage } from '../errors.js';
import { buttonRows, memberMenuRow } from '../messages/buttons.js';
import type { Post } from '../messages/post.js';

export type Rest = Pick<REST, 'get' | 'post' | 'put' | 'patch' | 'delete'>;

/** Sorts the failures of a request into those worth retrying, those that are final, and our own bugs. */
export async function ask<T>(request: Promise<unknown>): Promise<T> {
  try {
    return (await request) as T;
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw new DiscordOutage('Discord did not answer', error);
    // An answer that is not JSON comes from a proxy in front of Discord. Only its limit on size is final.
    if (error.code === undefined && error.status === 413)
      throw new Denied('The request is too large', RESTJSONErrorCodes.RequestEntityTooLarge);
    if (error.code === undefined) throw new DiscordOutage('Discord did not answer', `status ${error.status}`);
    throw error.code === RESTJSONErrorCodes.InvalidFormBodyOrContentType
      ? new Error(error.message)
      : new Denied(error.message, error.code);
  }
}

/**
 * discord.js times its rate limits by the wall clock, so after that is set back it would wait out the whole difference.
 * This makes it forget them. The request queue still keeps to Discord's limits.
 */
export function withClockGuard(rest: REST): Rest {
  let offset = Date.now() - performance.now();
  const guarded =
    (method: keyof Rest): Rest[keyof Rest] =>
    (route, options) => {
      const earlier = offset;
      offset = Date.now() - performance.now();
      if (offset < earlier - 1000) {
        rest.handlers.clear();
        rest.globalReset = -1;
      }
      return rest[method](route, options);
    };
  return {
    get: guarded('get'),
    post: guarded('post'),
    put: guarded('put'),
    patch: guarded('patch'),
    delete: guarded('delete'),
  };
}

export function isDenied(error: unknown, code: number): boolean {
  return error instanceof Denied && error.code === code;
}

/** Every message and edit has this, so that no text can ping anyone. Only a post's own list of ids does. */
export const NO_MENTIONS = { allowed_mentions: { parse: [] } };

export function messageRequest(
  { content, files = [], buttons, memberMenu, pings = [], rolePings = [] }: Post,
  fields: object = {},
): RequestData {
  const attachments = files.map(({ name, description }, id) => ({
    id: String(id),
    filename: name,
    description,
  }));
  return {
    body: {
      content,
      allowed_mentions: {
        ...NO_MENTIONS.allowed_mentions,
        ...(pings.length > 0 && { users: pings }),
        ...(rolePings.length > 0 && { roles: rolePings }),
      },
      ...(buttons && { components: buttonRows(buttons) }),
      ...(memberMenu && { components: [memberMenuRow(memberMenu)] }),
      ...(files.length > 0 && { attachments }),
      ...fields,
    },
    files: files.map(({ name, bytes }) => ({ name, data: Buffer.from(bytes) })),
  };
}
