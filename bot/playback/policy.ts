import type { Person } from '../discord/interaction.js';
import type { Presentation } from '../games/game.js';
import type { ChannelLane } from './lanes.js';
import type { Playback } from './playback.js';
import { BUTTON_ACTIONS, type ButtonAction, mayAdvance, type Rejection } from './step.js';

/** All that differs between kinds of game while they are posted. It is asked for afresh whenever it is needed. */
export interface PlaybackPolicy {
  hostId: string;
  lane: ChannelLane;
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

export function hostOrModerator(hostId: string, by: Person): Rejection | undefined {
  return by.id === hostId || by.moderates ? undefined : 'host or moderator only';
}

/** The policy of a game from a file. */
export function defaultPolicy(playback: Playback): PlaybackPolicy {
  return {
    hostId: playback.hostId,
    lane: playback.live ? 'live' : 'autoplay',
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
