import { encodeCursor } from './cursor.js';
import type { Playback } from './playback.js';
import type { Input } from './step.js';

/** A face-off lasts as long as this many steps, which is 12 seconds. */
export const FACE_OFF_STEPS = 4;

/**
 * Brings the next step of a game that plays by itself. The wait starts once a step is shown, so a game has at most one step
 * in the queue, and each step stays on screen for its whole time.
 */
export class Ticker {
  private armed: { at: string; timer: NodeJS.Timeout } | undefined;

  constructor(
    private readonly delayMs: number,
    private readonly submit: (tick: Input) => unknown,
  ) {}

  /** Waits from the playback's step, unless it is waiting from there already. Undefined stops it. */
  follow(playback: Playback | undefined): void {
    const at = playback && playback.messageId + encodeCursor(playback.cursor);
    if (at === this.armed?.at) return;
    clearTimeout(this.armed?.timer);
    this.armed = undefined;
    if (!playback || !at) return;
    const { messageId, cursor } = playback;
    this.armed = {
      at,
      timer: setTimeout(
        () => this.submit({ kind: 'tick', messageId, cursor }),
        this.delayMs * (cursor.at === 'face-off' ? FACE_OFF_STEPS : 1),
      ),
    };
  }
}
