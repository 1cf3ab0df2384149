import type { Person } from '../discord/interaction.js';
import { isLaterId } from '../ids.js';
import { type Advance, type Cursor, isSameChapter, isSameCursor } from './cursor.js';
import type { Playback } from './playback.js';

export const AUTOPLAY_ROUNDS = 200;

export type ButtonAction = 'autoplay' | 'pause' | 'skip' | 'finish';

export type Input =
  | { kind: 'arrow'; messageId: string; userId: string }
  | { kind: 'tick'; messageId: string; cursor: Cursor }
  | { kind: 'resume'; commandId: string }
  | { kind: ButtonAction; by: Person; cursor: Cursor };

export type Rejection =
  | 'stale'
  | 'host only'
  | 'host or moderator only'
  | 'player or moderator only'
  | 'autoplay taken'
  | 'live taken'
  | 'over'
  | 'stopping';

/** A message to be posted. Its nonce comes from its cursor, unless it repeats one. */
export interface Posting {
  advance: Advance;
  nonce?: string;
  /** For a Finish that must do without the results: why they cannot be read. */
  without?: string;
}

export type Decision =
  | { post: Posting }
  | { autoplayLeft: number }
  | { objection: Rejection }
  | { done: true };

export function mayAdvance({ control, hostId }: Playback, userId: string): boolean {
  return control === 'anyone' || userId === hostId;
}

/** Who may press a button does not depend on where the playback is, so this can be asked ahead of the queue. */
export function objectionTo(playback: Playback, action: ButtonAction, by: Person): Rejection | undefined {
  const { cast } = playback;
  if (cast?.kind === 'duel')
    return cast.owners.includes(by.id) || by.moderates ? undefined : 'player or moderator only';
  if (!cast && (action === 'autoplay' || action === 'pause'))
    return mayAdvance(playback, by.id) ? undefined : 'host only';
  return by.id === playback.hostId || by.moderates ? undefined : 'host or moderator only';
}

/** Decides what an input does. It is pure: the runner does the doing. */
export function step(playback: Playback, input: Input, channel: { autoplayTaken: boolean }): Decision {
  if (input.kind === 'resume') {
    // Waking a stopped playback may itself have brought a message.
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
      : { objection: 'stale' };
  }

  const objection = objectionTo(playback, input.kind, input.by);
  if (objection) return { objection };
  // These two count from any message, since Autoplay can move on under a finger.
  if (input.kind === 'pause') return { autoplayLeft: 0 };
  if (input.kind === 'finish') return { post: { advance: 'finish' } };

  // In the live view a message's buttons change with every step, faster than a phone may show.
  const isCurrent = (playback.live ? isSameChapter : isSameCursor)(input.cursor, playback.cursor);
  if (!isCurrent) return { objection: 'stale' };
  if (input.kind === 'skip' && playback.cursor.at === 'closed' && input.cursor.at !== 'closed')
    return { done: true };
  if (input.kind === 'skip') return { post: { advance: 'skip' } };
  return channel.autoplayTaken
    ? { objection: playback.live ? 'live taken' : 'autoplay taken' }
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
