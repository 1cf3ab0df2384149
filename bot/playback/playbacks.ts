import { Documents } from '../../functions/store/documents.js';
import type { Store } from '../../functions/store/store.js';
import { Chat } from '../discord/chat.js';
import type { RequestQueue } from '../discord/request-queue.js';
import { ResultGone } from '../errors.js';
import { resultIdIn } from '../games/results/functions-client.js';
import { isOwnDocument } from '../ids.js';
import { loadAll } from '../load-documents.js';
import type { PlaybackListener } from './events.js';
import { History } from './history.js';
import { ChannelSlots } from './channel-slots.js';
import {
  holdsMember,
  newPlayback,
  type Playback,
  type PlaybackPlan,
  PLAYBACKS,
  playbackWithout,
} from './playback.js';
import { defaultPolicy, mayAdvance } from './policy.js';
import type { Caller, PresenterDeps } from './presenter.js';
import { Runner, type RunnerDeps } from './runner.js';
import type { Timing } from './timing.js';

export const IDLE_DAYS = 30;

export type LateChanges = Partial<Pick<Playback, 'channelId' | 'autoplayLeft'>>;

interface PlaybacksOptions extends Pick<PresenterDeps, 'games' | 'functions' | 'log'> {
  requests: RequestQueue;
  store: Store;
  botId: () => string;
  applicationId: () => string;
  isBanned: (guildId: string | null, userId: string) => boolean;
  timing: Timing;
}

/** Every live playback, and the routing of events to them. */
export class Playbacks {
  readonly slots = new ChannelSlots((channelId) =>
    this.in(channelId).flatMap(({ isPlaying, playback, policy }) =>
      isPlaying ? { ...playback, hostId: policy.hostId, slot: policy.slot } : [],
    ),
  );
  readonly documents: Documents<Playback>;
  private readonly listeners: PlaybackListener[] = [];
  private readonly policies = new Map<string | undefined, RunnerDeps['policyOf']>();
  private readonly byId = new Map<string, Runner>();
  private readonly byChannel = new Map<string, Runner[]>();
  private readonly runnerDeps: RunnerDeps;
  private nextCatchUpAt = -Infinity;
  private stopping = false;

  constructor(private readonly options: PlaybacksOptions) {
    const { requests, store, botId, log } = options;
    this.documents = new Documents(store, PLAYBACKS, log);
    this.runnerDeps = {
      ...options,
      chat: new Chat(requests),
      documents: this.documents,
      history: new History(requests.as('asked'), botId, (playback, userId) =>
        this.acceptsArrow(playback, userId),
      ),
      slots: this.slots,
      pace: () => this.pace(),
      isStopping: () => this.stopping,
      policyOf: (playback) => (this.policies.get(playback.kind) ?? defaultPolicy)(playback),
      publish: async (playback, event) => {
        for (const listener of this.listeners) await listener(playback, event);
      },
      forget: (runner) => this.forget(runner),
    };
  }

  async load(): Promise<void> {
    const loaded = await loadAll(this.documents);
    for (const playback of loaded.sort((x, y) => y.lastActiveAt - x.lastActiveAt))
      this.add(playback).restore();
  }

  /**
   * Stores a playback, calls `introduce`, and posts the first round. It is stored first so that a restart cannot lose a game
   * that was introduced. If this throws, nothing has started. Without `introduce`, it may then be called again.
   */
  async start(
    plan: PlaybackPlan,
    { introduce, caller }: { introduce?: () => Promise<LateChanges>; caller?: Caller } = {},
  ): Promise<Runner> {
    const playback = newPlayback({ ...plan, applicationId: this.options.applicationId() }, Date.now());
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

  /** Goes on with a stored playback that another process has stopped posting. */
  takeOver(playback: Playback): void {
    if (this.byId.has(playback.id)) return;
    const runner = this.add(playback);
    runner.restore();
    runner.wake();
  }

  listen(listener: PlaybackListener): void {
    this.listeners.push(listener);
  }

  setPolicy(kind: string, policyOf: RunnerDeps['policyOf']): void {
    this.policies.set(kind, policyOf);
  }

  get(id: string): Runner | undefined {
    return this.byId.get(id);
  }

  where(test: (playback: Playback) => boolean): Runner[] {
    return [...this.byId.values()].filter((runner) => runner.isLive && test(runner.playback));
  }

  in(channelId: string): Runner[] {
    return (this.byChannel.get(channelId) ?? []).filter(
      ({ isLive, playback }) => isLive && isOwnDocument(playback, this.options.applicationId()),
    );
  }

  /** Goes to every playback in the channel, since one may not yet know the id of the message that it is posting. */
  react(channelId: string, messageId: string, userId: string): void {
    for (const runner of this.in(channelId)) {
      if (!runner.playback.live && this.acceptsArrow(runner.playback, userId))
        void runner.submit({ kind: 'arrow', messageId, userId });
    }
  }

  /** A new gateway session is not told what it missed, so each playback reads its channel. The newest go first. One that gets an input goes at once. */
  async catchUp(isAffected: (playback: Playback) => boolean): Promise<void> {
    const runners = this.where(isAffected).sort((x, y) => y.playback.lastActiveAt - x.playback.lastActiveAt);
    for (const runner of runners) runner.markForCatchUp();
    for (const runner of runners) {
      if (runner.isUnsure) await this.pace();
      if (this.stopping) return;
      if (runner.isUnsure) runner.wake();
    }
  }

  /** Takes a member's id out of every playback. A playback whose result is being deleted ends, with a notice. */
  async forgetMember(userId: string, deletedResults: string[]): Promise<void> {
    for (const runner of Array.from(this.byId.values())) {
      await runner.stored.forgetMember(userId);
      if (runner.isLive && deletedResults.includes(resultIdIn(runner.playback.resultUrl)))
        await runner.endWith(new ResultGone('Its host asked to be forgotten.'));
    }
    // Another process may have started some.
    for (const { id } of (await loadAll(this.documents)).filter((playback) => holdsMember(playback, userId)))
      await this.documents.update(id, (stored) => stored && playbackWithout(userId, stored));
  }

  dropWhere(test: (playback: Playback) => boolean): void {
    for (const runner of this.where(test)) runner.drop();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.all([...this.byId.values()].map((runner) => runner.stop()));
  }

  private acceptsArrow(playback: Playback, userId: string): boolean {
    return mayAdvance(playback, userId) && !this.options.isBanned(playback.guildId, userId);
  }

  private add(playback: Playback, channelId = playback.channelId): Runner {
    const runner = new Runner(playback, this.runnerDeps);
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
    const wait = Math.max(0, this.nextCatchUpAt - performance.now());
    this.nextCatchUpAt = performance.now() + wait + this.options.timing.catchUpGapMs;
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
