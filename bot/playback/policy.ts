import type { Person } from '../discord/interaction.js';
import type { Presentation } from '../games/game.js';
import type { ChannelSlot } from './channel-slots.js';
import type { Playback } from './playback.js';

export const BUTTON_ACTIONS = ['autoplay', 'pause', 'skip', 'finish'] as const;
export type ButtonAction = (typeof BUTTON_ACTIONS)[number];

export type Rejection =
  | 'stale'
  | 'host only'
  | 'host or moderator only'
  | 'player or moderator only'
  | 'autoplay taken'
  | 'live taken'
  | 'over'
  | 'stopping';

/** All that differs between kinds of game while they are posted. It is asked for afresh whenever it is needed. */
export interface PlaybackPolicy {
  hostId: string;
  slot: ChannelSlot;
  /** Of Autoplay and Pause, only the one that applies is shown. */
  buttons: ButtonAction[];
  /** Why that person may not press that button, if they may not. */
  rejectionOf(action: ButtonAction, by: Person): Rejection | undefined;
  /** True where the message that started it can start it again. */
  endsIfFirstPostFails: boolean;
  /** If false, `/resume` sets it playing again, with no press on Autoplay. */
  pausesOnFailure: boolean;
  presentation: Presentation;
}

export function mayAdvance({ control, hostId }: Playback, userId: string): boolean {
  return control === 'anyone' || userId === hostId;
}

export function hostOrModerator(hostId: string, by: Person): Rejection | undefined {
  return by.id === hostId || by.moderates ? undefined : 'host or moderator only';
}

/** The policy of a game from a file. */
export function defaultPolicy(playback: Playback): PlaybackPolicy {
  return {
    hostId: playback.hostId,
    slot: playback.live ? 'live' : 'autoplay',
    buttons: BUTTON_ACTIONS.filter((action) => action !== 'skip' || playback.canSkip),
    rejectionOf(action, by) {
      if (action === 'skip' || action === 'finish') return hostOrModerator(playback.hostId, by);
      return mayAdvance(playback, by.id) ? undefined : 'host only';
    },
    endsIfFirstPostFails: false,
    pausesOnFailure: true,
    presentation: {},
  };
}
