import * as z from 'zod/mini';
import { snowflake } from '../ids.js';

/** By position in the roster. Null for a house wizard, or a member who has been forgotten. */
const owners = z.array(z.nullable(snowflake));

/** Whose wizards play a members' game. A result is public, so this is kept in the playback. */
export const Cast = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('duel'),
    owners,
    /** Each side's wins in this run of rematches, before this duel. */
    score: z.array(z.number()),
    /** The id of the ending's button. */
    rematch: z.string(),
  }),
  z.object({ kind: z.literal('tournament'), owners, name: z.string(), counts: z.boolean() }),
]);
export type Cast = z.infer<typeof Cast>;

/** How a tournament of any format went, by position in the roster. */
export const Tally = z.object({ places: z.array(z.number()), wins: z.array(z.number()) });
export type Tally = z.infer<typeof Tally>;
