import { RESTJSONErrorCodes } from 'discord.js';
import type { Documents } from '../../functions/store/documents.js';
import { isDenied } from '../discord/rest.js';
import { Denied, DiscordOutage, FunctionsOutage, isOutage, ResultGone } from '../errors.js';
import { actionsFor } from './controls.js';
import { isSameCursor, movesOnByItself } from './cursor.js';
import type { History, Pace } from './history.js';
import { Inbox, type Verdict } from './inbox.js';
import type { ChannelSlots } from './channel-slots.js';
import { OutageWatch } from './outage-watch.js';
import type { Playback } from './playback.js';
import type { PlaybackPolicy } from './policy.js';
import { type Caller, Presenter, type PresenterDeps } from './presenter.js';
import {
  forcedFinish,
  howItEnded,
  IDLE_STATE,
  isLive,
  nextTask,
  type RunnerEvent,
  type RunnerTask,
  stateAfter,
} from './runner-state.js';
import { afterPosting, type Input, type Posting, step } from './step.js';
import { StoredPlayback } from './stored-playback.js';
import { Ticker } from './ticker.js';
import type { Timing } from './timing.js';
import { afterFailure, waitingNotice, whyStopped } from './trouble.js';

/** What a runner needs from the rest of the bot. */
export interface RunnerDeps extends PresenterDeps {
  documents: Documents<Playback>;
  history: History;
  pace: Pace;
  timing: Timing;
  slots: ChannelSlots;
  isStopping(): boolean;
  forget(runner: Runner): void;
}

const LOOK_AGAIN_MS = 10_000;

/** Does what `step` decides for one playback, one task at a time. A task that meets an outage is simply due again. */
export class Runner {
  readonly stored: StoredPlayback;
  private state = IDLE_STATE;
  private readonly presenter: Presenter;
  private readonly ticker: Ticker;
  private readonly inbox = new Inbox();
  private working: Promise<void> | undefined;
  private outage: OutageWatch | undefined;

  constructor(
    playback: Playback,
    private readonly deps: RunnerDeps,
  ) {
    this.stored = new StoredPlayback(playback, deps.documents);
    this.presenter = new Presenter(deps);
    this.ticker = new Ticker(deps.timing.autoplayDelayMs, (tick) => this.submit(tick));
  }

  get playback(): Playback {
    return this.stored.current;
  }

  get policy(): PlaybackPolicy {
    return this.deps.policyOf(this.playback);
  }

  get isLive(): boolean {
    return isLive(this.state);
  }

  /** It holds its channel's slot. One that is paused or has stopped does not. */
  get isPlaying(): boolean {
    return this.state.phase === 'live' && this.playback.autoplayLeft > 0;
  }

  get isUnsure(): boolean {
    return this.state.unsure;
  }

  /** Discord may hold something that we missed. The runner will look before it does anything else. */
  markForCatchUp(): void {
    this.note('doubted');
  }

  /** For a playback that has just been loaded. Being stuck is not stored, so it is assumed if another game has its slot. */
  restore(): void {
    this.markForCatchUp();
    if (this.isPlaying && this.isSlotTaken()) this.note('refused');
  }

  /** Posts the first round, once any changes since the playback was stored are stored too. */
  begin(changes: Partial<Playback>, caller?: Caller): void {
    if (caller) this.presenter.answerThrough(caller);
    if (Object.entries(changes).some(([name, value]) => this.playback[name as keyof Playback] !== value))
      this.change(changes);
    this.wake();
  }

  /** Resolves when the input has been acted on, or has met trouble. */
  submit(input: Input, caller?: Caller): Promise<Verdict> {
    if (!this.isLive) return Promise.resolve('over');
    if (caller) this.presenter.answerThrough(caller);
    if (input.kind === 'finish' || input.kind === 'pause') this.note('asked again');
    if (this.mustStayStuck()) return Promise.resolve(this.playback.live ? 'live taken' : 'autoplay taken');
    const verdict = this.inbox.add(input);
    this.outage?.retryNow();
    this.wake();
    return verdict;
  }

  /** Resolves once its cursor is known to be what Discord shows. */
  async caughtUp(): Promise<void> {
    if (!this.isUnsure) return;
    this.wake();
    await this.working;
  }

  /** Does whatever is due. */
  wake(): void {
    if (!this.mustStayStuck()) this.note('asked again');
    this.working ??= Promise.resolve().then(() => this.work());
  }

  /** Ends the playback, and posts nothing. Its results stay. */
  drop(): void {
    this.note('ended');
    this.wake();
  }

  /** Ends the playback, and tells the channel why. */
  async endWith(gone: ResultGone): Promise<void> {
    await this.giveUp(gone, 'judge');
    this.wake();
  }

  /** Finishes what is under way, except for waiting out an outage. */
  async stop(): Promise<void> {
    this.timeAutoplay();
    this.outage?.retryNow();
    await this.working;
    this.inbox.answerAll('stopping');
    await this.presenter.settled();
  }

  private isSlotTaken(): boolean {
    return this.deps.slots.isTaken(this.playback.channelId, this.policy.slot, this.playback.id);
  }

  /** A game that stopped gave up its slot. It cannot play on while another game has it. */
  private mustStayStuck(): boolean {
    return this.state.phase === 'stuck' && this.playback.autoplayLeft > 0 && this.isSlotTaken();
  }

  private note(event: RunnerEvent): void {
    this.state = stateAfter(this.state, event);
  }

  private async work(): Promise<void> {
    for (let task = this.nextTask(); task; task = this.nextTask()) {
      try {
        await this.do(task);
        if (!this.state.posting) this.outage = undefined;
      } catch (error) {
        if (!isOutage(error)) await this.giveUp(error, task);
        else if (this.deps.isStopping()) break;
        else await this.waitOut(error, task);
      }
    }
    this.working = undefined;
    this.timeAutoplay();
  }

  private nextTask(): RunnerTask | undefined {
    return nextTask(this.state, {
      movesOn: movesOnByItself(this.playback.cursor),
      hasInput: this.inbox.size > 0,
    });
  }

  private do(task: RunnerTask): Promise<void> | void {
    switch (task) {
      case 'remove':
        return this.remove();
      case 'save':
        return this.save();
      case 'catch up':
        return this.catchUp();
      case 'post':
        return this.post(this.state.posting ?? { advance: 'next' });
      case 'judge':
        return this.judgeNextInput();
    }
  }

  private judgeNextInput(): void {
    const input = this.inbox.take();
    const isSlotTaken = input.kind === 'autoplay' && this.isSlotTaken();
    const decision = step(this.playback, input, { policy: this.policy, isSlotTaken });
    if ('post' in decision) return this.note({ decided: decision.post });
    if ('autoplayLeft' in decision) this.setAutoplay(decision.autoplayLeft);
    this.inbox.answerTaken('rejection' in decision ? decision.rejection : undefined);
  }

  private async post(posting: Posting): Promise<void> {
    this.note({ decided: posting });
    const earlier = this.playback;
    try {
      this.advanceTo(await this.presenter.post(earlier, posting));
    } catch (error) {
      if (isOutage(error)) this.markForCatchUp();
      throw error;
    }
    try {
      if (this.isLive) await this.save();
    } finally {
      this.presenter.addArrow(this.playback);
      this.presenter.retire(earlier, this.playback);
    }
  }

  private async catchUp(): Promise<void> {
    // Cleared first, so that a new gateway session during the search makes it due again.
    this.note('looked');
    const earlier = this.playback;
    const pace: Pace = async () => (this.inbox.size > 0 || this.state.posting ? undefined : this.deps.pace());
    const { newest, searchedTo } = await this.deps.history.lookBack(earlier, pace).catch((error: unknown) => {
      this.markForCatchUp();
      throw error;
    });

    if (newest && (newest.messageId !== earlier.messageId || !isSameCursor(newest.cursor, earlier.cursor))) {
      const found = afterPosting(earlier, newest.cursor, newest.messageId, Date.now());
      // A live step that was not saved may also have paused the game.
      this.advanceTo(
        earlier.live && newest.buttonActions.includes('autoplay') ? { ...found, autoplayLeft: 0 } : found,
      );
      this.presenter.retire(earlier, this.playback);
    } else if (searchedTo) {
      this.change({ searchedTo });
    }
    if (!newest || !this.isLive || movesOnByItself(newest.cursor)) return;
    if (newest.hasAdvanceReaction) this.note({ decided: { advance: 'next' } });
    if (this.state.posting) return;
    if (!newest.hasOwnArrow) this.presenter.addArrow(this.playback);
    if (actionsFor(this.playback, this.policy).toSorted().join() !== newest.buttonActions.toSorted().join())
      void this.showButtons();
  }

  private advanceTo(playback: Playback): void {
    this.note('posted');
    this.inbox.answerTaken(undefined);
    this.change(playback);
    if (playback.cursor.at === 'ending') this.note('ended');
  }

  private setAutoplay(autoplayLeft: number): void {
    this.change({ autoplayLeft, lastActiveAt: Date.now() });
    void this.showButtons();
    this.timeAutoplay();
  }

  /** A paused game whose button still reads Pause looks hung, so after a failure the runner looks again. */
  private async showButtons(): Promise<void> {
    if (await this.presenter.showButtons(this.playback)) return;
    setTimeout(() => {
      this.markForCatchUp();
      if (this.state.phase === 'live' && !this.deps.isStopping()) this.wake();
    }, LOOK_AGAIN_MS).unref();
  }

  private change(changes: Partial<Playback>): void {
    this.stored.set({ ...this.playback, ...changes });
    this.note('changed');
  }

  private async save(): Promise<void> {
    await this.stored.save();
    this.note('saved');
  }

  private async remove(): Promise<void> {
    // A Finish that went ahead of the queue is still in it, and has been done.
    this.inbox.dismiss(undefined, ({ kind }) => kind === 'finish' && this.playback.cursor.at === 'ending');
    this.inbox.answerAll('over');
    await this.deps.publish(this.playback, { kind: 'game ends', how: howItEnded(this.state, this.playback) });
    await this.stored.delete();
    await this.presenter.settled();
    this.note('removed');
    this.deps.forget(this);
  }

  private timeAutoplay(): void {
    this.ticker.follow(this.isPlaying && !this.deps.isStopping() ? this.playback : undefined);
  }

  private async waitOut(err: unknown, task: RunnerTask): Promise<void> {
    const { playback } = this;
    this.outage ??= new OutageWatch(this.deps.timing);
    const outage = this.outage;
    this.deps.log.warn({ playback: playback.id, err }, 'Waiting to try again.');
    if (this.isLive && outage.hasLasted('tellAfterMs')) {
      if (!(err instanceof DiscordOutage) && this.forceFinish(err, task)) return;
      if (err instanceof FunctionsOutage && outage.hasLasted('giveUpAfterMs')) return this.giveUp(err, task);
      const notice = waitingNotice(err, playback);
      // While Discord itself is down, there is no way to tell the channel.
      if (!this.inbox.answerAll(notice) && !outage.told && !(err instanceof DiscordOutage)) {
        outage.told = true;
        await this.presenter.announce(playback, notice, err);
      }
    }
    if (!this.deps.isStopping()) await outage.wait();
  }

  private forceFinish(err: unknown, task: RunnerTask): boolean {
    const { playback } = this;
    const isPressed = this.inbox.has(
      (input) => input.kind === 'finish' && !this.policy.rejectionOf('finish', input.by),
    );
    const forced = forcedFinish(task, this.state, {
      isPressed,
      why: err instanceof Denied ? undefined : whyStopped(err, playback),
    });
    if (forced) this.note(forced);
    return forced !== undefined;
  }

  private async giveUp(err: unknown, task: RunnerTask): Promise<void> {
    const { playback } = this;
    const isExpected = err instanceof Denied || err instanceof ResultGone || isOutage(err);
    this.deps.log[isExpected ? 'warn' : 'error'](
      { playback: playback.id, err },
      'The playback cannot go on.',
    );
    if (task === 'remove') {
      // It would fail again. The next start tries once more.
      this.note('removed');
      return this.deps.forget(this);
    }
    if (!this.isLive || isDenied(err, RESTJSONErrorCodes.UnknownChannel)) return this.note('ended');
    if (!(err instanceof ResultGone) && this.forceFinish(err, task)) return;

    const { ends, pauses, notice } = afterFailure(err, playback, {
      isFinishing: this.state.posting?.advance === 'finish',
      policy: this.policy,
    });
    this.outage = undefined;
    if (err instanceof Denied || !ends) this.note('refused');
    if (ends) {
      this.note('ended');
      this.presenter.removeButtons(playback);
    }
    if (pauses) this.setAutoplay(0);

    const wasAnswered = !(err instanceof ResultGone) && this.inbox.answerAll(notice);
    this.inbox.answerTaken(undefined);
    this.inbox.dismiss(undefined);
    if (!wasAnswered) await this.presenter.announce(playback, notice, err);
  }
}
