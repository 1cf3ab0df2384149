import type { APIAttachment } from 'discord.js';
import type { InputFile } from '../../../core/text/decode.js';
import { LARGE_INPUT_BYTES, Turns } from '../../async/turns.js';
import { download } from '../../discord/attachments.js';
import { Declined } from '../../errors.js';

/** By the name of the run function's part. */
export type Uploads = Record<string, InputFile | undefined>;

/** Files that are fetched only when it is their user's turn, so that a queue holds none. */
export interface PendingUploads {
  bytes: number;
  fetch(): Promise<Uploads>;
}

/** An interaction's token lasts 15 minutes, and the work itself needs some of them. */
const MAX_WAIT_MS = 10 * 60_000;
const TOO_BUSY = 'I have been too busy to get to that, and nothing was started. Please try again later.';

export function attachedUploads(
  attachments: Record<string, APIAttachment | undefined>,
  origins: string[],
): PendingUploads {
  const fetchOne = async ([part, attachment]: [string, APIAttachment | undefined]): Promise<
    [string, InputFile | undefined]
  > => [part, attachment && (await download(attachment, origins))];
  return {
    bytes: Object.values(attachments).reduce((bytes, attachment) => bytes + (attachment?.size ?? 0), 0),
    fetch: async () => Object.fromEntries(await Promise.all(Object.entries(attachments).map(fetchOne))),
  };
}

/** Lets a few users' files be in memory at once, and one set of each user's. */
export class UploadTurns {
  private readonly turns = new Turns({ slots: 16, largeSlots: 3 });

  async take<T>(
    userId: string,
    uploads: PendingUploads,
    work: (files: Uploads) => T | Promise<T>,
  ): Promise<T> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(new Declined(TOO_BUSY)), MAX_WAIT_MS);
    const request = { userId, large: uploads.bytes > LARGE_INPUT_BYTES, signal: timeout.signal };
    return this.turns
      .take(request, async () => work(await uploads.fetch()))
      .finally(() => clearTimeout(timer));
  }
}
