import type { TournamentRecord } from '../../core/api/record.js';
import { playRoster } from '../../core/api/rosters.js';
import { winnerOf } from '../../core/wizards/tournament/formats/format.js';
import { narrateTournament } from '../../core/wizards/tournament/log.js';
import { standings } from '../../core/wizards/tournament/standings.js';
import { summariseTournament } from '../../core/wizards/tournament/summary.js';
import { pairingAt } from '../../core/wizards/tournament/tournament.js';
import { readInput, withKindExplained } from '../input-files.js';
import { type PlayFlags, seededOptions, writeAndShow } from '../playing.js';
import { accept, print, printJson } from '../terminal.js';

function tournamentJson(record: TournamentRecord): object {
  const { seed, competitors } = record;
  const battles = record.battles.map((battle) => {
    const winner = winnerOf(battle);
    return {
      ...battle,
      a: competitors[battle.a].name,
      b: competitors[battle.b].name,
      winner: winner === null ? null : competitors[winner].name,
      ...(battle.toss !== undefined && { toss: pairingAt(competitors, battle)[battle.toss].name }),
    };
  });
  return { seed, competitors, battles, standings: standings(record) };
}

export async function battle(
  rosterPath: string,
  summaryPath: string | undefined,
  flags: PlayFlags,
): Promise<void> {
  const roster = await readInput(rosterPath);
  const reading = await withKindExplained(playRoster(roster, seededOptions('battle', flags)), roster);
  const record = accept(reading);
  const summary = new TextEncoder().encode(summariseTournament(record));
  const files = { 'roster.txt': roster.bytes, 'summary.txt': summary };
  const outputs = summaryPath === undefined ? [] : [{ path: summaryPath, content: summary }];
  await writeAndShow(
    { record, files, log: narrateTournament(record) },
    { inputs: [rosterPath], outputs },
    flags,
  );

  if (flags.json) await printJson({ ...tournamentJson(record), notes: reading.notes });
  else await print(summaryPath === undefined ? new TextDecoder().decode(summary) : `Seed: ${record.seed}\n`);
}
