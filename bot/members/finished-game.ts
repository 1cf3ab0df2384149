import * as z from 'zod/mini';
import { snowflake } from '../ids.js';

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
  /** Its other entrants are not listed. */
  onlyChampionKnown: z.optional(z.boolean()),
  /** Its result shows a name that a moderator has hidden, so its link is never offered. */
  hasHiddenName: z.optional(z.boolean()),
};
export type FinishedGame = z.infer<z.ZodMiniObject<typeof FINISHED_GAME_FIELDS>>;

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
