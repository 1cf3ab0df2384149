import { count, shorten } from '../../../core/text/words.js';
import { customId } from '../../discord/custom-id.js';
import { BLANK, md, mention, type MessageLine, owned, timestamp, verbatim } from '../../format/markdown.js';
import { compose, type Post } from '../../format/post.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import { type PlacedRow, rankedRows, type Server } from '../../members/server.js';

export const NEW_SEASON = customId('season:ask');

const TOP = 10;
const SEASONS_SHOWN = 3;
const WINNERS_SHOWN = 3;

const short = (name: string): string => shorten(name, SHORT_NAME_LENGTH);

function rowLine({ place, owner, titles, ties, entered }: PlacedRow): MessageLine {
  return md`**${place}** · ${mention(owner)}: ${count(titles, 'title')}, ${count(ties, 'match', 'matches')} won, ${entered} entered`;
}

export function winnersLine({ winners }: Server['pastWinners'][number]): MessageLine {
  const named = winners.slice(0, WINNERS_SHOWN).map(({ owner, wizard }) => owned(short(wizard), owner));
  const list = named.reduce((line, winner) => md`${line} and ${winner}`);
  return winners.length > named.length ? md`${list}, with ${winners.length - named.length} more` : list;
}

/** `base` is that of result links, if it is known. */
export function standingsPost(server: Server, userId: string, base: string | undefined): Post {
  const ranked = rankedRows(server);
  const own = ranked.slice(TOP).find(({ owner }) => owner === userId);
  const table =
    ranked.length > 0
      ? ranked.slice(0, TOP).map(rowLine)
      : [md`No tournament has counted yet. \`/tournament\` opens one.`];
  const latest = server.latest.map(({ name, resultId, counts, champion }) => {
    const link = verbatim(base ? ` · [replay](<${base}/results/${resultId}>)` : '');
    return md`${short(name)}: 🏆 ${owned(short(champion.wizard), champion.owner)}${counts ? '' : ', not counted'}${link}`;
  });
  const seasons = server.pastWinners
    .filter(({ winners }) => winners.length > 0)
    .slice(0, SEASONS_SHOWN)
    .map((past) => md`-# Season ${past.season}: ${winnersLine(past)}`);
  return compose({
    head: [md`🏆 **Standings, season ${server.season}**`],
    body: [
      ...(server.reset
        ? [md`-# ⚠️ The stored table was damaged, and started afresh on ${timestamp(server.reset.at, 'f')}.`]
        : []),
      ...table,
      ...(own ? [md`…`, rowLine(own)] : []),
      ...(ranked.length > 0 && !server.rows[userId]
        ? [md`-# ${mention(userId)} has not played this season.`]
        : []),
      ...(latest.length > 0 ? [BLANK, md`**Latest tournaments**`, ...latest] : []),
      ...(seasons.length > 0 ? [BLANK, ...seasons] : []),
    ],
    buttons: [{ label: 'New season', id: NEW_SEASON.write() }],
    overflowName: 'standings.txt',
  });
}
