import * as z from 'zod/mini';
import { MAX_ATTACHMENT_BYTES } from '../messages/post.js';
import type { Presentation } from '../games/game.js';
import { resultIdIn } from '../games/results/functions-client.js';
import { newShortId, snowflake } from '../ids.js';
import type { FinishedGame } from './finished-game.js';
import type { HiddenNames } from './hidden-names.js';
import type { MessageDocument } from './message-document.js';
import { Wizard } from './wizard.js';

/** A wizard as it will fight. It has no owner if it is a house wizard, or once its owner has been forgotten. */
export const Player = z.object({ owner: z.nullable(snowflake), wizard: Wizard });
export type Player = z.infer<typeof Player>;

/** Who met whom, and who won, by their positions in the roster. A draw has no winner. */
export const Matches = z.array(z.object({ a: z.number(), b: z.number(), winner: z.nullable(z.number()) }));

/** All that decides a members' game. Each part is saved before the next is made, so a crash never gives a second game. */
export const GameSetup = z.object({
  seed: z.string(),
  /** In the roster's order. */
  players: z.array(Player),
  /** The positions of players whose names a moderator hid after the start. The result still has their old names. */
  renamed: z.optional(z.array(z.number())),
  /** Set once the run function has played it. */
  result: z.optional(z.object({ url: z.string(), places: z.array(z.number()), matches: Matches })),
  /** Set when it is started, and cleared if it cannot begin. */
  start: z.nullable(
    z.object({ playbackId: z.string(), at: z.number(), maxFileBytes: z.number(), hasBegun: z.boolean() }),
  ),
});
export type GameSetup = z.infer<typeof GameSetup>;
export type Start = NonNullable<GameSetup['start']>;

export interface WithSetup extends MessageDocument {
  setup: GameSetup | null;
}

/** `starting` lasts from the press that starts a game until its playback is stored. */
export function phaseOfSetup(setup: GameSetup | null): 'open' | 'starting' | 'playing' {
  if (!setup?.start) return 'open';
  return setup.start.hasBegun ? 'playing' : 'starting';
}

export function isPlayedBy({ setup }: WithSetup, playback: { id: string }): boolean {
  return setup?.start?.playbackId === playback.id;
}

export function newStart(maxFileBytes = MAX_ATTACHMENT_BYTES): Start {
  return { playbackId: newShortId(), at: Date.now(), maxFileBytes, hasBegun: false };
}

export function withSetup<T extends WithSetup>(document: T, changes: Partial<GameSetup>): T {
  return document.setup ? { ...document, setup: { ...document.setup, ...changes } } : document;
}

export function playersWithout<T extends { owner: string | null } | null>(userId: string, players: T[]): T[] {
  return players.map((one) => (one?.owner === userId ? { ...one, owner: null } : one));
}

/** Gives a hidden member's wizard its invented names, in a game that has been set up already. */
export function withHiddenNames<T extends WithSetup>(document: T, names: HiddenNames): T {
  const { players: before = [], renamed = [] } = document.setup ?? {};
  const players = before.map(({ owner, wizard }) => ({ owner, wizard: names.wizardOf(owner, wizard) }));
  const changed = [...players.keys()].filter((at) => players[at].wizard.name !== before[at].wizard.name);
  return changed.length > 0 ? withSetup(document, { players, renamed: [...renamed, ...changed] }) : document;
}

/** What every members' game shows beyond its result. */
export function presentationOf(setup: GameSetup | null | undefined): Presentation {
  return {
    owners: setup?.players.map(({ owner }) => owner),
    renamed: setup?.renamed?.map((position) => [position, setup.players[position].wizard]),
  };
}

/** Undefined if the game has no result. */
export function finishedGameOf({ id, setup }: WithSetup, at: number): FinishedGame | undefined {
  if (!setup?.result) return undefined;
  const { url, places } = setup.result;
  const entrants = setup.players.map(({ owner, wizard }, position) => ({
    owner,
    wizard: owner ? wizard.name : '',
    place: places[position],
  }));
  return { id, resultId: resultIdIn(url), at, entrants, ...(setup.renamed && { hasHiddenName: true }) };
}
