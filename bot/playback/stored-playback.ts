import type { Documents } from '../../functions/store/documents.js';
import { isLaterId } from '../ids.js';
import type { Playback } from './playback.js';

export type Amendment = (playback: Playback) => Playback;

/** A playback in memory, and its copy in the store. */
export class StoredPlayback {
  /** Made to every later version too, since a post in flight brings back the playback as it was. */
  private readonly amendments: Amendment[] = [];

  constructor(
    private playback: Playback,
    private readonly documents: Documents<Playback>,
  ) {}

  get current(): Playback {
    return this.playback;
  }

  /** In memory only. */
  set(playback: Playback): void {
    this.playback = this.amendments.reduce((amended, amendment) => amendment(amended), playback);
  }

  async save(): Promise<void> {
    const { playback } = this;
    // Another bot may have overlapped a deployment, and got further.
    this.set(
      await this.documents.update(playback.id, (stored) =>
        stored && isLaterId(stored.messageId, playback.messageId) ? stored : playback,
      ),
    );
  }

  /** Changes both copies at once, whatever else is being done or waited for. */
  async amend(amendment: Amendment): Promise<void> {
    this.amendments.push(amendment);
    this.set(this.playback);
    await this.documents.update(this.playback.id, (stored) => stored && amendment(stored));
  }

  delete(): Promise<void> {
    return this.documents.delete(this.playback.id);
  }
}
