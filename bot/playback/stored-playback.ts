import type { Documents } from '../../functions/store/documents.js';
import { isLaterId } from '../ids.js';
import { holdsMember, type Playback, playbackWithout } from './playback.js';

/** Another process may have got further, as during a deployment, or may have forgotten a member. */
function merged(own: Playback, stored: Playback): Playback {
  if (isLaterId(stored.messageId, own.messageId)) return stored;
  const forgotten = [own.hostId, ...(own.formerOwners ?? [])].flatMap((userId) =>
    userId && !holdsMember(stored, userId) ? userId : [],
  );
  return forgotten.reduce((less, userId) => playbackWithout(userId, less), own);
}

/** A playback in memory, and its copy in the store. */
export class StoredPlayback {
  /** Removed from every later version too, since a post in flight brings back the playback as it was. */
  private readonly forgotten = new Set<string>();

  constructor(
    private playback: Playback,
    private readonly documents: Documents<Playback>,
  ) {}

  get current(): Playback {
    return this.playback;
  }

  /** In memory only. */
  set(playback: Playback): void {
    this.playback = [...this.forgotten].reduce((less, userId) => playbackWithout(userId, less), playback);
  }

  async save(): Promise<void> {
    const { playback } = this;
    this.set(
      await this.documents.update(playback.id, (stored) => (stored ? merged(playback, stored) : playback)),
    );
  }

  /** Removes a member's id from both copies now, whatever else is being done or waited for. */
  async forgetMember(userId: string): Promise<void> {
    if (holdsMember(this.playback, userId)) this.forgotten.add(userId);
    if (!this.forgotten.has(userId)) return;
    this.set(this.playback);
    await this.documents.update(this.playback.id, (stored) => stored && playbackWithout(userId, stored));
  }

  delete(): Promise<void> {
    return this.documents.delete(this.playback.id);
  }
}
