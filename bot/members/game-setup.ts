import * as z from 'zod/mini';
import { MAX_ATTACHMENT_BYTES } from '../format/post.js';
import { Tally } from '../games/cast.js';
import { newShortId, snowflake } from '../ids.js';
import type { MessageDocument } from './stored-messages.js';
import { Wizard } from './wizard.js';

/** A wizard as it will fight. It has no owner if it is the house's, or once its owner has been forgotten. */
export const Player = z.object({ owner: z.nullable(snowflake), wizard: Wizard });
export type Player = z.infer<typeof Player>;

/** All that decides a members' game. Each part is saved before the next is made, so a crash never gives a second game. */
export const GameSetup = z.object({
  seed: z.string(),
  /** In the roster's order. */
  contenders: z.array(Player),
  /** Once the run function has played it. */
  result: z.optional(z.object({ url: z.string(), format: z.number(), tally: Tally })),
  /** Set by whatever started it, and taken away again if it cannot begin. */
  start: z.nullable(
    z.object({ playbackId: z.string(), at: z.number(), maxFileBytes: z.number(), hasBegun: z.boolean() }),
  ),
});
export type GameSetup = z.infer<typeof GameSetup>;
export type Start = NonNullable<GameSetup['start']>;

export interface WithSetup extends MessageDocument {
  draw: GameSetup | null;
}

export function newStart(maxFileBytes = MAX_ATTACHMENT_BYTES): Start {
  return { playbackId: newShortId(), at: Date.now(), maxFileBytes, hasBegun: false };
}

export function withSetup<T extends WithSetup>(document: T, changes: Partial<GameSetup>): T {
  return document.draw ? { ...document, draw: { ...document.draw, ...changes } } : document;
}

export function playersWithout<T extends Player | null>(userId: string, contenders: T[]): T[] {
  return contenders.map((one) => (one?.owner === userId ? { ...one, owner: null } : one));
}
