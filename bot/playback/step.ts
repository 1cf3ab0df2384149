import type { Person } from '../discord/interaction.js';
import { isLaterId } from '../ids.js';
import { type Advance, type Cursor, isSameChapter, isSameCursor } from './cursor.js';
import type { Playback } from './playback.js';
import { type ButtonAction, mayAdvance, type PlaybackPolicy, type Rejection } from './policy.js';

export const AUTOPLAY_ROUNDS = 200;

export type Input =
  | { kind: 'arrow'; messageId: string; userId: string }
  | { kind: 'tick'; messageId: string; cursor: Cursor }
  | { kind: 'resume'; commandId: string }
  | { kind: ButtonAction; by: Person; cursor: Cursor };

/** A message to be posted. Its nonce comes from its cursor, unless it repeats one. */
export interface Posting {
  advance: Advance;
  nonce?: string;
  /** For a Finish that must do without the results: why they cannot be read. */
  whyNoResults?: string;
}

export type Decision =
  | { post: Posting }
  | { autoplayLeft: number }
  | { rejection: Rejection }
  | { done: true };

/** Decides what an input does. It changes nothing: the runner carries out the decision. */
export function step(
  playback: Playback,
  input: Input,
  { policy, isSlotTaken }: { policy: PlaybackPolicy; isSlotTaken: boolean },
): Decision {
  if (input.kind === 'resume') {
    // There is no need to post again if a message was posted after the command.
    if (isLaterId(playback.messageId, input.commandId)) return { done: true };
    return { post: { advance: 'repeat', nonce: `c${input.commandId}` } };
  }
  if (input.kind === 'arrow' || input.kind === 'tick') {
    const allowed =
      input.kind === 'arrow'
        ? !playback.live && mayAdvance(playback, input.userId)
        : playback.autoplayLeft > 0 && isSameCursor(input.cursor, playback.cursor);
    return allowed && input.messageId === playback.messageId
      ? { post: { advance: 'next' } }
      : { rejection: 'stale' };
  }

  const rejection = policy.rejectionOf(input.kind, input.by);
  if (rejection) return { rejection };
  // These two work from any message, since Autoplay may post the next round just before a press.
  if (input.kind === 'pause') return { autoplayLeft: 0 };
  if (input.kind === 'finish') return { post: { advance: 'finish' } };

  // In the live view a message's buttons change with every step, faster than a phone may show.
  const isCurrent = (playback.live ? isSameChapter : isSameCursor)(input.cursor, playback.cursor);
  if (!isCurrent) return { rejection: 'stale' };
  if (input.kind === 'skip' && playback.cursor.at === 'closed' && input.cursor.at !== 'closed')
    return { done: true };
  if (input.kind === 'skip') return { post: { advance: 'skip' } };
  return isSlotTaken
    ? { rejection: playback.live ? 'live taken' : 'autoplay taken' }
    : { autoplayLeft: AUTOPLAY_ROUNDS };
}

/** The playback once a message for `cursor` exists. */
export function afterPosting(playback: Playback, cursor: Cursor, messageId: string, now: number): Playback {
  const posted = { ...playback, cursor, messageId, searchedTo: null, lastActiveAt: now };
  if (playback.live)
    return messageId === playback.messageId ? posted : { ...posted, live: { postedAt: now } };
  // The first round is not Autoplay's doing, and a repeat or an interlude is no new round.
  const isFree =
    playback.cursor.at === 'introduction' ||
    cursor.at === 'interlude' ||
    isSameCursor(cursor, playback.cursor);
  return { ...posted, autoplayLeft: Math.max(0, playback.autoplayLeft - (isFree ? 0 : 1)) };
}
