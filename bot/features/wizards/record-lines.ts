import { count, ordinal, shorten } from '../../../core/text/words.js';
import { BLANK, md, type MessageLine, verbatim } from '../../format/markdown.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import { type MemberRecord, positionIn, type Score } from './record.js';

const scoreInWords = ({ won, lost, drawn }: Score): string =>
  `${won} won, ${lost} lost${drawn > 0 ? `, ${drawn} drawn` : ''}`;
const isEmpty = ({ won, lost, drawn }: Score): boolean => won + lost + drawn === 0;

export function recordLines({ row, titles, tournaments, best, duels }: MemberRecord): MessageLine[] {
  const finish = best && `, best finish ${ordinal(best.place)}${best.of ? ` of ${best.of}` : ''}`;
  return [
    BLANK,
    md`**In this server**`,
    row
      ? md`🏅 ${count(row.points, 'point')} this season, in ${ordinal(row.place)} place`
      : md`🏅 No points this season`,
    md`🏆 ${count(tournaments, 'tournament')}${finish ?? ''}${titles > 0 ? `, ${count(titles, 'title')}` : ''}`,
    md`⚔️ Duels: ${isEmpty(duels) ? 'none' : scoreInWords(duels)}`,
  ];
}

export function headToHeadLine({ duels, matches }: { duels: Score; matches: Score }): MessageLine {
  const scores = [
    ...(isEmpty(duels) ? [] : [`${scoreInWords(duels)} in duels`]),
    ...(isEmpty(matches) ? [] : [`${scoreInWords(matches)} in tournaments`]),
  ];
  return md`🤝 You against them: ${scores.join('; ') || 'you have not met'}`;
}

/** `base` is that of result links, if it is known. */
export function resultLine(
  game: MemberRecord['latest'][number],
  userId: string,
  names: HiddenNames,
  base: string | undefined,
): MessageLine {
  const position = positionIn(game, userId);
  const { place } = game.entrants[position];
  const link = verbatim(base && names.mayLink(game) ? ` · [replay](<${base}/results/${game.resultId}>)` : '');
  if (game.name !== undefined)
    return md`${ordinal(place)} of ${game.entrants.length} in ${shorten(game.name, SHORT_NAME_LENGTH)}${link}`;
  const other = game.entrants[1 - position];
  const verb = place === other.place ? 'Drew with' : place < other.place ? 'Beat' : 'Lost to';
  return md`${verb} ${shorten(names.nameOf(other), SHORT_NAME_LENGTH)}${link}`;
}
