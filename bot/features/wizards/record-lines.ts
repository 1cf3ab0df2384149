import { count, ordinal, shorten } from '../../../core/text/words.js';
import { BLANK, md, type MessageLine, timestamp, verbatim } from '../../messages/markdown.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import {
  NO_SCORE,
  type OwnRecord,
  type OwnResult,
  positionIn,
  type Score,
} from '../../members/own-record.js';
import type { MemberRecord } from './record.js';

const scoreInWords = ([won, lost, drawn]: Score): string =>
  `${won} won, ${lost} lost${drawn > 0 ? `, ${drawn} drawn` : ''}`;
const isEmpty = ([won, lost, drawn]: Score): boolean => won + lost + drawn === 0;

export function recordLines({
  row,
  titles,
  seasonsWon,
  tournaments,
  best,
  duels,
  ladder,
  run,
  bestRun,
}: MemberRecord): MessageLine[] {
  const finish = best && `, best finish ${ordinal(best.place)}${best.of ? ` of ${best.of}` : ''}`;
  return [
    BLANK,
    md`**In this server**`,
    row
      ? md`🏅 ${count(row.points, 'point')} this season, in ${ordinal(row.place)} place`
      : md`🏅 No points this season`,
    md`🏆 ${count(tournaments, 'tournament')}${finish ?? ''}${titles > 0 ? `, ${count(titles, 'title')}` : ''}`,
    ...(seasonsWon > 0 ? [md`👑 ${count(seasonsWon, 'season')} won`] : []),
    md`⚔️ Duels: ${isEmpty(duels) ? 'none' : scoreInWords(duels)}`,
    ...(ladder ? [md`🪜 Rating ${ladder.rating}, ${ordinal(ladder.place)} on the ladder`] : []),
    ...(bestRun > 1 ? [md`🔥 Winning run: ${run} now, and the longest was ${bestRun}`] : []),
  ];
}

export function headToHeadLine({ against }: OwnRecord, otherId: string): MessageLine {
  const { duels, matches } = against[otherId] ?? { duels: NO_SCORE, matches: NO_SCORE };
  const scores = [
    ...(isEmpty(duels) ? [] : [`${scoreInWords(duels)} in duels`]),
    ...(isEmpty(matches) ? [] : [`${scoreInWords(matches)} in tournaments`]),
  ];
  return md`🤝 You against them: ${scores.join('; ') || 'you have not met'}`;
}

/** `base` is that of result links, if it is known. `noLinksUntil` is the server's. */
export function resultLine(
  game: OwnResult,
  userId: string,
  {
    names,
    base,
    noLinksUntil = -Infinity,
  }: { names: HiddenNames; base: string | undefined; noLinksUntil?: number },
): MessageLine {
  const position = positionIn(game, userId);
  const { place } = game.entrants[position];
  const lacksEntrants = game.entrants.length < (game.size ?? 0);
  const mayLink =
    names.mayLink({ ...game, onlyChampionKnown: lacksEntrants }) &&
    !(lacksEntrants && game.at <= noLinksUntil);
  const replay = verbatim(base && mayLink ? ` · [replay](<${base}/results/${game.resultId}>)` : '');
  const link = md` · ${timestamp(game.at, 'd')}${replay}`;
  if (game.name !== undefined)
    return md`${ordinal(place)} of ${game.size ?? 0} in ${shorten(game.name, SHORT_NAME_LENGTH)}${link}`;
  const other = game.entrants[1 - position];
  const verb = place === other.place ? 'Drew with' : place < other.place ? 'Beat' : 'Lost to';
  return md`${verb} ${shorten(names.nameOf(other), SHORT_NAME_LENGTH)}${link}`;
}
