// A server's document lists only its latest tournaments. What older ones gave is kept as totals.
import { DAY_MS } from '../durations.js';
import { RECENT_DAYS } from './counting.js';
import { championOf, type FinishedTournament, isCounted, type OpeningTotal, type Server } from './server.js';

type Entrant = FinishedTournament['entrants'][number];
export type Finish = NonNullable<OpeningTotal['best']>;

/** The better place, and of equal places the one in the larger field. */
export function betterFinish(one: Finish | undefined, other: Finish): Finish {
  return one && (one.place - other.place || other.of - one.of) <= 0 ? one : other;
}

function rowWith(
  total: OpeningTotal,
  { at, season }: FinishedTournament,
  entrant: Entrant,
): OpeningTotal['row'] {
  const row =
    total.row?.season === season ? total.row : { season, wizard: '', at, points: 0, titles: 0, entered: 0 };
  return {
    ...row,
    ...(at >= row.at && { at, wizard: entrant.wizard }),
    points: row.points + entrant.points,
    titles: row.titles + Number(entrant.place === 1),
    entered: row.entered + 1,
  };
}

function totalWith(
  total: OpeningTotal,
  tournament: FinishedTournament,
  entrant: Entrant,
  season: number,
): OpeningTotal {
  const { onlyChampionKnown, entrants } = tournament;
  const counts = isCounted(tournament);
  return {
    ...total,
    titles: total.titles + Number(counts && entrant.place === 1),
    // The total that such a tournament came with has counted it already.
    ...(!onlyChampionKnown && {
      tournaments: total.tournaments + 1,
      best: betterFinish(total.best, { place: entrant.place, of: entrants.length }),
    }),
    ...(counts && tournament.season === season && { row: rowWith(total, tournament, entrant) }),
  };
}

/** Of recent sizes, only those matter that no later one reaches. */
function sizesWith(
  sizes: { at: number; entrants: number }[],
  { at, entrants }: FinishedTournament,
): typeof sizes {
  const kept = sizes.filter((size) => size.entrants > entrants.length && at - size.at < RECENT_DAYS * DAY_MS);
  return [...kept, { at, entrants: entrants.length }];
}

/** Takes those tournaments off the list, and adds what they gave to the totals. */
export function withTournamentsSummed(server: Server, ids: Set<string>): Server {
  const { season } = server;
  const leaving = server.tournaments.filter(({ id }) => ids.has(id));
  if (leaving.length === 0) return server;
  const totals = new Map(server.openingTotals.map((total) => [total.owner, total]));
  const totalOf = (owner: string): OpeningTotal => totals.get(owner) ?? { owner, titles: 0, tournaments: 0 };
  const older = { sizes: [], champion: null, ...server.older, until: leaving[leaving.length - 1].at };
  for (const tournament of leaving.filter(({ isVoid }) => !isVoid)) {
    for (const entrant of tournament.entrants)
      if (entrant.owner)
        totals.set(entrant.owner, totalWith(totalOf(entrant.owner), tournament, entrant, season));
    if (!isCounted(tournament)) continue;
    older.sizes = sizesWith(older.sizes, tournament);
    older.champion = championOf(tournament).owner;
    for (const [owner, right] of Object.entries((tournament.season === season && tournament.picks) || {})) {
      const { picks } = totalOf(owner);
      totals.set(owner, {
        ...totalOf(owner),
        picks: { season, right: right + (picks?.season === season ? picks.right : 0) },
      });
    }
  }
  return {
    ...server,
    tournaments: server.tournaments.filter(({ id }) => !ids.has(id)),
    openingTotals: [...totals.values()],
    older,
  };
}
