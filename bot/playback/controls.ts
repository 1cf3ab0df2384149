import { type APIMessage, ComponentType } from 'discord.js';
import type { Button } from '../format/buttons.js';
import { type Cursor, decodeCursor, encodeCursor } from './cursor.js';
import type { Playback } from './playback.js';
import type { ButtonAction } from './step.js';

const LABELS: Record<ButtonAction, string> = {
  autoplay: 'Autoplay',
  pause: 'Pause',
  skip: 'Skip battle',
  finish: 'Finish',
};

/** Each is also the prefix of its button's id. */
export const BUTTON_ACTIONS = Object.keys(LABELS);

/** A button's id says all that is needed to honour it after a restart, and to recognise its message. */
export interface ButtonId {
  action: ButtonAction;
  playbackId: string;
  cursor: Cursor;
}

export function parseButtonId(customId: string): ButtonId | undefined {
  const [action, playbackId, position = ''] = customId.split(':');
  const cursor = decodeCursor(position);
  return cursor && Object.hasOwn(LABELS, action)
    ? { action: action as ButtonAction, playbackId, cursor }
    : undefined;
}

export function buttonFor(action: ButtonAction, { id, cursor }: Playback): Button {
  const look = action === 'autoplay' || action === 'pause' ? 'Primary' : 'Secondary';
  return { label: LABELS[action], id: `${action}:${id}:${encodeCursor(cursor)}`, look };
}

export function actionsFor({ cursor, autoplayLeft, canSkip, cast }: Playback): ButtonAction[] {
  // A closed chapter needs none while the next is about to come, which saves taking them off.
  if (cursor.at === 'ending' || (cursor.at === 'closed' && autoplayLeft > 0)) return [];
  if (cast?.kind === 'duel') return ['finish'];
  return [autoplayLeft > 0 ? 'pause' : 'autoplay', ...(canSkip ? ['skip' as const] : []), 'finish'];
}

export function buttonsFor(playback: Playback): Button[] {
  return actionsFor(playback).map((action) => buttonFor(action, playback));
}

export function firstButtonOf({ components }: APIMessage): ButtonId | undefined {
  const row = components?.at(0);
  const button = row?.type === ComponentType.ActionRow ? row.components.at(0) : undefined;
  return button && 'custom_id' in button ? parseButtonId(button.custom_id) : undefined;
}
