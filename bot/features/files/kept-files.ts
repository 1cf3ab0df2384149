import type { SessionReadOptions } from '../../../core/api/read.js';
import type { InputFile } from '../../../core/text/decode.js';
import { expiringCache } from '../../async/expiring-cache.js';
import { customId, TEXT_FIELD } from '../../discord/custom-id.js';
import { Declined } from '../../errors.js';
import { newShortId } from '../../ids.js';

export const BALANCE_IT = customId('balance', { id: TEXT_FIELD });
const KEPT_MS = 60 * 60_000;
const MAX_KEPT_BYTES = 16 * 1024 * 1024;
const FORGOTTEN = 'I keep that file for an hour, and no longer have it.';

export interface KeptFile extends SessionReadOptions {
  file: InputFile;
  /** Those of which a fight can have one more or one fewer. */
  foes?: { name: string; count: number }[];
}

/** The files whose odds were asked for lately, for the buttons under those odds. They are never stored. */
export class KeptFiles {
  private readonly kept = expiringCache<KeptFile>(
    KEPT_MS,
    MAX_KEPT_BYTES,
    ({ file }) => 1000 + file.bytes.length,
  );

  /** Returns the id for its buttons. */
  keep(file: KeptFile): string {
    const id = newShortId();
    this.kept.set(id, file);
    return id;
  }

  /** Throws if the party is gone. */
  party(id: string): KeptFile {
    return this.find(id, 'Attach it to `/session` to play it, or to `/odds` to change it.');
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
