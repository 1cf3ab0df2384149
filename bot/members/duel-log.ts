import * as z from 'zod/mini';
import { DAY_MS } from '../durations.js';
import { snowflake } from '../ids.js';
import { FINISHED_GAME_FIELDS, type FinishedGame, gameAfter, type MemberChange } from './finished-game.js';
import type { PerServerKind } from './per-server.js';
import { Reset } from './reset.js';
import { type Placed, placed } from './season.js';

export const FIRST_RATING = 1000;
/** Elo's K. */
const MOST_MOVED = 32;
export const RATED_DUELS_A_DAY = 3;

/** `ratings` are both players' before and after it, if it moved them. */
const FinishedDuel = z.object({ ...FINISHED_GAME_FIELDS, ratings: z.optional(z.array(z.array(z.number()))) });
export type FinishedDuel = z.infer<typeof FinishedDuel>;

/** A server's duels between members. Practice is not recorded. */
const DuelLog = z.object({
  format: z.literal(2),
  /** The latest, the oldest first. Earlier ones have been added to the members' own records. */
  duels: z.array(FinishedDuel),
  /** Running totals, so that one member's `/forget` changes nobody else's. `wizard` is the name that they last duelled under. */
  ladder: z.record(snowflake, z.object({ wizard: z.string(), rating: z.number() })),
  /** How many rated duels each pair has had on that UTC day. */
  today: z.object({ day: z.number(), pairs: z.record(z.string(), z.number()) }),
  reset: Reset,
});
export type DuelLog = z.infer<typeof DuelLog>;

const NO_DUELS: DuelLog = { format: 2, duels: [], ladder: {}, today: { day: 0, pairs: {} } };

/** Changes `log`'s ladder and its count of pairs in place. A duel with a forgotten player moves nothing. */
function rate(log: DuelLog, duel: FinishedGame): FinishedDuel {
  const { entrants, at } = duel;
  const owners = entrants.flatMap(({ owner }) => owner ?? []);
  if (owners.length < 2) return duel;
  const day = Math.floor(at / DAY_MS);
  if (day > log.today.day || day < log.today.day - 1) log.today = { day, pairs: {} };
  const pair = owners.toSorted().join(' ');
  const earlier = log.today.pairs[pair] ?? 0;
  const isRated = earlier < RATED_DUELS_A_DAY;
  if (isRated) log.today.pairs[pair] = earlier + 1;

  const before = owners.map((owner) => ratingOf(log, owner) ?? FIRST_RATING);
  const expected = 1 / (1 + 10 ** ((before[1] - before[0]) / 400));
  const score = (1 + Math.sign(entrants[1].place - entrants[0].place)) / 2;
  const moved = isRated ? MOST_MOVED * (score - expected) : 0;
  const after = [before[0] + moved, before[1] - moved];
  for (const [side, owner] of owners.entries())
    log.ladder[owner] = { wizard: entrants[side].wizard, rating: after[side] };
  return isRated ? { ...duel, ratings: [before, after] } : duel;
}

/** Version 1 listed every duel, and had no ladder. */
function fromVersion1(stored: unknown): object {
  const old = z.looseObject({ duels: z.array(z.object(FINISHED_GAME_FIELDS)) }).parse(stored);
  const log = structuredClone(NO_DUELS);
  const duels = old.duels.map((duel) => rate(log, duel));
  return { ...old, ...log, duels };
}

export const DUEL_LOGS: PerServerKind<DuelLog> = {
  noun: 'list of duels',
  folder: 'duels/',
  storageVersion: 2,
  migrations: [fromVersion1],
  schema: DuelLog,
  empty: NO_DUELS,
  lostInDamage:
    "This server's stored duels were damaged, so the ladder starts afresh, and the latest duels are lost.",
};

/** Undefined for a member who has not duelled. */
export function ratingOf({ ladder }: DuelLog, userId: string): number | undefined {
  return Object.hasOwn(ladder, userId) ? ladder[userId].rating : undefined;
}

export function ladderOf({ ladder }: DuelLog): Placed<{ owner: string; wizard: string; rating: number }>[] {
  const rows = Object.entries(ladder).map(([owner, { wizard, rating }]) => ({
    owner,
    wizard,
    rating: Math.round(rating),
  }));
  return placed(rows, (x, y) => y.rating - x.rating);
}

/** The log after a member has been forgotten or renamed. It is the same object if they are not in it. */
export function duelLogAfter(change: MemberChange, log: DuelLog): DuelLog {
  const { userId, isForgotten } = change;
  if (!JSON.stringify(log).includes(userId)) return log;
  const rows = Object.entries(log.ladder).flatMap(([owner, row]): [string, typeof row][] => {
    if (owner !== userId) return [[owner, row]];
    return isForgotten
      ? []
      : [[owner, { ...row, wizard: change.apply({ owner, wizard: row.wizard }).wizard }]];
  });
  const pairs = Object.entries(log.today.pairs).filter(([pair]) => !isForgotten || !pair.includes(userId));
  return {
    ...log,
    duels: log.duels.map((duel) => gameAfter(change, duel)),
    ladder: Object.fromEntries(rows),
    today: { ...log.today, pairs: Object.fromEntries(pairs) },
  };
}

export function withDuel(log: DuelLog, duel: FinishedGame): DuelLog {
  if (log.duels.some(({ id }) => id === duel.id)) return log;
  const changed = { ...log, ladder: { ...log.ladder }, today: structuredClone(log.today) };
  const rated = rate(changed, duel);
  return { ...changed, duels: [...log.duels, rated] };
}
