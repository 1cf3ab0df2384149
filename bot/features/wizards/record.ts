// A member's record in one server, worked out from its finished games.
import { haveMet } from '../../../core/tournament/knockout.js';
import type { DuelLog } from '../../members/duel-log.js';
import type { FinishedGame } from '../../members/finished-game.js';
import { type Placed, type SeasonRow, seasonTable, titlesOf } from '../../members/season.js';
import type { FinishedTournament, Server } from '../../members/server.js';

const LATEST = 5;

export interface MemberRecord {
  row: Placed<SeasonRow> | undefined;
  titles: number;
  tournaments: number;
  best: { place: number; of?: number } | undefined;
  duels: Score;
  /** The newest first. A tournament has a name. */
  latest: (FinishedGame & { name?: string })[];
}

export interface Score {
  won: number;
  lost: number;
  drawn: number;
}

export const positionIn = ({ entrants }: FinishedGame, userId: string): number =>
  entrants.findIndex(({ owner }) => owner === userId);

/** Each pair is a member's place, and their opponent's. */
function scoreOf(pairs: number[][]): Score {
  const [won, lost, drawn] = [-1, 1, 0].map(
    (sign) => pairs.filter(([own, other]) => Math.sign(own - other) === sign).length,
  );
  return { won, lost, drawn };
}

function placesInDuel(duel: FinishedGame, userId: string): number[] {
  const own = positionIn(duel, userId);
  return [duel.entrants[own].place, duel.entrants[1 - own].place];
}

function knownTournaments({ tournaments }: Server): FinishedTournament[] {
  return tournaments.filter(({ isVoid, isCarried }) => !isVoid && !isCarried);
}

export function recordOf(userId: string, server: Server, log: DuelLog): MemberRecord {
  const isOwn = (game: FinishedGame): boolean => positionIn(game, userId) !== -1;
  const [tournaments, duels, titles] = [
    knownTournaments(server).filter(isOwn),
    log.duels.filter(isOwn),
    titlesOf(server, userId),
  ];
  const finishes = tournaments.map((game) => ({
    place: game.entrants[positionIn(game, userId)].place,
    of: game.entrants.length,
  }));
  const best = finishes.sort((x, y) => x.place - y.place || y.of - x.of).at(0);
  return {
    row: seasonTable(server).find(({ owner }) => owner === userId),
    titles,
    // Of the tournaments from before there were records, only the counts are known.
    tournaments:
      tournaments.length +
      (server.carried.rows[userId]?.entered ?? 0) +
      (server.carried.pastTitles[userId] ?? 0),
    best: titles > 0 && best?.place !== 1 ? { place: 1 } : best,
    duels: scoreOf(duels.map((duel) => placesInDuel(duel, userId))),
    latest: [...tournaments.slice(-LATEST), ...duels.slice(-LATEST)]
      .sort((x, y) => y.at - x.at)
      .slice(0, LATEST),
  };
}

/** How one member has done against another. */
export function headToHead(
  userId: string,
  otherId: string,
  server: Server,
  log: DuelLog,
): { duels: Score; matches: Score } {
  const hasBoth = (game: FinishedGame): boolean =>
    positionIn(game, userId) !== -1 && positionIn(game, otherId) !== -1;
  const matches = knownTournaments(server)
    .filter(hasBoth)
    .flatMap((game) => {
      const [places, own, other] = [
        game.entrants.map(({ place }) => place),
        positionIn(game, userId),
        positionIn(game, otherId),
      ];
      return haveMet(places, own, other) ? [[places[own], places[other]]] : [];
    });
  return {
    duels: scoreOf(log.duels.filter(hasBoth).map((duel) => placesInDuel(duel, userId))),
    matches: scoreOf(matches),
  };
}
