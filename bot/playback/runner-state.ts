import type { Posting } from './step.js';

/** What a runner still owes, to Discord and to the store. */
export interface RunnerState {
  /** `stuck` follows a refusal: nothing more is tried until someone asks again. `over` waits to be removed. */
  readonly phase: 'live' | 'stuck' | 'over' | 'removed';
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

export type Chore = 'remove' | 'save' | 'catch up' | 'post' | 'judge';

export const AT_REST: RunnerState = { phase: 'live', unsaved: false, unsure: false, posting: undefined };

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
      return isLive(state) ? { ...state, phase: 'over' } : state;
    case 'removed':
      return { ...state, phase: 'removed' };
  }
}

/** This order is what makes each round appear once: no input is judged until the store and Discord agree with memory. */
export function nextChore(
  state: RunnerState,
  waiting: { movesOn: boolean; hasInput: boolean },
): Chore | undefined {
  if (!isLive(state)) return state.phase === 'over' ? 'remove' : undefined;
  if (state.unsaved) return 'save';
  if (state.phase === 'stuck') return undefined;
  if (state.unsure) return 'catch up';
  if (state.posting || waiting.movesOn) return 'post';
  return waiting.hasInput ? 'judge' : undefined;
}
