import { ChannelAllowances } from './channel-allowances.js';
import type { Rest } from './rest.js';

/**
 * In the order in which they are sent: what someone has just asked for, the ▶️ that lets them ask again, the steps of games
 * that play by themselves and other timed posts, edits that nobody is waiting for, pictures that follow their words, and taking buttons off old messages.
 */
const URGENCIES = ['asked', 'arrow', 'step', 'background', 'picture', 'tidying'] as const;
export type Urgency = (typeof URGENCIES)[number];

/** So that a flood of ▶️ cannot stop the live games, one turn in this many goes to whoever has waited longest. */
const TURNS_PER_OLDEST = 8;
/** Timers fire a little late, so the next gap is shortened by up to this share. */
const TIMER_SLACK = 0.25;
/** Past this the oldest is dropped. A press on a button that was left behind is still answered. */
const MAX_WAITING_TIDYING = 200;
/** Past this a picture is too late to matter, and is dropped. */
const MAX_PICTURE_WAIT_MS = 15_000;
/** While steps wait this long, most pictures would be dropped. */
const BUSY_WAIT_MS = 7500;

interface Waiter {
  urgency: Urgency;
  route: string;
  since: number;
  /** With how long it has waited, or with undefined if it is dropped. */
  go: (waitedMs: number | undefined) => void;
}

/** Spaces the bot's requests evenly under Discord's global limit, the most urgent first. A burst would hold up a round for a second. */
export class RequestQueue {
  readonly allowances = new ChannelAllowances();
  private readonly waiting: Record<Urgency, Waiter[]> = {
    asked: [],
    arrow: [],
    step: [],
    background: [],
    picture: [],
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

  /** True while steps wait so long that a picture or late odds are not worth a request. */
  get isTooBusyForExtras(): boolean {
    const oldest = this.firstReady('step');
    return oldest !== undefined && performance.now() - oldest.since > BUSY_WAIT_MS;
  }

  /** `noteWait` is told how long each request waited for its turn. */
  as(urgency: Urgency, noteWait?: (waitedMs: number) => void): Rest {
    const queued =
      (method: keyof Rest): Rest[keyof Rest] =>
      async (route, options) => {
        const waitedMs = await this.turnFor(urgency, `${method} ${route}`);
        if (waitedMs === undefined) return undefined;
        noteWait?.(waitedMs);
        return this.rest[method](route, options);
      };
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

  private turnFor(urgency: Urgency, route: string): Promise<number | undefined> {
    return new Promise((go) => {
      this.waiting[urgency].push({ urgency, route, since: performance.now(), go });
      this.sendWhatIsDue();
    });
  }

  private sendWhatIsDue(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    const pictures = this.waiting.picture;
    while (pictures.length > 0 && now - pictures[0].since > MAX_PICTURE_WAIT_MS)
      pictures.shift()?.go(undefined);
    for (let next = this.next(); next; next = this.next()) {
      // What was asked for may take the next turn early, so on a quiet bot it never waits.
      const wait = this.nextAt - now - (next.urgency === 'asked' ? this.gapMs : 0);
      if (wait > 0) break;
      const line = this.waiting[next.urgency];
      line.splice(line.indexOf(next), 1);
      this.nextAt = Math.max(this.nextAt, now - TIMER_SLACK * this.gapMs) + this.gapMs;
      this.turns++;
      this.allowances.spend(next.route);
      next.go(now - next.since);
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
    for (const waiter of this.waiting.tidying) if (!kept.includes(waiter)) waiter.go(undefined);
    this.waiting.tidying = kept;
  }

  /** The first of that urgency whose channel will take it. */
  private firstReady(urgency: Urgency): Waiter | undefined {
    const toSpare = urgency === 'tidying';
    return this.waiting[urgency].find(({ route }) => this.allowances.has(route, { toSpare }));
  }

  private next(): Waiter | undefined {
    const firsts = URGENCIES.flatMap((urgency) => this.firstReady(urgency) ?? []);
    const byAge =
      this.turns % TURNS_PER_OLDEST === 0
        ? firsts.filter(({ urgency }) => urgency !== 'tidying').sort((x, y) => x.since - y.since)
        : [];
    return byAge.at(0) ?? firsts.at(0);
  }
}
