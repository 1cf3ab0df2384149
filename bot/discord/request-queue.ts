import { ChannelAllowances } from './channel-allowances.js';
import type { Rest } from './rest.js';

/**
 * In the order in which they are sent: what someone has just asked for, the ▶️ that lets them ask again, the steps of games
 * that play by themselves, edits that nobody is waiting for, and taking buttons off old messages.
 */
const URGENCIES = ['asked', 'arrow', 'step', 'background', 'tidying'] as const;
export type Urgency = (typeof URGENCIES)[number];

/** So that a flood of ▶️ cannot stop the live games, one turn in this many goes to whoever has waited longest. */
const TURNS_PER_OLDEST = 8;
/** Timers fire a little late, so the next gap is shortened by up to this share. */
const LATENESS = 0.25;
/** Past this the oldest is dropped. A press on a button that was left behind is still answered. */
const MAX_WAITING_TIDYING = 200;

interface Waiter {
  urgency: Urgency;
  route: string;
  since: number;
  /** With false, the request is dropped. */
  go: (isSent: boolean) => void;
}

/** Spaces the bot's requests evenly under Discord's global limit, the most urgent first. A burst would hold up a round for a second. */
export class RequestQueue {
  readonly allowances = new ChannelAllowances();
  private readonly waiting: Record<Urgency, Waiter[]> = {
    asked: [],
    arrow: [],
    step: [],
    background: [],
    tidying: [],
  };
  private nextAt = -Infinity;
  private turns = 0;
  private timer: NodeJS.Timeout | undefined;
  private isStopping = false;

  constructor(
    private readonly rest: Rest,
    private readonly gapMs: number,
  ) {}

  as(urgency: Urgency): Rest {
    const queued =
      (method: keyof Rest): Rest[keyof Rest] =>
      async (route, options) =>
        (await this.turnFor(urgency, `${method} ${route}`)) ? this.rest[method](route, options) : undefined;
    return {
      get: queued('get'),
      post: queued('post'),
      put: queued('put'),
      patch: queued('patch'),
      delete: queued('delete'),
    };
  }

  /** From now on, tidying does not wait for a busy channel. */
  stop(): void {
    this.isStopping = true;
    this.sendWhatIsDue();
  }

  private turnFor(urgency: Urgency, route: string): Promise<boolean> {
    return new Promise((go) => {
      this.waiting[urgency].push({ urgency, route, since: performance.now(), go });
      this.sendWhatIsDue();
    });
  }

  private sendWhatIsDue(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    for (let next = this.next(); next; next = this.next()) {
      // What was asked for may take the next turn early, so on a quiet bot it never waits.
      const wait = this.nextAt - now - (next.urgency === 'asked' ? this.gapMs : 0);
      if (wait > 0) break;
      const line = this.waiting[next.urgency];
      line.splice(line.indexOf(next), 1);
      this.nextAt = Math.max(this.nextAt, now - LATENESS * this.gapMs) + this.gapMs;
      this.turns++;
      this.allowances.spend(next.route);
      next.go(true);
    }

    this.dropTidying();
    if (URGENCIES.some((urgency) => this.waiting[urgency].length > 0))
      this.timer = setTimeout(() => this.sendWhatIsDue(), this.nextAt > now ? this.nextAt - now : this.gapMs);
  }

  private dropTidying(): void {
    const kept = this.waiting.tidying
      .slice(-MAX_WAITING_TIDYING)
      .filter(({ route }) => !this.isStopping || this.allowances.has(route, { toSpare: true }));
    if (kept.length === this.waiting.tidying.length) return;
    for (const waiter of this.waiting.tidying) if (!kept.includes(waiter)) waiter.go(false);
    this.waiting.tidying = kept;
  }

  private next(): Waiter | undefined {
    const firsts = URGENCIES.flatMap(
      (urgency) =>
        this.waiting[urgency].find(({ route }) =>
          this.allowances.has(route, { toSpare: urgency === 'tidying' }),
        ) ?? [],
    );
    const byAge =
      this.turns % TURNS_PER_OLDEST === 0
        ? firsts.filter(({ urgency }) => urgency !== 'tidying').sort((x, y) => x.since - y.since)
        : [];
    return byAge.at(0) ?? firsts.at(0);
  }
}
