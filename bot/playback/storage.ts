import type { Store } from '../../functions/store/store.js';
import { Outage } from '../errors.js';
import type { Logger } from '../log.js';
import { isLaterId, openPlayback, type Playback } from './playback.js';

export interface Saved {
  playback: Playback;
  /** Undefined until it is first saved. */
  version?: string;
}

const FOLDER = 'playbacks/';
const PARALLEL_READS = 32;
const SAVE_ATTEMPTS = 3;

const keyOf = (id: string): string => `${FOLDER}${id}.json`;

function reach<T>(call: Promise<T>): Promise<T> {
  return call.catch((error: unknown) => {
    throw new Outage('Playbacks are out of reach', error);
  });
}

export class PlaybackStorage {
  constructor(private readonly store: Store) {}

  /** A playback that cannot be read is reported, and left as it is. */
  async loadAll(log: Logger): Promise<Saved[]> {
    const keys = await reach(this.store.list(FOLDER));
    const loaded: Saved[] = [];
    const readNext = async (): Promise<void> => {
      for (let key = keys.pop(); key !== undefined; key = keys.pop()) {
        try {
          const saved = await this.load(key);
          if (saved) loaded.push(saved);
        } catch (error) {
          if (error instanceof Outage) throw error;
          log.error({ err: error }, `${key} cannot be read, and was left as it is.`);
        }
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_READS }, readNext));
    return loaded;
  }

  /** Returns what is stored afterwards: another bot's playback, if one overlapped a deployment and got further. */
  async save({ playback, version }: Saved): Promise<Saved> {
    const key = keyOf(playback.id);
    const bytes = new TextEncoder().encode(JSON.stringify(playback));
    let expected = version;
    for (let attempt = 0; attempt < SAVE_ATTEMPTS; attempt++) {
      const written = await reach(
        expected === undefined
          ? this.store.putIfAbsent(key, bytes)
          : this.store.putIfUnchanged(key, bytes, expected),
      );
      if (written !== undefined) return { playback, version: written };

      // Most often this is our own earlier write, whose answer was lost.
      const stored = await this.load(key);
      if (stored && isLaterId(stored.playback.messageId, playback.messageId)) return stored;
      expected = stored?.version;
    }
    throw new Outage('A playback could not be saved', 'something else keeps changing it');
  }

  remove(id: string): Promise<void> {
    return reach(this.store.delete(keyOf(id)));
  }

  private async load(key: string): Promise<Saved | undefined> {
    const stored = await reach(this.store.get(key));
    return (
      stored && { playback: openPlayback(new TextDecoder().decode(stored.bytes)), version: stored.version }
    );
  }
}
