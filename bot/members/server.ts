// A server's finished tournaments and seasons. Nothing here reads a clock or the store, and each change is idempotent.
import * as z from 'zod/mini';
import { snowflake } from '../ids.js';
import {
  FINISHED_GAME_FIELDS,
  type FinishedGame,
  gameAfter,
  type MemberChange,
  NAMED_WIZARD_FIELDS,
  type NamedWizard,
} from './finished-game.js';
import { Matches } from './game-setup.js';
import type { PerServerKind } from './per-server.js';
import { Reset } from './reset.js';
import { SERVER_MIGRATIONS } from './server-migrations.js';

/** A tournament that counts, as it was when it started. */
const Claim = z.object({ id: z.string(), at: z.number(), entrants: z.number(), isOfficial: z.boolean() });
export type Claim = z.infer<typeof Claim>;

const FinishedTournament = z.object({
  ...FINISHED_GAME_FIELDS,
  entrants: z.array(z.object({ ...NAMED_WIZARD_FIELDS, place: z.number(), points: z.number() })),
  matches: Matches,
  name: z.string(),
  season: z.number(),
  counts: z.boolean(),
  isVoid: z.optional(z.boolean()),
  /** How many matches each member picked rightly. */
  picks: z.optional(z.record(snowflake, z.number())),
});
export type FinishedTournament = z.infer<typeof FinishedTournament>;

/** What a member has from tournaments that are not listed. */
const OpeningTotal = z.object({
  owner: snowflake,
  /** In all seasons. */
  titles: z.number(),
  tournaments: z.number(),
  best: z.optional(z.object({ place: z.number(), of: z.number() })),
  /** Their right picks in one season. */
  picks: z.optional(z.object({ season: z.number(), right: z.number() })),
  /** Their row in one season's table, as it stood at `at`. */
  row: z.optional(
    z.object({
      season: z.number(),
      wizard: z.string(),
      at: z.number(),
      points: z.number(),
      titles: z.number(),
      entered: z.number(),
    }),
  ),
});
export type OpeningTotal = z.infer<typeof OpeningTotal>;

/** What else is kept of tournaments that are no longer listed. */
const Older = z.object({
  /** When the last of them ended. */
  until: z.number(),
  /** Those that ended by then may show a name that was hidden, so their links are never offered. */
  noLinksUntil: z.optional(z.number()),
  /** Of those that counted lately. */
  sizes: z.array(z.object({ at: z.number(), entrants: z.number() })),
  /** Of the last that counted. */
  champion: z.nullable(snowflake),
});

const Server = z.object({
  format: z.literal(3),
  season: z.number(),
  /** The latest, the oldest first. */
  tournaments: z.array(FinishedTournament),
  /** The newest first. */
  pastWinners: z.array(z.object({ season: z.number(), winners: z.array(z.object(NAMED_WIZARD_FIELDS)) })),
  /** Those that started in about the last day, whether or not they have ended. */
  claims: z.array(Claim),
  openingTotals: z.array(OpeningTotal),
  older: z.optional(Older),
  reset: Reset,
});
export type Server = z.infer<typeof Server>;

export const NEW_SERVER: Server = {
  format: 3,
  season: 1,
  tournaments: [],
  pastWinners: [],
  claims: [],
  openingTotals: [],
};

export const SERVERS: PerServerKind<Server> = {
  noun: "server's table",
  folder: 'servers/',
  storageVersion: 3,
  migrations: SERVER_MIGRATIONS,
  schema: Server,
  empty: NEW_SERVER,
  lostInDamage: "This server's stored standings were damaged, so they start afresh.",
};

export function withTournament(server: Server, finished: Omit<FinishedTournament, 'season'>): Server {
  if (server.tournaments.some(({ id }) => id === finished.id)) return server;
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

export function openingTotalOf({ openingTotals }: Server, userId: string): OpeningTotal | undefined {
  return openingTotals.find(({ owner }) => owner === userId);
}

/** Those whose entrants and matches are all listed. */
export function fullyKnownTournaments({ tournaments }: Server): FinishedTournament[] {
  return tournaments.filter(({ onlyChampionKnown }) => !onlyChampionKnown);
}

function totalAfter(change: MemberChange, total: OpeningTotal): OpeningTotal[] {
  const { owner, row } = total;
  if (owner !== change.userId) return [total];
  if (change.isForgotten) return [];
  return [{ ...total, row: row && { ...row, wizard: change.apply({ owner, wizard: row.wizard }).wizard } }];
}

/** The server's document after a member has been forgotten or renamed. It is the same object if nothing in it changes. */
export function serverAfter(change: MemberChange, server: Server): Server {
  const { userId } = change;
  const { older } = server;
  const applied = (named: NamedWizard): NamedWizard => (named.owner === userId ? change.apply(named) : named);
  const without = (picks: Record<string, number>): Record<string, number> =>
    Object.fromEntries(Object.entries(picks).filter(([id]) => id !== userId || !change.isForgotten));
  // The member may have played in any tournament that does not list its entrants.
  const hadHiddenName = change.blocksLink(openingTotalOf(server, userId)?.row?.wizard ?? '');
  const tournaments = server.tournaments.map((tournament) => ({
    ...gameAfter(change, tournament),
    ...(tournament.picks && { picks: without(tournament.picks) }),
    ...(tournament.onlyChampionKnown && hadHiddenName && { hasHiddenName: true }),
  }));
  const changed = {
    ...server,
    ...(older && {
      older: {
        ...older,
        // Older tournaments do not say under which names the member played, so any may be a hidden one.
        ...(change.blocksLink('') && openingTotalOf(server, userId) && { noLinksUntil: older.until }),
        ...(change.isForgotten && older.champion === userId && { champion: null }),
      },
    }),
    tournaments,
    pastWinners: server.pastWinners.map((season) => ({ ...season, winners: season.winners.map(applied) })),
    openingTotals: server.openingTotals.flatMap((total) => totalAfter(change, total)),
  };
  return JSON.stringify(changed) === JSON.stringify(server) ? server : changed;
}
