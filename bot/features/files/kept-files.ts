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
export const BALANCE_IT = customId('balance', { id: TEXT_FIELD });
const KEPT_MS = 60 * 60_000;
const MAX_KEPT_BYTES = 16 * 1024 * 1024;
const FORGOTTEN = 'I keep that file for an hour, and no longer have it.';

type KeptFile = { file: InputFile } & SessionReadOptions;

/** The files whose odds were asked for lately, for the buttons under those odds. They are never stored. */
export class KeptFiles {
  private readonly kept = expiringCache<KeptFile>(
    KEPT_MS,
    MAX_KEPT_BYTES,
    ({ file }) => 1000 + file.bytes.length,
  );

  buttonFor(file: InputFile, isParty: boolean, { strict, rules }: SessionReadOptions): Button {
    const id = newShortId();
    this.kept.set(id, { file, strict, rules });
    return isParty
      ? { label: 'Play it', id: PLAY_IT.write({ id }), look: 'Primary' }
      : { label: 'Balance', id: BALANCE_IT.write({ id }), look: 'Primary' };
  }

  /** The session that Play it asks for. Throws if the party is gone. */
  session(id: string): { request: FileRequest; uploads: PendingUploads } {
    const { file, strict = false, rules } = this.find(id, 'Attach it to `/session` to play it.');
    return {
      request: {
        command: 'session',
        ...readOptions(DISCORD_OPTIONS, 'session', () => undefined),
        strict,
        rules,
      },
      uploads: { bytes: file.bytes.length, fetch: async () => ({ characters: file }) },
    };
  }

  /** Throws if the roster is gone. */
  roster(id: string): InputFile {
    return this.find(id, 'Give it to `/odds` again, and press **Balance** there.').file;
  }

  private find(id: string, otherwise: string): KeptFile {
    const kept = this.kept.get(id);
    if (!kept) throw new Declined(`${FORGOTTEN} ${otherwise}`);
    return kept;
  }
}
