import { type APIMessage, ComponentType } from 'discord.js';
import { customId, type CustomId, TEXT_FIELD } from '../discord/custom-id.js';
import type { Button } from '../messages/buttons.js';
import { type Cursor, decodeCursor, encodeCursor } from './cursor.js';
import type { Playback } from './playback.js';
import { BUTTON_ACTIONS, type ButtonAction, type PlaybackPolicy } from './policy.js';

const LABELS: Record<ButtonAction, string> = {
  autoplay: 'Autoplay',
  pause: 'Pause',
  skip: 'Skip battle',
  finish: 'Finish',
};

/** Which step of which playback a button was posted on. Catching up recognises a playback's messages by it. */
export interface ButtonPlace {
  playbackId: string;
  cursor: Cursor;
}

export function controlId(action: ButtonAction): CustomId<ButtonPlace> {
  return customId(action, { playbackId: TEXT_FIELD, cursor: { write: encodeCursor, read: decodeCursor } });
}

export function parseButtonId(id: string): (ButtonPlace & { action: ButtonAction }) | undefined {
  return BUTTON_ACTIONS.flatMap((action) => {
    const place = controlId(action).read(id);
    return place ? { ...place, action } : [];
  }).at(0);
}

export function buttonFor(action: ButtonAction, { id, cursor, live }: Playback): Button {
  const look = action === 'autoplay' || action === 'pause' ? 'Primary' : 'Secondary';
  return {
    label: live && action === 'autoplay' ? 'Continue' : LABELS[action],
    id: controlId(action).write({ playbackId: id, cursor }),
    look,
  };
}

export function actionsFor({ cursor, autoplayLeft }: Playback, { buttons }: PlaybackPolicy): ButtonAction[] {
  // When the next chapter is about to be posted, a closed one needs no buttons.
  if (cursor.at === 'ending' || (cursor.at === 'closed' && autoplayLeft > 0)) return [];
  return buttons.filter((action) => action !== (autoplayLeft > 0 ? 'autoplay' : 'pause'));
}

/** A message's playback buttons, in whichever rows they stand. Other features' buttons are left out. */
export function controlsOn({ components = [] }: APIMessage): (ButtonPlace & { action: ButtonAction })[] {
  return components
    .flatMap((row) => (row.type === ComponentType.ActionRow ? row.components : []))
    .flatMap((button) => ('custom_id' in button && parseButtonId(button.custom_id)) || []);
}
