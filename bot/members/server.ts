// A server's standings. Nothing here reads a clock or the store, and each change is idempotent.
import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import { DAY_MS } from '../durations.js';
import { Tally } from '../games/game.js';
import { snowflake } from '../ids.js';
import { Player } from './game-setup.js';
import { Reset } from './reset.js';

export const FEWEST_TO_COUNT = 4;
const LATEST_KEPT = 5;
/** Enough to recognise a tournament whose counting is retried, however many others end meanwhile. */
const IDS_KEPT = 200;

/** `ties` counts matches won. */
const Row = z.object({ wizard: z.string(), titles: z.number(), ties: z.number(), entered: z.number() });

const Server = z.object({
  format: z.literal(1),
  season: z.number(),
  /** This season's, by member id. */
  rows: z.record(snowflake, Row),
  /** The titles of all earlier seasons together, by member id. */
  pastTitles: z.record(snowflake, z.number()),
  pastWinners: z.array(
    z.object({
      season: z.number(),
      winners: z.array(z.object({ owner: z.nullable(snowflake), wizard: z.string() })),
    }),
  ),
  /** The newest first. */
  latest: z.array(
    z.object({
      name: z.string(),
      resultId: z.string(),
      at: z.number(),
      counts: z.boolean(),
      champion: z.object({ owner: z.nullable(snowflake), wizard: z.string() }),
    }),
  ),
  /** The ids of the sign-ups whose tournaments have already been counted. */
  recorded: z.array(z.string()),
  /** The tournaments that started lately, and count. */
  claims: z.array(z.object({ id: z.string(), at: z.number() })),
  reset: Reset,
});
export type Server = z.infer<typeof Server>;

export const SERVERS: DocumentKind<Server> = {
  noun: "server's table",
  folder: 'servers/',
  format: 1,
  open: (stored) => Server.parse(stored),
  afterDamage: (at) => ({ ...NEW_SERVER, reset: { at, isTold: false } }),
};
export const NEW_SERVER: Server = {
  format: 1,
  season: 1,
  rows: {},
  pastTitles: {},
  pastWinners: [],
  latest: [],
  recorded: [],
  claims: [],
};

/** Until when only a moderator's tournament counts, so that nobody can farm titles. */
export function blockedUntil({ claims }: Server): number {
  return Math.max(0, ...claims.map(({ at }) => at + DAY_MS));
}

export interface Claim {
  id: string;
  at: number;
  entrants: number;
  hostModerates: boolean;
}

/** Adds the tournament to `claims` if it is to count in the standings. */
export function withClaim(server: Server, { id, at, entrants, hostModerates }: Claim): Server {
  const counts = entrants >= FEWEST_TO_COUNT && (hostModerates || at >= blockedUntil(server));
  if (!counts || server.claims.some((claim) => claim.id === id)) return server;
  return { ...server, claims: [...server.claims.filter((claim) => claim.at + DAY_MS > at), { id, at }] };
}

export function withoutClaim(server: Server, id: string): Server {
  return { ...server, claims: server.claims.filter((claim) => claim.id !== id) };
}

export interface FinishedTournament {
  id: string;
  name: string;
  resultId: string;
  at: number;
  counts: boolean;
  players: Player[];
  tally: Tally;
}

export function withTournament(server: Server, { id, players, tally, ...facts }: FinishedTournament): Server {
  if (server.recorded.includes(id)) return server;
  const rows = { ...server.rows };
  players.forEach(({ owner, wizard }, position) => {
    if (!owner || !facts.counts) return;
    const { titles, ties, entered } = rows[owner] ?? { titles: 0, ties: 0, entered: 0 };
    rows[owner] = {
      wizard: wizard.name,
      titles: titles + Number(tally.places[position] === 1),
      ties: ties + tally.wins[position],
      entered: entered + 1,
    };
  });
  const { owner, wizard } = players[tally.places.indexOf(1)];
  return {
    ...server,
    rows,
    latest: [{ ...facts, champion: { owner, wizard: wizard.name } }, ...server.latest].slice(0, LATEST_KEPT),
    recorded: [id, ...server.recorded].slice(0, IDS_KEPT),
  };
}

export type PlacedRow = z.infer<typeof Row> & { owner: string; place: number };

/** By titles, then matches won. Equals share a place, and of those, whoever entered fewer is listed first. */
export function rankedRows({ rows }: Server): PlacedRow[] {
  const sorted = Object.entries(rows).sort(
    ([, x], [, y]) => y.titles - x.titles || y.ties - x.ties || x.entered - y.entered,
  );
  let place = 0;
  return sorted.map(([owner, row], index) => {
    const above = sorted[index - 1]?.[1];
    if (above?.titles !== row.titles || above.ties !== row.ties) place = index + 1;
    return { ...row, owner, place };
  });
}

export function titlesOf({ rows, pastTitles }: Server, userId: string): number {
  return (rows[userId]?.titles ?? 0) + (pastTitles[userId] ?? 0);
}

/** Ends `season`, unless it has ended already. */
export function afterSeason(server: Server, season: number): Server {
  if (server.season !== season) return server;
  const ranked = rankedRows(server);
  const winners = ranked.filter(({ place }) => place === 1).map(({ owner, wizard }) => ({ owner, wizard }));
  const titles = ranked
    .filter((row) => row.titles > 0)
    .map(({ owner }): [string, number] => [owner, titlesOf(server, owner)]);
  return {
    ...server,
    season: season + 1,
    reset: undefined,
    rows: {},
    pastTitles: { ...server.pastTitles, ...Object.fromEntries(titles) },
    pastWinners: [{ season, winners }, ...server.pastWinners],
  };
}

export function serverWithout(userId: string, server: Server): Server {
  const { [userId]: _row, ...rows } = server.rows;
  const { [userId]: _titles, ...pastTitles } = server.pastTitles;
  const disowned = <T extends { owner: string | null }>(one: T): T =>
    one.owner === userId ? { ...one, owner: null } : one;
  return {
    ...server,
    rows,
    pastTitles,
    pastWinners: server.pastWinners.map((season) => ({ ...season, winners: season.winners.map(disowned) })),
    latest: server.latest.map((tournament) => ({ ...tournament, champion: disowned(tournament.champion) })),
  };
}
