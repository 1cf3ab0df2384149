// A member's record in one server, for their card.
import { ladderOf } from '../../members/duel-log.js';
import { betterFinish } from '../../members/older-tournaments.js';
import { type OwnRecord, positionIn } from '../../members/own-record.js';
import type { ServerGames } from '../../members/records.js';
import { type Placed, type SeasonRow, seasonTable, titlesOf } from '../../members/season.js';
import { fullyKnownTournaments, openingTotalOf } from '../../members/server.js';

export interface MemberRecord extends Pick<OwnRecord, 'duels' | 'run' | 'bestRun' | 'latest'> {
  row: Placed<SeasonRow> | undefined;
  titles: number;
  seasonsWon: number;
  tournaments: number;
  best: { place: number; of?: number } | undefined;
  ladder: Placed<{ rating: number }> | undefined;
}

export function recordOf(userId: string, { server, log }: ServerGames, own: OwnRecord): MemberRecord {
  const listed = fullyKnownTournaments(server).filter(
    (game) => !game.isVoid && positionIn(game, userId) !== -1,
  );
  const total = openingTotalOf(server, userId);
  const titles = titlesOf(server, userId);
  const finishes = listed.map((game) => ({
    place: game.entrants[positionIn(game, userId)].place,
    of: game.entrants.length,
  }));
  const best = finishes.reduce(betterFinish, total?.best);
  const isOwn = ({ owner }: { owner: string | null }): boolean => owner === userId;
  return {
    ...own,
    row: seasonTable(server).find(isOwn),
    titles,
    seasonsWon: server.pastWinners.filter(({ winners }) => winners.some(isOwn)).length,
    tournaments: listed.length + (total?.tournaments ?? 0),
    best: titles > 0 && best?.place !== 1 ? { place: 1 } : best,
    ladder: ladderOf(log).find(isOwn),
  };
}
