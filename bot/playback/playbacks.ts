import { Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import { FIRST_RETRY_MS } from '../async/back-off.js';
import { Chat } from '../discord/chat.js';
import type { RequestQueue } from '../discord/request-queue.js';
import { ResultGone } from '../errors.js';
import { type FunctionsClient, resultIdIn } from '../games/results/functions-client.js';
import type { GameCache } from '../games/results/game-cache.js';
import { loadAll } from '../load-documents.js';
import type { Logger } from '../log.js';
import { History } from './history.js';
import type { OutageTiming } from './outage-watch.js';
import {
  type ChannelLane,
  laneOf,
  newPlayback,
  type Playback,
  type PlaybackPlan,
  PLAYBACKS,
  playbackWithout,
} from './playback.js';
import { type Caller, Presenter, type PresenterDeps } from './presenter.js';
import { Runner, type RunnerDeps } from './runner.js';
import { mayAdvance } from './step.js';

export interface Timing extends OutageTiming {
  autoplayDelayMs: number;
  /** Between two requests of a catch-up that nobody is waiting for. */
  catchUpGapMs: number;
  /** Between any two requests that count toward Discord's global limit. */
  requestGapMs: number;
}

/** Of Discord's 50 requests a second, two are left for uneven delivery, and catching up takes a fifth. */
export const TIMING: Timing = {
  autoplayDelayMs: 3_000,
  firstRetryMs: FIRST_RETRY_MS,
  tellAfterMs: 7_000,
  giveUpAfterMs: 5 * 60_000,
  catchUpGapMs: 100,
  requestGapMs: 21,
};

export const IDLE_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

export type LateChanges = Partial<Pick<Playback, 'channelId' | 'autoplayLeft'>>;

export interface PlaybacksOptions {
  requests: RequestQueue;
  store: Store;
  games: GameCache;
  functions: FunctionsClient;
  log: Logger;
  botId: () => string;
  timing: Timing;
}

/** Every live playback, and the routing of events to them. */
export class Playbacks {
  private readonly documents: Documents<Playback>;
  private readonly endListeners: RunnerDeps['ended'][] = [];
  private readonly byId = new Map<string, Runner>();
  private readonly byChannel = new Map<string, Runner[]>();
  private readonly deps: PresenterDeps;
  private readonly runnerDeps: RunnerDeps;
  private readonly held = new Set<string>();
  private nextCatchUpAt = 0;
  private stopping = false;

  constructor(private readonly options: PlaybacksOptions) {
    const { requests, store, games, functions, log, botId, timing } = options;
    this.documents = new Documents(store, PLAYBACKS);
    this.deps = { chat: new Chat(requests), games, functions, log };
    this.runnerDeps = {
      documents: this.documents,
      history: new History(requests.as('asked'), botId),
      log,
      timing,
      pace: () => this.pace(),
      autoplayDelayMs: timing.autoplayDelayMs,
      autoplayTaken: (playback) => this.isTaken(playback.channelId, laneOf(playback), playback.id),
      isStopping: () => this.stopping,
      ended: async (playback, how) => {
        for (const listener of this.endListeners) await listener(playback, how);
      },
      forget: (runner) => this.forget(runner),
    };
  }

  async load(): Promise<void> {
    for (const playback of await loadAll(this.documents, this.options.log)) this.add(playback).doubt();
    this.dropIdle();
  }

  /**
   * Stores a playback, and then posts its first round. Between the two, `introduce` may show what comes first, and settle
   * where and how it plays. So no game is introduced that a restart would forget. If this throws, nothing has started,
   * and without `introduce` it may be called again with the same plan.
   */
  async start(
    plan: PlaybackPlan,
    { introduce, caller }: { introduce?: () => Promise<LateChanges>; caller?: Caller } = {},
  ): Promise<Runner> {
    const playback = newPlayback(plan, Date.now());
    try {
      await this.documents.create(playback.id, playback);
      const changes = (await introduce?.()) ?? {};
      const runner = this.add(playback, changes.channelId);
      runner.begin(changes, caller);
      return runner;
    } catch (error) {
      // Even a save that failed may have landed, and a restart would then play it.
      if (introduce) this.add(playback).drop();
      throw error;
    }
  }

  /** The listener may hear of one playback more than once. If it meets an outage, it is called again. */
  onEnd(listener: RunnerDeps['ended']): void {
    this.endListeners.push(listener);
  }

  get(id: string): Runner | undefined {
    return this.byId.get(id);
  }

  where(test: (playback: Playback) => boolean): Runner[] {
    return [...this.byId.values()].filter((runner) => runner.isLive && test(runner.playback));
  }

  in(channelId: string): Runner[] {
    return (this.byChannel.get(channelId) ?? []).filter(({ isLive }) => isLive);
  }

  /** Keeps a channel's lane for a game that is about to start. Returns how to let go of it, or undefined if it is taken. */
  hold(channelId: string, lane: ChannelLane): (() => void) | undefined {
    if (this.isTaken(channelId, lane)) return undefined;
    const key = channelId + lane;
    this.held.add(key);
    return () => void this.held.delete(key);
  }

  isTaken(channelId: string, lane: ChannelLane, exceptById?: string): boolean {
    const plays = ({ playback, isPlaying }: Runner): boolean =>
      isPlaying && playback.id !== exceptById && laneOf(playback) === lane;
    return this.held.has(channelId + lane) || this.in(channelId).some(plays);
  }

  /** Goes to every playback in the channel, since one may not yet know the id of the message that it is posting. */
  react(channelId: string, messageId: string, userId: string): void {
    for (const runner of this.in(channelId)) {
      if (!runner.playback.live && mayAdvance(runner.playback, userId))
        void runner.submit({ kind: 'arrow', messageId, userId });
    }
  }

  /** For a fresh gateway session, which replays nothing. Newest first; an input wakes its playback sooner. */
  async catchUp(isAffected: (playback: Playback) => boolean): Promise<void> {
    const runners = this.where(isAffected).sort((x, y) => y.playback.lastActiveAt - x.playback.lastActiveAt);
    for (const runner of runners) runner.doubt();
    for (const runner of runners) {
      if (runner.isUnsure) await this.pace();
      if (this.stopping) return;
      if (runner.isUnsure) runner.wake();
    }
  }

  /** Takes a member's id out of every playback. Those of the results that are being deleted end, and say so. */
  async forgetMember(userId: string, deletedResults: string[]): Promise<void> {
    const holdsId = ({ playback }: Runner): boolean =>
      playback.hostId === userId || (playback.cast?.owners.includes(userId) ?? false);
    for (const runner of [...this.byId.values()].filter(holdsId)) {
      await runner.amend((playback) => playbackWithout(userId, playback));
      if (deletedResults.includes(resultIdIn(runner.playback.resultUrl)))
        await runner.endWith(new ResultGone('Its host asked to be forgotten.'));
    }
  }

  dropWhere(test: (playback: Playback) => boolean): void {
    for (const runner of this.where(test)) runner.drop();
  }

  dropIdle(): void {
    this.dropWhere(({ lastActiveAt }) => Date.now() - lastActiveAt > IDLE_DAYS * DAY_MS);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all([...this.byId.values()].map((runner) => runner.stop()));
  }

  private add(playback: Playback, channelId = playback.channelId): Runner {
    const runner = new Runner(playback, new Presenter(this.deps), this.runnerDeps);
    this.byId.set(playback.id, runner);
    this.byChannel.set(channelId, [...(this.byChannel.get(channelId) ?? []), runner]);
    return runner;
  }

  private forget(runner: Runner): void {
    const { id, channelId, resultUrl } = runner.playback;
    const others = (this.byChannel.get(channelId) ?? []).filter((other) => other !== runner);
    if (others.length > 0) this.byChannel.set(channelId, others);
    else this.byChannel.delete(channelId);
    this.byId.delete(id);
    this.options.games.forget(resultUrl);
    this.options.log.info({ playback: id }, 'Playback ended.');
  }

  private async pace(): Promise<void> {
    const wait = Math.max(0, this.nextCatchUpAt - Date.now());
    this.nextCatchUpAt = Date.now() + wait + this.options.timing.catchUpGapMs;
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
