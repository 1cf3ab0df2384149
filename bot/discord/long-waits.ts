import { type REST, Routes } from 'discord.js';
import { MINUTE_MS } from '../durations.js';
import type { Logger } from '../log.js';

/** Ordinary rate limits last seconds. */
const LONG_WAIT_MS = MINUTE_MS;
/** Shorter than the period of the alarm on AWS, so that it stays on. */
const REPEAT_MS = 4 * MINUTE_MS;
const EVERY_ROUTE = 'every request';

export function describeWait(endsAt: number): string {
  const end = new Date(endsAt).toISOString().slice(0, 19).replace('T', ' ');
  return `Discord has told this bot to wait until ${end} UTC (status 429). Restarting does not end the wait. If it happens again, other bots may share this IP address: move to one of your own.`;
}

/** discord.js sits out a 429 in silence, and Discord can ask for a whole day. This logs such a wait until it is over. */
export class LongWaits {
  /** By route: when its wait ends, by the monotonic clock. */
  private readonly ends = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly log: Logger) {}

  /** True while a wait keeps the bot from connecting to the gateway. */
  get blocksLogin(): boolean {
    return [EVERY_ROUTE, Routes.gatewayBot()].some(
      (route) => (this.ends.get(route) ?? 0) > performance.now(),
    );
  }

  /** When a wait that holds up every request ends, in milliseconds since 1970. */
  get globalEnd(): number | undefined {
    const leftMs = (this.ends.get(EVERY_ROUTE) ?? 0) - performance.now();
    return leftMs > 0 ? Date.now() + leftMs : undefined;
  }

  watch(rest: REST): void {
    rest.on('response', ({ route }, { status, headers }) => {
      if (status !== 429) return;
      // An answer with no scope is from the proxy in front of Discord, which bans a whole IP address.
      const isGlobal = (headers.get('x-ratelimit-scope') ?? 'global') === 'global';
      this.note(isGlobal ? EVERY_ROUTE : route, 1000 * Number(headers.get('retry-after')));
    });
    rest.on('rateLimited', ({ global, route, timeToReset }) =>
      this.note(global ? EVERY_ROUTE : route, timeToReset),
    );
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private note(route: string, waitMs: number): void {
    if (!(waitMs >= LONG_WAIT_MS)) return;
    const isNew = (this.ends.get(route) ?? 0) <= performance.now();
    this.ends.set(route, performance.now() + waitMs);
    if (isNew) this.report(route, waitMs);
    this.timer ??= setInterval(() => this.reportAll(), REPEAT_MS).unref();
  }

  private reportAll(): void {
    for (const [route, end] of this.ends) {
      const leftMs = end - performance.now();
      if (leftMs > 0) {
        this.report(route, leftMs);
      } else {
        this.ends.delete(route);
        this.log.info(`Discord's wait for ${route} is over.`);
      }
    }
    if (this.ends.size === 0) this.stop();
  }

  /** The alarm in infra/alarms.ts looks for `waitSeconds`. */
  private report(route: string, leftMs: number): void {
    this.log.error(
      { waitSeconds: Math.ceil(leftMs / 1000) },
      `${describeWait(Date.now() + leftMs)} The wait is for ${route}.`,
    );
  }
}
