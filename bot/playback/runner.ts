import { RESTJSONErrorCodes } from 'discord.js';
import { Documents } from '../../functions/store/documents.js';
import { isDenied } from '../discord/rest.js';
import { apology, Denied, isOutage, ResultGone } from '../errors.js';
import { isLaterId } from '../ids.js';
import type { Logger } from '../log.js';
import { movesOnByItself } from './cursor.js';
import type { History, Pace } from './history.js';
import type { Playback } from './playback.js';
import type { Presenter } from './presenter.js';
import { AT_REST, type Chore, isLive, nextChore, type RunnerEvent, stateAfter } from './runner-state.js';
import { afterPosting, type Input, type Objection, type Posting, step } from './step.js';

/** `finished` means that its last message is posted. */
export type PlaybackEnd = 'finished' | 'dropped';

/** What a runner needs from the bot around it. */
export interface Surroundings {
  documents: Documents<Playback>;
  history: History;
  log: Logger;
  pace: Pace;
  firstRetryMs: number;
  autoplayDelayMs(): number;
  autoplayTaken(playback: Playback): boolean;
  isStopping(): boolean;
  /** Awaited before the playback leaves the store, so after a crash or an outage it is called again. */
  ended(playback: Playback, how: PlaybackEnd): Promise<void>;
  forget(runner: Runner): void;
}

const MAX_RETRY_MS = 15_000;
const RESULT_GONE = 'This game cannot go on, because its results have been deleted.';

/** Does what `step` decides for one playback, one chore at a time. A chore that meets an outage is simply due again. */
export class Runner {
  private state = AT_REST;
  private readonly inputs: { input: Input; answer: (objection?: Objection) => void }[] = [];
  private working: Promise<void> | undefined;
  private retryNow: (() => void) | undefined;
  private tick: { messageId: string; timer: NodeJS.Timeout } | undefined;

  constructor(
    private current: Playback,
    private readonly presenter: Presenter,
    private readonly around: Surroundings,
  ) {}

  get playback(): Playback {
    return this.current;
  }

  get isLive(): boolean {
    return isLive(this.state);
  }

  get isUnsure(): boolean {
    return this.state.unsure;
  }

  /** Discord may hold something that we missed. The runner will look before it does anything else. */
  doubt(): void {
    this.note('doubted');
  }

  /** Posts the first round, once any changes since the playback was stored are stored too. */
  begin(changes: Partial<Playback>): void {
    if (Object.entries(changes).some(([name, value]) => this.playback[name as keyof Playback] !== value))
      this.change(changes);
    this.wake();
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
    this.note('asked again');
    this.working ??= Promise.resolve().then(() => this.work());
  }

  /** Ends the playback without a word. Its results stay. */
  drop(): void {
    this.note('ended');
    this.wake();
  }

  /** Finishes what is under way, except for waiting out an outage. */
  async stop(): Promise<void> {
    this.timeAutoplay();
    this.retryNow?.();
    await this.working;
    this.dismissInputs('stuck');
    await this.presenter.settled();
  }

  private note(event: RunnerEvent): void {
    this.state = stateAfter(this.state, event);
  }

  private async work(): Promise<void> {
    let outages = 0;
    for (let chore = this.nextChore(); chore; chore = this.nextChore()) {
      try {
        await this.do(chore);
        if (!this.state.posting) outages = 0;
      } catch (error) {
        if (!isOutage(error)) await this.giveUp(error, chore);
        else if (this.around.isStopping()) break;
        else await this.waitOut(error, outages++);
      }
    }
    this.working = undefined;
    this.timeAutoplay();
  }

  private nextChore(): Chore | undefined {
    return nextChore(this.state, {
      movesOn: movesOnByItself(this.playback.cursor),
      hasInput: this.inputs.length > 0,
    });
  }

  private do(chore: Chore): Promise<void> | void {
    switch (chore) {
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
    const [{ input, answer }] = this.inputs.splice(0, 1);
    const decision = step(this.playback, input, {
      autoplayTaken: input.kind === 'autoplay' && this.around.autoplayTaken(this.playback),
    });
    if ('post' in decision) this.note({ decided: decision.post });
    if ('autoplayLeft' in decision) this.setAutoplay(decision.autoplayLeft);
    answer('objection' in decision ? decision.objection : undefined);
  }

  private async post(posting: Posting): Promise<void> {
    this.note({ decided: posting });
    const earlier = this.playback;
    try {
      this.advanceTo(await this.presenter.post(earlier, posting));
    } catch (error) {
      if (isOutage(error)) this.doubt();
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
    this.note('looked');
    const earlier = this.playback;
    const pace: Pace = async () =>
      this.inputs.length > 0 || this.state.posting ? undefined : this.around.pace();
    const { newest, searchedTo } = await this.around.history
      .lookBack(earlier, pace)
      .catch((error: unknown) => {
        this.doubt();
        throw error;
      });

    if (newest && newest.messageId !== earlier.messageId) {
      this.advanceTo(afterPosting(earlier, newest.cursor, newest.messageId, Date.now()));
      this.presenter.removeButtons(earlier);
    } else if (searchedTo) {
      this.change({ searchedTo });
    }
    if (newest?.cursor.at !== 'round') return;
    if (newest.isAskedOn) this.note({ decided: { advance: 'next' } });
    if (this.state.posting) return;
    if (!newest.hasOwnArrow) this.presenter.addArrow(this.playback);
    if (newest.showsPause !== this.playback.autoplayLeft > 0) this.presenter.showButtons(this.playback);
  }

  private advanceTo(playback: Playback): void {
    this.note('posted');
    this.change(playback);
    if (playback.cursor.at === 'ending') this.note('ended');
  }

  private setAutoplay(autoplayLeft: number): void {
    this.change({ autoplayLeft, lastActiveAt: Date.now() });
    this.presenter.showButtons(this.playback);
    this.timeAutoplay();
  }

  private change(changes: Partial<Playback>): void {
    this.current = { ...this.playback, ...changes };
    this.note('changed');
  }

  private async save(): Promise<void> {
    const { playback } = this;
    // Another bot may have overlapped a deployment, and got further.
    this.current = await this.around.documents.update(playback.id, (stored) =>
      stored && isLaterId(stored.messageId, playback.messageId) ? stored : playback,
    );
    this.note('saved');
  }

  private async remove(): Promise<void> {
    this.dismissInputs('over');
    const { playback } = this;
    await this.around.ended(playback, playback.cursor.at === 'ending' ? 'finished' : 'dropped');
    await this.around.documents.delete(playback.id);
    await this.presenter.settled();
    this.note('removed');
    this.around.forget(this);
  }

  /** The wait starts when a round has been posted, so Autoplay can never outrun a rate limit. */
  private timeAutoplay(): void {
    const { messageId, autoplayLeft } = this.playback;
    const isDue = autoplayLeft > 0 && this.isLive && !this.around.isStopping();
    if (isDue && this.tick?.messageId === messageId) return;
    clearTimeout(this.tick?.timer);
    const fire = (): void => void this.submit({ kind: 'tick', messageId });
    this.tick = isDue ? { messageId, timer: setTimeout(fire, this.around.autoplayDelayMs()) } : undefined;
  }

  private async waitOut(outage: unknown, earlierOutages: number): Promise<void> {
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

  private async giveUp(err: unknown, chore: Chore): Promise<void> {
    const { playback } = this;
    const isExpected = err instanceof Denied || err instanceof ResultGone;
    this.around.log[isExpected ? 'warn' : 'error'](
      { playback: playback.id, err },
      'The playback cannot go on.',
    );
    if (chore === 'remove') {
      // It would fail again. The next start tries once more.
      this.note('removed');
      return this.around.forget(this);
    }
    this.note('refused');
    if (playback.autoplayLeft > 0) this.change({ autoplayLeft: 0 });
    if (err instanceof ResultGone || isDenied(err, RESTJSONErrorCodes.UnknownChannel)) this.note('ended');
    this.dismissInputs(this.isLive ? 'stuck' : 'over');
    if (!(err instanceof Denied))
      await this.presenter.announce(playback, err instanceof ResultGone ? RESULT_GONE : apology(playback.id));
  }

  private dismissInputs(objection: Objection): void {
    for (const { answer } of this.inputs.splice(0)) answer(objection);
  }
}
