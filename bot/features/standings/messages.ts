import { count, shorten } from '../../../core/text/words.js';
import { customId } from '../../discord/custom-id.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import type { MemberLabel } from '../../members/display-names.js';
import { type DuelLog, ladderOf } from '../../members/duel-log.js';
import type { NamedWizard } from '../../members/finished-game.js';
import type { HiddenNames } from '../../members/hidden-names.js';
import type { ServerGames } from '../../members/records.js';
import { type Placed, seasonPickers, type SeasonRow, seasonTable } from '../../members/season.js';
import { championOf, type Server } from '../../members/server.js';
import { BLANK, md, mention, type MessageLine, owned, timestamp, verbatim } from '../../messages/markdown.js';
import { compose, type Post } from '../../messages/post.js';

export const NEW_SEASON = customId('season:ask');

const SHOWN = { rows: 10, tournaments: 5, seasons: 3, winners: 3, pickers: 3, ladder: 5 };

const short = (name: string): string => shorten(name, SHORT_NAME_LENGTH);
const named = (one: NamedWizard, names: HiddenNames): MessageLine =>
  owned(short(names.nameOf(one)), one.owner);
const section = (title: MessageLine, lines: MessageLine[]): MessageLine[] =>
  lines.length > 0 ? [BLANK, title, ...lines] : [];

/** Some phones show a mention as a bare number, so the wizard's name stands beside it. */
function rowLine(row: Placed<SeasonRow>, names: HiddenNames): MessageLine {
  const titles = row.titles > 0 ? `, ${count(row.titles, 'title')}` : '';
  return md`**${row.place}** · ${short(names.nameOf(row))} (${mention(row.owner)}): **${count(row.points, 'point')}**${titles}`;
}

export function winnersLine(winners: NamedWizard[], names: HiddenNames): MessageLine {
  const shown = winners.slice(0, SHOWN.winners).map((winner) => named(winner, names));
  const list = shown.reduce((line, winner) => md`${line} and ${winner}`);
  return winners.length > shown.length ? md`${list}, with ${winners.length - shown.length} more` : list;
}

/** Those whom `/standings` and a season's end name. */
export function bestPickerIds(server: Server): string[] {
  return seasonPickers(server)
    .slice(0, SHOWN.pickers)
    .map(({ owner }) => owner);
}

function pickerLines(server: Server, label: MemberLabel): MessageLine[] {
  const best = seasonPickers(server).slice(0, SHOWN.pickers);
  return section(
    md`**Best pickers**`,
    best.map(({ place, owner, right }) => md`**${place}** · ${label(owner)}: ${right} right`),
  );
}

function ladderLines(log: DuelLog, names: HiddenNames, userId: string): MessageLine[] {
  const rows = ladderOf(log).filter(({ owner }, at) => at < SHOWN.ladder || owner === userId);
  return section(
    md`🪜 **Duel ladder**`,
    rows.map(
      (row) => md`**${row.place}** · ${short(names.nameOf(row))} (${mention(row.owner)}): **${row.rating}**`,
    ),
  );
}

interface Reader {
  userId: string;
  mayEndSeason: boolean;
  /** Of result links, if it is known. */
  base: string | undefined;
  label: MemberLabel;
}

export function standingsPost(
  { server, log }: ServerGames,
  names: HiddenNames,
  { userId, mayEndSeason, base, label }: Reader,
): Post {
  const table = seasonTable(server);
  const own = table.findIndex(({ owner }) => owner === userId);
  const latest = server.tournaments
    // One from an earlier season can no longer be voided, so its name would stay here for good.
    .filter(({ isVoid, season }) => !isVoid && season === server.season)
    .slice(-SHOWN.tournaments)
    .toReversed()
    .map((tournament) => {
      const link = verbatim(
        base && names.mayLink(tournament) ? ` · [replay](<${base}/results/${tournament.resultId}>)` : '',
      );
      return md`${short(tournament.name)}, ${timestamp(tournament.at, 'd')}: 🏆 ${named(championOf(tournament), names)}${tournament.counts ? '' : ', not counted'}${link}`;
    });
  const seasons = server.pastWinners
    .filter(({ winners }) => winners.length > 0)
    .slice(0, SHOWN.seasons)
    .map(({ season, winners }) => md`-# Season ${season}: ${winnersLine(winners, names)}`);
  const ladder = ladderLines(log, names, userId);
  const noTable = md`No tournament has counted yet. Three friends are enough: \`/tournament\` opens one.`;
  const hasOnlyDuels = table.length === 0 && ladder.length > 0;
  return compose({
    head: [md`🏆 **Standings, season ${server.season}**`],
    body: [
      ...(server.reset
        ? [md`-# ⚠️ The stored table was damaged, and started afresh on ${timestamp(server.reset.at, 'f')}.`]
        : []),
      ...table.slice(0, SHOWN.rows).map((row) => rowLine(row, names)),
      ...(own >= SHOWN.rows ? [md`…`, rowLine(table[own], names)] : []),
      ...(hasOnlyDuels ? [...ladder, BLANK] : []),
      table.length === 0
        ? noTable
        : md`-# 1 point for entering, more for a higher place, and 2 extra for the title.`,
      ...(table.length > 0 && own === -1 ? [md`-# ${label(userId)} has not played this season.`] : []),
      ...(hasOnlyDuels ? [] : ladder),
      ...pickerLines(server, label),
      ...section(md`**Latest tournaments**`, latest),
      ...(seasons.length > 0 ? [BLANK, ...seasons] : []),
    ],
    buttons: mayEndSeason ? [{ label: 'New season', id: NEW_SEASON.write() }] : [],
    overflowName: 'standings.txt',
  });
}

/** `server` is as it was just before its season ended. */
export function seasonEndPost(server: Server, names: HiddenNames, label: MemberLabel): Post {
  const table = seasonTable(server);
  const winners = table.filter(({ place }) => place === 1);
  return compose({
    head: [md`🏆 **Season ${server.season} is over**, won by ${winnersLine(winners, names)}.`, BLANK],
    body: table.map((row) => rowLine(row, names)),
    foot: [...pickerLines(server, label), BLANK, md`Season ${server.season + 1} starts now.`],
    pings: winners.slice(0, SHOWN.rows).map(({ owner }) => owner),
    overflowName: 'final-table.txt',
  });
}
