// A server's finished tournaments and seasons. Nothing here reads a clock or the store, and each change is idempotent.
import * as z from 'zod/mini';
import { DAY_MS } from '../durations.js';
import { snowflake } from '../ids.js';
import {
  FINISHED_GAME_FIELDS,
  type FinishedGame,
  gameAfter,
  type MemberChange,
  NAMED_WIZARD_FIELDS,
  type NamedWizard,
} from './finished-game.js';
import type { PerServerKind } from './per-server.js';
import { Reset } from './reset.js';

export const FEWEST_TO_COUNT = 4;

const FinishedTournament = z.object({
  ...FINISHED_GAME_FIELDS,
  name: z.string(),
  season: z.number(),
  counts: z.boolean(),
  isVoid: z.optional(z.boolean()),
  /** It is from format 1, so only its champion is known, and it is already part of `carried`. */
  isCarried: z.optional(z.boolean()),
  /** How many matches each member picked rightly. */
  picks: z.optional(z.record(snowflake, z.number())),
});
export type FinishedTournament = z.infer<typeof FinishedTournament>;

const NamedWizardSchema = z.object(NAMED_WIZARD_FIELDS);
/** `ties` counts matches won. */
const Format1Rows = z.record(
  snowflake,
  z.object({ wizard: z.string(), titles: z.number(), ties: z.number(), entered: z.number() }),
);

const Server = z.object({
  format: z.literal(2),
  season: z.number(),
  /** The oldest first. */
  tournaments: z.array(FinishedTournament),
  /** The newest first. */
  pastWinners: z.array(z.object({ season: z.number(), winners: z.array(NamedWizardSchema) })),
  /** The tournaments that started lately, and count as a day's first. */
  claims: z.array(z.object({ id: z.string(), at: z.number() })),
  /** Format 1 kept totals in place of facts: one season's rows, earlier titles, and the ids of what it had counted. */
  carried: z.object({
    season: z.number(),
    rows: Format1Rows,
    pastTitles: z.record(snowflake, z.number()),
    recorded: z.array(z.string()),
  }),
  reset: Reset,
});
export type Server = z.infer<typeof Server>;

const Format1Server = z.looseObject({
  season: z.number(),
  rows: Format1Rows,
  recorded: z.array(z.string()),
  latest: z.array(z.looseObject({ counts: z.boolean(), champion: NamedWizardSchema })),
});

function fromFormat1(stored: unknown): object {
  const { rows, pastTitles, recorded, latest, ...rest } = Format1Server.parse(stored);
  // Format 1 did not store a tournament's season. This season has had one counted tournament for each title in its rows.
  let titlesLeft = Object.values(rows).reduce((sum, { titles }) => sum + titles, 0);
  const tournaments = latest.map(({ champion, ...facts }, age) => {
    const season = titlesLeft > 0 ? rest.season : Math.max(1, rest.season - 1);
    titlesLeft -= Number(facts.counts && champion.owner !== null);
    return { ...facts, id: recorded[age], season, entrants: [{ ...champion, place: 1 }], isCarried: true };
  });
  return {
    ...rest,
    format: 2,
    tournaments: tournaments.toReversed(),
    carried: { season: rest.season, rows, pastTitles, recorded },
  };
}

export const NEW_SERVER: Server = {
  format: 2,
  season: 1,
  tournaments: [],
  pastWinners: [],
  claims: [],
  carried: { season: 0, rows: {}, pastTitles: {}, recorded: [] },
};

export const SERVERS: PerServerKind<Server> = {
  noun: "server's table",
  folder: 'servers/',
  format: 2,
  open: (stored, format) => Server.parse(format === 1 ? fromFormat1(stored) : stored),
  empty: NEW_SERVER,
  lostInDamage: "This server's stored standings were damaged, so they start afresh.",
};

/** Until when a member's tournament does not count, since another has. One a day stops anyone from farming titles. */
export function blockedUntil({ claims, tournaments }: Server): number {
  const isVoid = (id: string): boolean => tournaments.some((one) => one.id === id && one.isVoid);
  return Math.max(0, ...claims.filter(({ id }) => !isVoid(id)).map(({ at }) => at + DAY_MS));
}

/** Adds a member's tournament to `claims`, if it is the first in 24 hours. */
export function withClaim(server: Server, id: string, at: number): Server {
  if (at < blockedUntil(server) || server.claims.some((claim) => claim.id === id)) return server;
  return { ...server, claims: [...server.claims.filter((claim) => claim.at + DAY_MS > at), { id, at }] };
}

export function withoutClaim(server: Server, id: string): Server {
  return { ...server, claims: server.claims.filter((claim) => claim.id !== id) };
}

export function withTournament(server: Server, finished: Omit<FinishedTournament, 'season'>): Server {
  if (
    server.carried.recorded.includes(finished.id) ||
    server.tournaments.some(({ id }) => id === finished.id)
  )
    return server;
  return { ...server, tournaments: [...server.tournaments, { ...finished, season: server.season }] };
}

/** A season that has ended is final, so its tournaments are left as they are. */
export function withVoid(server: Server, id: string, isVoid: boolean): Server {
  const tournaments = server.tournaments.map((one) =>
    one.id === id && one.season === server.season ? { ...one, isVoid } : one,
  );
  return { ...server, tournaments };
}

export function isCounted({ counts, isVoid }: FinishedTournament): boolean {
  return counts && !isVoid;
}

export function championOf({ entrants }: FinishedGame): NamedWizard {
  return entrants.find(({ place }) => place === 1) ?? { owner: null, wizard: '' };
}

/** The server's document after a member has been forgotten or renamed. */
export function serverAfter(change: MemberChange, server: Server): Server {
  const { userId } = change;
  const applied = <T extends NamedWizard>(named: T): T =>
    named.owner === userId ? change.apply(named) : named;
  const row = server.carried.rows[userId];
  const { wizard } = applied({ owner: userId, wizard: row?.wizard ?? '' });
  const without = <T>(byMember: Record<string, T>): Record<string, T> =>
    Object.fromEntries(Object.entries(byMember).filter(([id]) => id !== userId || !change.isForgotten));
  const tournaments = server.tournaments.map((tournament) => ({
    ...gameAfter(change, tournament),
    ...(tournament.picks && { picks: without(tournament.picks) }),
    ...(tournament.isCarried && change.blocksLink(row?.wizard ?? '') && { hasHiddenName: true }),
  }));
  return {
    ...server,
    tournaments,
    pastWinners: server.pastWinners.map((season) => ({ ...season, winners: season.winners.map(applied) })),
    carried: {
      ...server.carried,
      rows: without({ ...server.carried.rows, ...(row && { [userId]: { ...row, wizard } }) }),
      pastTitles: without(server.carried.pastTitles),
    },
  };
}
