// A season's tables, worked out from its finished tournaments.
import { POINTS_FOR_A_TITLE, seasonPoints } from '../../core/tournament/season-points.js';
import { championOf, type FinishedTournament, isCounted, type Server } from './server.js';

export interface SeasonRow {
  owner: string;
  /** The name that they last played under. */
  wizard: string;
  points: number;
  titles: number;
  entered: number;
}

export type Placed<Row> = Row & { place: number };

/** Sorts rows by `compare`. Those that it finds equal share a place. */
function placed<Row>(rows: Row[], compare: (x: Row, y: Row) => number): Placed<Row>[] {
  const sorted = rows.toSorted(compare);
  let place = 0;
  return sorted.map((row, index) => {
    if (index === 0 || compare(sorted[index - 1], row) !== 0) place = index + 1;
    return { ...row, place };
  });
}

/** The rows from before there were points. Voiding one of their tournaments can take away only its title. */
function carriedRows({ carried, tournaments }: Server): SeasonRow[] {
  const voided = tournaments.filter(({ isCarried, counts, isVoid }) => isCarried && counts && isVoid);
  return Object.entries(carried.rows).map(([owner, { wizard, entered, ties, titles: won }]) => {
    const titles = Math.max(0, won - voided.filter((one) => championOf(one).owner === owner).length);
    return { owner, wizard, entered, titles, points: entered + ties + POINTS_FOR_A_TITLE * titles };
  });
}

function countedIn({ tournaments, season }: Server): FinishedTournament[] {
  return tournaments.filter((one) => one.season === season && isCounted(one) && !one.isCarried);
}

/** This season's table, by points and then titles. */
export function seasonTable(server: Server): Placed<SeasonRow>[] {
  const rows = new Map(
    (server.carried.season === server.season ? carriedRows(server) : []).map((row) => [row.owner, row]),
  );
  for (const { entrants } of countedIn(server))
    for (const { owner, wizard, place } of entrants) {
      if (!owner) continue;
      const { points = 0, titles = 0, entered = 0 } = rows.get(owner) ?? {};
      rows.set(owner, {
        owner,
        wizard,
        points: points + seasonPoints(place, entrants.length),
        titles: titles + Number(place === 1),
        entered: entered + 1,
      });
    }
  return placed([...rows.values()], (x, y) => y.points - x.points || y.titles - x.titles);
}

/** Members by their right picks, in those tournaments together. Whoever has none is left out. */
export function pickerTable(
  tournaments: Pick<FinishedTournament, 'picks'>[],
): Placed<{ owner: string; right: number }>[] {
  const totals = new Map<string, number>();
  for (const { picks = {} } of tournaments)
    for (const [owner, right] of Object.entries(picks)) totals.set(owner, (totals.get(owner) ?? 0) + right);
  return placed(
    [...totals].flatMap(([owner, right]) => (right > 0 ? { owner, right } : [])),
    (x, y) => y.right - x.right,
  );
}

export function seasonPickers(server: Server): ReturnType<typeof pickerTable> {
  return pickerTable(countedIn(server));
}

/** In all seasons together. */
export function titlesOf(server: Server, userId: string): number {
  const carried =
    (carriedRows(server).find(({ owner }) => owner === userId)?.titles ?? 0) +
    (server.carried.pastTitles[userId] ?? 0);
  return (
    carried +
    server.tournaments.filter((one) => isCounted(one) && !one.isCarried && championOf(one).owner === userId)
      .length
  );
}

/** Ends `season`, unless it has ended already. */
export function afterSeason(server: Server, season: number): Server {
  if (server.season !== season) return server;
  const winners = seasonTable(server).flatMap(({ place, owner, wizard }) =>
    place === 1 ? { owner, wizard } : [],
  );
  return {
    ...server,
    season: season + 1,
    reset: undefined,
    pastWinners: [{ season, winners }, ...server.pastWinners],
  };
}
