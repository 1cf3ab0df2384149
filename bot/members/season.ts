// A season's tables, worked out from its finished tournaments.
import { championOf, type FinishedTournament, isCounted, openingTotalOf, type Server } from './server.js';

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
export function placed<Row>(rows: Row[], compare: (x: Row, y: Row) => number): Placed<Row>[] {
  const sorted = rows.toSorted(compare);
  let place = 0;
  return sorted.map((row, index) => {
    if (index === 0 || compare(sorted[index - 1], row) !== 0) place = index + 1;
    return { ...row, place };
  });
}

function countedIn({ tournaments, season }: Server): FinishedTournament[] {
  return tournaments.filter((one) => one.season === season && isCounted(one));
}

/** What is added to a member's row, and when they had that wizard. */
type Gain = SeasonRow & { at: number };

function gainsIn({ entrants, at }: FinishedTournament): Gain[] {
  return entrants.flatMap(({ owner, wizard, place, points }) =>
    owner ? { owner, wizard, at, points, titles: Number(place === 1), entered: 1 } : [],
  );
}

function sumOf(earlier: Gain, gain: Gain): Gain {
  return {
    ...(gain.at >= earlier.at ? gain : earlier),
    points: earlier.points + gain.points,
    titles: earlier.titles + gain.titles,
    entered: earlier.entered + gain.entered,
  };
}

/** This season's table, by points and then titles. */
export function seasonTable(server: Server): Placed<SeasonRow>[] {
  const opening = server.openingTotals.flatMap(({ owner, row }) =>
    row?.season === server.season ? { owner, ...row } : [],
  );
  const sums = new Map<string, Gain>();
  for (const gain of [...opening, ...countedIn(server).flatMap(gainsIn)]) {
    const earlier = sums.get(gain.owner);
    sums.set(gain.owner, earlier ? sumOf(earlier, gain) : gain);
  }
  const rows = Array.from(sums.values(), ({ owner, wizard, points, titles, entered }) => ({
    owner,
    wizard,
    points,
    titles,
    entered,
  }));
  return placed(rows, (x, y) => y.points - x.points || y.titles - x.titles);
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
  const earlier = server.openingTotals.flatMap(({ owner, picks }) =>
    picks?.season === server.season ? { picks: { [owner]: picks.right } } : [],
  );
  return pickerTable([...earlier, ...countedIn(server)]);
}

/** In all seasons together. */
export function titlesOf(server: Server, userId: string): number {
  const won = server.tournaments.filter((one) => isCounted(one) && championOf(one).owner === userId);
  return (openingTotalOf(server, userId)?.titles ?? 0) + won.length;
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
