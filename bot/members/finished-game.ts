import * as z from 'zod/mini';
import { resultIdIn } from '../games/results/functions-client.js';
import { snowflake } from '../ids.js';
import type { WithSetup } from './game-setup.js';

/** A wizard's name and its owner. Both are removed when the owner is forgotten. */
export const NAMED_WIZARD_FIELDS = { owner: z.nullable(snowflake), wizard: z.string() };
export type NamedWizard = z.infer<z.ZodMiniObject<typeof NAMED_WIZARD_FIELDS>>;

/** The facts of a members' game that has ended. Tables and records are worked out from these. */
export const FINISHED_GAME_FIELDS = {
  /** Of its sign-up or challenge. */
  id: z.string(),
  resultId: z.string(),
  at: z.number(),
  entrants: z.array(z.object({ ...NAMED_WIZARD_FIELDS, place: z.number() })),
  /** Its result shows a name that a moderator has hidden, so its link is never offered. */
  hasHiddenName: z.optional(z.boolean()),
};
export type FinishedGame = z.infer<z.ZodMiniObject<typeof FINISHED_GAME_FIELDS>>;

/** Undefined if the game has no result. */
export function finishedGameOf({ id, setup }: WithSetup, at: number): FinishedGame | undefined {
  if (!setup?.result) return undefined;
  const { url, tally } = setup.result;
  const entrants = setup.players.map(({ owner, wizard }, position) => ({
    owner,
    wizard: owner ? wizard.name : '',
    place: tally.places[position],
  }));
  return { id, resultId: resultIdIn(url), at, entrants, ...(setup.renamed && { hasHiddenName: true }) };
}

/** A change to how one member appears in stored facts. */
export interface MemberChange {
  userId: string;
  /** If not, they are only renamed. */
  isForgotten: boolean;
  apply<T extends NamedWizard>(named: T): T;
  /** Whether a result that has this name must never be linked to again. */
  blocksLink(name: string): boolean;
}

export function gameAfter<T extends FinishedGame>(change: MemberChange, game: T): T {
  const own = game.entrants.find(({ owner }) => owner === change.userId);
  if (!own) return game;
  const entrants = game.entrants.map((entrant) => (entrant === own ? change.apply(entrant) : entrant));
  return { ...game, entrants, ...(change.blocksLink(own.wizard) && { hasHiddenName: true }) };
}
