// What one member has from a server's older games. A server lists only its latest, so that no document grows with age.
// Nothing here reads a clock or the store, and each change is idempotent.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import type { DocumentKind } from '../../functions/store/documents.js';
import { snowflake } from '../ids.js';
import { FINISHED_GAME_FIELDS, type FinishedGame, gameAfter, type MemberChange } from './finished-game.js';
import { Reset } from './reset.js';
import type { FinishedTournament } from './server.js';

export const LATEST_RESULTS = 5;

/** Won, lost and drawn. A record has two for each opponent, so they are kept short. */
const Score = z.tuple([z.number(), z.number(), z.number()]);
export type Score = z.infer<typeof Score>;
export const NO_SCORE: Score = [0, 0, 0];
const WON = 0;
const LOST = 1;
const DRAWN = 2;

/** A tournament has a name, and `size` says how many entered. In a stored record it lists only its own member. */
const OwnResult = z.object({
  ...FINISHED_GAME_FIELDS,
  name: z.optional(z.string()),
  size: z.optional(z.number()),
});
export type OwnResult = z.infer<typeof OwnResult>;

const OwnRecord = z.object({
  format: z.literal(1),
  duels: Score,
  /** Duels won in a row: now, and at best. */
  run: z.number(),
  bestRun: z.number(),
  against: z.record(snowflake, z.object({ duels: Score, matches: Score })),
  /** The newest first. */
  latest: z.array(OwnResult),
  /** The ids of the games that were added last, so that none is added twice. */
  added: z.object({ duels: z.array(z.string()), tournaments: z.array(z.string()) }),
  reset: Reset,
});
export type OwnRecord = z.infer<typeof OwnRecord>;

export const NEW_RECORD: OwnRecord = {
  format: 1,
  duels: NO_SCORE,
  run: 0,
  bestRun: 0,
  against: {},
  latest: [],
  added: { duels: [], tournaments: [] },
};

/** Its key is the server's id, a slash, and the member's. */
export const OWN_RECORDS: DocumentKind<OwnRecord> = {
  noun: "member's record",
  folder: 'records/',
  storageVersion: 1,
  schema: OwnRecord,
  afterDamage: (at) => ({ ...NEW_RECORD, reset: { at, isTold: false } }),
};

/** Each list has its oldest first. */
export interface Games {
  duels: FinishedGame[];
  tournaments: FinishedTournament[];
}

export const positionIn = ({ entrants }: FinishedGame, userId: string): number =>
  entrants.findIndex(({ owner }) => owner === userId);

const plusOne = (score: Score, result: number): Score => [
  score[WON] + Number(result === WON),
  score[LOST] + Number(result === LOST),
  score[DRAWN] + Number(result === DRAWN),
];

function notYetAdded<Game extends FinishedGame>(games: Game[], userId: string, added: string[]): Game[] {
  const own = games.filter((game) => positionIn(game, userId) !== -1);
  return own.slice(own.findLastIndex(({ id }) => added.includes(id)) + 1);
}

function addAgainst(
  record: OwnRecord,
  opponent: string | null,
  kind: 'duels' | 'matches',
  result: number,
): void {
  if (opponent === null) return;
  const scores = record.against[opponent] ?? { duels: NO_SCORE, matches: NO_SCORE };
  record.against[opponent] = { ...scores, [kind]: plusOne(scores[kind], result) };
}

function addDuel(record: OwnRecord, { entrants }: FinishedGame, position: number): void {
  const other = entrants[1 - position];
  const result = [WON, DRAWN, LOST][1 + Math.sign(entrants[position].place - other.place)];
  record.duels = plusOne(record.duels, result);
  record.run = result === WON ? record.run + 1 : 0;
  record.bestRun = Math.max(record.bestRun, record.run);
  addAgainst(record, other.owner, 'duels', result);
}

function addMatches(record: OwnRecord, { entrants, matches }: FinishedTournament, position: number): void {
  for (const { a, b, winner } of matches) {
    if (a !== position && b !== position) continue;
    const result = winner === null ? DRAWN : [LOST, WON][Number(winner === position)];
    addAgainst(record, entrants[a + b - position].owner, 'matches', result);
  }
}

/** The record with those games added. It is the same object if it has them all. */
export function withGames(before: OwnRecord, userId: string, games: Games): OwnRecord {
  const duels = notYetAdded(games.duels, userId, before.added.duels);
  const fresh = notYetAdded(games.tournaments, userId, before.added.tournaments);
  const tournaments = fresh.filter(({ isVoid, onlyChampionKnown }) => !isVoid && !onlyChampionKnown);
  if (duels.length + tournaments.length === 0) return before;
  const record = { ...before, against: { ...before.against } };
  for (const duel of duels) addDuel(record, duel, positionIn(duel, userId));
  for (const tournament of tournaments) addMatches(record, tournament, positionIn(tournament, userId));

  const lastOf = <T>(list: T[]): T[] => list.slice(-LATEST_RESULTS);
  const results = [
    ...lastOf(tournaments).map((one) => ({ ...one, size: one.entrants.length })),
    ...lastOf(duels),
  ];
  const latest = [...results.toReversed(), ...before.latest]
    .sort((x, y) => y.at - x.at)
    .slice(0, LATEST_RESULTS);
  const idsOf = (earlier: string[], list: FinishedGame[]): string[] =>
    lastOf([...earlier, ...list.map(({ id }) => id)]);
  return {
    ...record,
    latest,
    added: {
      duels: idsOf(before.added.duels, duels),
      tournaments: idsOf(before.added.tournaments, tournaments),
    },
  };
}

/** As it is stored: with no tournament's other entrants, matches or picks. */
export function withoutOtherEntrants(record: OwnRecord, userId: string): OwnRecord {
  const alone = (result: OwnResult): OwnResult =>
    result.size === undefined
      ? result
      : { ...result, entrants: result.entrants.filter(({ owner }) => owner === userId) };
  return { ...record, latest: record.latest.map((result) => OwnResult.parse(alone(result))) };
}

/** Anyone's record, after a member has been forgotten or renamed. It is the same object if nothing in it changes. */
export function recordAfter(change: MemberChange, record: OwnRecord): OwnRecord {
  const opponents = Object.entries(record.against).filter(
    ([id]) => id !== change.userId || !change.isForgotten,
  );
  const changed = {
    ...record,
    against: Object.fromEntries(opponents),
    latest: record.latest.map((result) => gameAfter(change, result)),
  };
  return isDeepStrictEqual(changed, record) ? record : changed;
}

/** The member's own record after that change. A forgotten member keeps only a list of the opponents whose records could not be changed. */
export function ownRecordAfter(
  change: MemberChange,
  own: OwnRecord | undefined,
  skipped: string[],
): OwnRecord | undefined {
  if (!change.isForgotten) return own && recordAfter(change, own);
  const against = Object.fromEntries(skipped.map((id) => [id, { duels: NO_SCORE, matches: NO_SCORE }]));
  return skipped.length > 0 ? { ...NEW_RECORD, against } : undefined;
}
