import * as z from 'zod/mini';
import { MAX_ATTACHMENT_BYTES } from '../format/post.js';
import { Tally } from '../games/cast.js';
import { newShortId, snowflake } from '../ids.js';
import type { Pinned } from './board.js';
import { Wizard } from './wizard.js';

/** A wizard as it will fight. It has no owner if it is the house's, or once its owner has been forgotten. */
export const Contender = z.object({ owner: z.nullable(snowflake), wizard: Wizard });
export type Contender = z.infer<typeof Contender>;

/** All that decides a members' game. Each part is saved before the next is made, so a crash never gives a second game. */
export const Draw = z.object({
  seed: z.string(),
  /** In the roster's order. */
  contenders: z.array(Contender),
  /** Once the run function has played it. */
  result: z.optional(z.object({ url: z.string(), format: z.number(), tally: Tally })),
  /** Set by whatever started it, and taken away again if it cannot begin. */
  start: z.nullable(
    z.object({ playbackId: z.string(), at: z.number(), maxFileBytes: z.number(), hasBegun: z.boolean() }),
  ),
});
export type Draw = z.infer<typeof Draw>;
export type Start = NonNullable<Draw['start']>;

export interface Drawn extends Pinned {
  draw: Draw | null;
}

export function newStart(maxFileBytes = MAX_ATTACHMENT_BYTES): Start {
  return { playbackId: newShortId(), at: Date.now(), maxFileBytes, hasBegun: false };
}

export function withDraw<T extends Drawn>(document: T, changes: Partial<Draw>): T {
  return document.draw ? { ...document, draw: { ...document.draw, ...changes } } : document;
}

export function contendersWithout<T extends Contender | null>(userId: string, contenders: T[]): T[] {
  return contenders.map((one) => (one?.owner === userId ? { ...one, owner: null } : one));
}
