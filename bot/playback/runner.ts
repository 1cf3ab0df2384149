import { RESTJSONErrorCodes } from 'discord.js';
import { isDenied } from '../discord-rest.js';
import { apology, Denied, Outage, ResultGone } from '../errors.js';
import type { Logger } from '../log.js';
import { movesOnByItself } from './cursor.js';
import type { History, Pace } from './history.js';
import type { Playback } from './playback.js';
import type { Presenter } from './presenter.js';
import { afterPosting, type Input, type Objection, type Posting, step } from './step.js';
import type { PlaybackStorage, Saved } from './storage.js';

/** What a runner needs from the bot around it. */
export interface Surroundings {
  storage: PlaybackStorage;
  history: History;
  log: Logger;
  pace: Pace;
  firstRetryMs: number;
  autoplayDelayMs(): number;
  autoplayTaken(playback: Playback): boolean;
  forget(runner: Runner): void;
}

const MAX_RETRY_MS = 15_000;
const RESULT_GONE = 'This game cannot go on, because its results have been deleted.';

/**
 * Does what `step` decides for one playback, one chore at a time. A chore that meets an outage is simply due again,
 * and no input is judged until the store and Discord agree with memory.
 */
export class Runner {
  /** Discord may hold something that we missed: a ▶️, or a post whose answer was lost. */
  unsure = false;
  unsaved = false;
  private posting: Posting | undefined;
  /** Discord refused, so nothing more is tried until someone asks again. */
  private stuck = false;
  private phase: 'live' | 'over' | 'removed' = 'live';
  private stopping = false;
  private readonly inputs: { input: Input; answer: (objection?: Objection) => void }[] = [];
  private working: Promise<void> | undefined;
  private retryNow: (() => void) | undefined;
  private tick: { messageId: string; timer: NodeJS.Timeout } | undefined;

  constructor(
    private saved: Saved,
    private readonly presenter: Presenter,
    private readonly around: Surroundings,
  ) {}

  get playback(): Playback {
    return this.saved.playback;
  }

  get isLive(): boolean {
    return this.phase === 'live';
  }

  /** Resolves when the input has been judged, with the reason if it did nothing. */
  submit(input: Input): Promise<Objection | undefined> {
    if (!this.isLive) return Promise.resolve('over');
    // A crowd's reactions are one input, so the queue stays short through an outage.
    const isEcho =
      input.kind === 'arrow' &&
      this.inputs.some((other) => other.input.kind === 'arrow' && other.input.messageId === input.messageId);
    return new Promise((answer) => {
      if (isEcho) answer('stale');
      else this.inputs.push({ input, answer });
      this.retryNow?.();
      this.wake();
    });
  }

  /** Does whatever is due. */
  wake(): void {
    this.stuck = false;
    this.working ??= Promise.resolve().then(() => this.work());
  }

  /** Ends the playback without a word. Its results stay. */
  drop(): void {
    if (this.isLive) this.phase = 'over';
    this.wake();
  }

  /** Finishes what is under way, except for waiting out an outage. */
  async stop(): Promise<void> {
    this.stopping = true;
    this.timeAutoplay();
    this.retryNow?.();
    await this.working;
    this.dismissInputs('stuck');
    await this.presenter.settled();
  }

  private async work(): Promise<void> {
    let outages = 0;
    for (let chore = this.nextChore(); chore; chore = this.nextChore()) {
      try {
        await chore();
        if (!this.posting) outages = 0;
      } catch (error) {
        if (!(error instanceof Outage)) await this.giveUp(error);
        else if (this.stopping) break;
        else await this.waitOut(error, outages++);
      }
    }
    this.working = undefined;
    this.timeAutoplay();
  }

  private nextChore(): (() => Promise<void> | void) | undefined {
    if (!this.isLive) return this.phase === 'over' ? () => this.remove() : undefined;
    if (this.unsaved) return () => this.save();
    if (this.stuck) return undefined;
    if (this.unsure) return () => this.catchUp();
    const posting =
      this.posting ?? (movesOnByItself(this.playback.cursor) ? { move: 'next' as const } : undefined);
    if (posting) return () => this.post(posting);
    return this.inputs.length > 0 ? () => this.judgeNextInput() : undefined;
  }

  private judgeNextInput(): void {
    const [{ input, answer }] = this.inputs.splice(0, 1);
    const decision = step(this.playback, input, {
      autoplayTaken: input.kind === 'autoplay' && this.around.autoplayTaken(this.playback),
    });
    if ('post' in decision) this.posting = decision.post;
    if ('autoplayLeft' in decision) this.setAutoplay(decision.autoplayLeft);
    answer('objection' in decision ? decision.objection : undefined);
  }

  private async post(posting: Posting): Promise<void> {
    this.posting = posting;
    const earlier = this.playback;
    try {
      this.advanceTo(await this.presenter.post(earlier, posting));
    } catch (error) {
      if (error instanceof Outage) this.unsure = true;
      throw error;
    }
    try {
      if (this.isLive) await this.save();
    } finally {
      this.presenter.addArrow(this.playback);
      this.presenter.removeButtons(earlier);
    }
  }

  private async catchUp(): Promise<void> {
    // Cleared first, so that a new gateway session during the search makes it due again.
    this.unsure = false;
    const earlier = this.playback;
    const pace: Pace = async () => (this.inputs.length > 0 || this.posting ? undefined : this.around.pace());
    const { newest, searchedTo } = await this.around.history
      .lookBack(earlier, pace)
      .catch((error: unknown) => {
        this.unsure = true;
        throw error;
      });

    if (newest && newest.messageId !== earlier.messageId) {
      this.advanceTo(afterPosting(earlier, newest.cursor, newest.messageId, Date.now()));
      this.presenter.removeButtons(earlier);
    } else if (searchedTo) {
      this.change({ searchedTo });
    }
    if (newest?.cursor.at !== 'round') return;
    if (newest.isAskedOn) this.posting ??= { move: 'next' };
    if (this.posting) return;
    if (!newest.hasOwnArrow) this.presenter.addArrow(this.playback);
    if (newest.showsPause !== this.playback.autoplayLeft > 0) this.presenter.showButtons(this.playback);
  }

  private advanceTo(playback: Playback): void {
    this.posting = undefined;
    this.change(playback);
    if (playback.cursor.at === 'ending') this.phase = 'over';
  }

  private setAutoplay(autoplayLeft: number): void {
    this.change({ autoplayLeft, lastActiveAt: Date.now() });
    this.presenter.showButtons(this.playback);
    this.timeAutoplay();
  }

  private change(changes: Partial<Playback>): void {
    this.saved = { ...this.saved, playback: { ...this.playback, ...changes } };
    this.unsaved = true;
  }

  private async save(): Promise<void> {
    this.saved = await this.around.storage.save(this.saved);
    this.unsaved = false;
  }

  private async remove(): Promise<void> {
    this.dismissInputs('over');
    await this.around.storage.remove(this.playback.id);
    await this.presenter.settled();
    this.phase = 'removed';
    this.around.forget(this);
  }

  /** The wait starts when a round has been posted, so Autoplay can never outrun a rate limit. */
  private timeAutoplay(): void {
    const { messageId, autoplayLeft } = this.playback;
    const isDue = autoplayLeft > 0 && this.isLive && !this.stopping;
    if (isDue && this.tick?.messageId === messageId) return;
    clearTimeout(this.tick?.timer);
    const fire = (): void => void this.submit({ kind: 'tick', messageId });
    this.tick = isDue ? { messageId, timer: setTimeout(fire, this.around.autoplayDelayMs()) } : undefined;
  }

  private async waitOut(outage: Outage, earlierOutages: number): Promise<void> {
    this.around.log.warn({ playback: this.playback.id, err: outage }, 'Waiting to try again.');
    await new Promise<void>((resolve) => {
      const timer = setTimeout(
        resolve,
        Math.min(MAX_RETRY_MS, this.around.firstRetryMs * 2 ** earlierOutages),
      );
      this.retryNow = () => resolve(clearTimeout(timer));
    });
    this.retryNow = undefined;
  }

  private async giveUp(err: unknown): Promise<void> {
    const { playback } = this;
    const isExpected = err instanceof Denied || err instanceof ResultGone;
    this.around.log[isExpected ? 'warn' : 'error'](
      { playback: playback.id, err },
      'The playback cannot go on.',
    );
    // A save that fails for any reason but an outage would fail for ever.
    this.unsaved = false;
    this.posting = undefined;
    this.stuck = true;
    if (playback.autoplayLeft > 0) this.change({ autoplayLeft: 0 });
    if (err instanceof ResultGone || isDenied(err, RESTJSONErrorCodes.UnknownChannel)) this.phase = 'over';
    this.dismissInputs(this.isLive ? 'stuck' : 'over');
    if (!(err instanceof Denied))
      await this.presenter.announce(playback, err instanceof ResultGone ? RESULT_GONE : apology(playback.id));
  }

  private dismissInputs(objection: Objection): void {
    for (const { answer } of this.inputs.splice(0)) answer(objection);
  }
}
