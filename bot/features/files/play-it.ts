import { readOptions } from '../../../core/api/options.js';
import type { SessionReadOptions } from '../../../core/api/read.js';
import type { InputFile } from '../../../core/text/decode.js';
import { expiringCache } from '../../async/expiring-cache.js';
import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import { Declined } from '../../errors.js';
import type { Button } from '../../format/buttons.js';
import { newShortId } from '../../ids.js';
import type { FileRequest, PendingUploads } from './file-commands.js';
import { DISCORD_OPTIONS } from './options.js';

export const PLAY_IT = customId('playit', { id: TEXT_FIELD });
const KEPT_MS = 60 * 60_000;
const MAX_KEPT_BYTES = 16 * 1024 * 1024;
const FORGOTTEN = 'I keep that file for an hour, and no longer have it. Attach it to `/session` to play it.';

/** The parties whose odds were asked for lately, each behind a button that starts its session. They are never stored. */
export class PlayIt {
  private readonly kept = expiringCache<{ characters: InputFile } & SessionReadOptions>(
    KEPT_MS,
    MAX_KEPT_BYTES,
    ({ characters }) => 1000 + characters.bytes.length,
  );

  buttonFor(characters: InputFile, { strict, rules }: SessionReadOptions): Button {
    const id = newShortId();
    this.kept.set(id, { characters, strict, rules });
    return { label: 'Play it', id: PLAY_IT.write({ id }), look: 'Primary' };
  }

  /** What a press asks for. Throws if the party is gone. */
  pressed(id: string): { request: FileRequest; uploads: PendingUploads } {
    const party = this.kept.get(id);
    if (!party) throw new Declined(FORGOTTEN);
    const { characters, strict = false, rules } = party;
    return {
      request: {
        command: 'session',
        ...readOptions(DISCORD_OPTIONS, 'session', () => undefined),
        strict,
        rules,
      },
      uploads: { bytes: characters.bytes.length, fetch: async () => ({ characters }) },
    };
  }
}
