import { LRUCache } from 'lru-cache';

const WRITE = /^(?:post|patch) \/channels\/(\d+)\/messages(?:\/\d+)?$/i;
/** Tidying leaves this many writes for rounds. */
const KEPT_FOR_ROUNDS = 3;
/** Discord's clock and ours are not quite in step. */
const MARGIN_MS = 60;

/** How many more posts and edits each channel will take for now, by the headers of Discord's latest answer. A route is "post /channels/…". */
export class ChannelAllowances {
  private readonly byChannel = new LRUCache<string, { left: number; until: number }>({ max: 2000 });

  note(route: string, headers: Pick<Headers, 'get'>): void {
    const channelId = WRITE.exec(route)?.[1];
    const left = headers.get('x-ratelimit-remaining');
    const seconds = headers.get('x-ratelimit-reset-after');
    if (channelId && left && seconds)
      this.byChannel.set(channelId, {
        left: Number(left),
        until: performance.now() + 1000 * Number(seconds) + MARGIN_MS,
      });
  }

  has(route: string, { toSpare }: { toSpare: boolean }): boolean {
    const allowance = this.of(route);
    return (
      !allowance || allowance.until <= performance.now() || allowance.left > (toSpare ? KEPT_FOR_ROUNDS : 0)
    );
  }

  spend(route: string): void {
    const allowance = this.of(route);
    if (allowance) allowance.left--;
  }

  private of(route: string): { left: number; until: number } | undefined {
    return this.byChannel.peek(WRITE.exec(route)?.[1] ?? '');
  }
}
