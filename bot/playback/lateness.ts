/** A wait this short is usual on a bot that has requests to spare. */
const USUAL_WAIT_MS = 250;
/** A game never tries to make up more than this, so that it soon plays normally once the rush is over. */
const MOST_STEPS_BEHIND = 10;

/** How far a live game has fallen behind by waiting for Discord's requests. It catches up by skipping steps, as a video player does. */
export class Lateness {
  private steps = 0;

  constructor(private readonly stepMs: number) {}

  get stepsBehind(): number {
    return Math.floor(this.steps);
  }

  noteWait(waitedMs: number): void {
    if (waitedMs > USUAL_WAIT_MS)
      this.steps = Math.min(MOST_STEPS_BEHIND, this.steps + waitedMs / this.stepMs);
  }

  reset(): void {
    this.steps = 0;
  }

  noteSkipped(steps: number): void {
    this.steps = Math.max(0, this.steps - steps);
  }
}
