import { count, shorten } from '../../../core/text/words.js';
import { versus } from '../../../core/wizards/duel/narrate.js';
import { narrateTieBreaks } from '../../../core/wizards/tournament/narrate.js';
import type { Standing } from '../../../core/wizards/tournament/standings.js';
import { narrateStakes, tableSoFar } from '../../../core/wizards/tournament/table-so-far.js';
import { pairingAt, tableBattlesIn, type Tournament } from '../../../core/wizards/tournament/tournament.js';
import { BLANK, md, type MessageLine } from '../../messages/markdown.js';
import { SHORT_NAME_LENGTH } from '../live-steps.js';

const MAX_ROWS = 8;
const MAX_TIE_BREAKS = 2;

function rowLine({ place, name, wins, draws, losses }: Standing): MessageLine {
  const record = [`${wins} won`, draws > 0 ? `${draws} drawn` : [], `${losses} lost`].flat().join(', ');
  return md`**${place}** · ${shorten(name, SHORT_NAME_LENGTH)}: ${record}`;
}

/** What follows a battle of a table: the table so far, who meets next, and what is at stake. Empty after any other, and after the last of all. */
export function tableLines(tournament: Tournament, battle: number): MessageLine[] {
  const { competitors, battles } = tournament;
  const played = battle + 1;
  if (played > tableBattlesIn(tournament) || played === battles.length) return [];
  const isWhole = played === tableBattlesIn(tournament);
  const table = tableSoFar(tournament, played);
  const rows = table.filter(
    ({ wins, draws, losses }) => table.length <= MAX_ROWS || wins + draws + losses > 0,
  );
  const tieBreaks = isWhole ? narrateTieBreaks(tournament).slice(0, MAX_TIE_BREAKS) : [];
  const stakes = narrateStakes(tournament, played);
  return [
    BLANK,
    md`📊 **The table${isWhole ? '' : ' so far'}**`,
    ...rows.slice(0, MAX_ROWS).map(rowLine),
    ...(rows.length > MAX_ROWS ? [md`-# And ${count(rows.length - MAX_ROWS, 'other')}.`] : []),
    ...tieBreaks.map((why) => md`-# ${why}`),
    BLANK,
    md`Next${isWhole ? ', the final' : ''}: ${shorten(versus(pairingAt(competitors, battles[played])), 4 * SHORT_NAME_LENGTH)}`,
    ...(stakes ? [md`⚡ ${stakes}`] : []),
  ];
}
