import type { PlaybackEnd } from './events.js';
import type { Playback } from './playback.js';
import type { Posting } from './step.js';

/** What a runner still has to do, in Discord and in the store. */
export interface RunnerState {
  /** `stuck` follows a refusal: nothing more is tried until someone asks again. `over` waits to be removed. */
  readonly phase: 'live' | 'stuck' | 'over' | 'removed';
  /** It was stuck when it ended. */
  readonly wasStuck?: boolean;
  /** Memory is ahead of the store. */
  readonly unsaved: boolean;
  /** Discord may hold something that we missed: a ▶️, or a post whose answer was lost. */
  readonly unsure: boolean;
  /** Decided on, and not yet known to be in the channel. */
  readonly posting: Posting | undefined;
}

export type RunnerEvent =
  | { decided: Posting }
  /** Finish goes ahead of whatever is failing. */
  | { forced: Posting; stillUnsure: boolean }
  | 'posted'
  | 'changed'
  | 'saved'
  | 'doubted'
  | 'looked'
  | 'refused'
  | 'asked again'
  | 'ended'
  | 'removed';

export type RunnerTask = 'remove' | 'save' | 'catch up' | 'post' | 'judge';

export const IDLE_STATE: RunnerState = { phase: 'live', unsaved: false, unsure: false, posting: undefined };

export function isLive({ phase }: RunnerState): boolean {
  return phase === 'live' || phase === 'stuck';
}

export function stateAfter(state: RunnerState, event: RunnerEvent): RunnerState {
  if (typeof event === 'object' && 'forced' in event)
    return {
      phase: 'live',
      unsaved: false,
      unsure: state.unsure && event.stillUnsure,
      posting: event.forced,
    };
  if (typeof event === 'object') return { ...state, posting: state.posting ?? event.decided };
  switch (event) {
    case 'posted':
      return { ...state, posting: undefined };
    case 'changed':
    case 'saved':
      return { ...state, unsaved: event === 'changed' };
    case 'doubted':
    case 'looked':
      return { ...state, unsure: event === 'doubted' };
    case 'refused':
      // A save that fails for any reason but an outage would fail for ever.
      return { ...state, phase: isLive(state) ? 'stuck' : state.phase, unsaved: false, posting: undefined };
    case 'asked again':
      return state.phase === 'stuck' ? { ...state, phase: 'live' } : state;
    case 'ended':
      return isLive(state) ? { ...state, phase: 'over', wasStuck: state.phase === 'stuck' } : state;
    case 'removed':
      return { ...state, phase: 'removed' };
  }
}

/** This order is what makes each round appear once: no input is judged until the store and Discord agree with memory. */
export function nextTask(
  state: RunnerState,
  waiting: { movesOn: boolean; hasInput: boolean },
): RunnerTask | undefined {
  if (!isLive(state)) return state.phase === 'over' ? 'remove' : undefined;
  if (state.unsaved) return 'save';
  if (state.phase === 'stuck') return undefined;
  if (state.unsure) return 'catch up';
  if (state.posting || waiting.movesOn) return 'post';
  return waiting.hasInput ? 'judge' : undefined;
}

export function howItEnded({ wasStuck }: RunnerState, { cursor }: Playback): PlaybackEnd {
  if (cursor.at === 'ending') return 'finished';
  return wasStuck && cursor.at === 'introduction' ? 'refused' : 'dropped';
}

/**
 * Lets a Finish get past a task that keeps failing, by going ahead of it. If it is the ending itself that fails, it is posted
 * without the results. `why` says why those cannot be read, and is undefined if it was Discord that refused.
 */
export function forcedFinish(
  task: RunnerTask,
  { posting }: RunnerState,
  { isPressed, why }: { isPressed: boolean; why: string | undefined },
): RunnerEvent | undefined {
  const stillUnsure = task !== 'catch up';
  if (posting?.advance !== 'finish')
    return isPressed ? { forced: { advance: 'finish' }, stillUnsure } : undefined;
  if (task !== 'post') return { forced: posting, stillUnsure };
  return why && !posting.whyNoResults
    ? { forced: { advance: 'finish', whyNoResults: why }, stillUnsure }
    : undefined;
}
