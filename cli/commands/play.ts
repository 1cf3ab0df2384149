import { existsSync } from 'node:fs';
import { winnerOf } from '../../core/duel/tournament.js';
import { standings } from '../../core/duel/standings.js';
import { SORT_ORDERS } from '../../core/party/alive.js';
import { narrateEnding, writeEnding } from '../../core/party/narrate.js';
import { narrate } from '../../core/result/narrate.js';
import { playSession, playTournament } from '../../core/result/play.js';
import { type GameRecord, replaySession, type TournamentRecord } from '../../core/result/record.js';
import { aliveIn } from '../../core/result/summarise.js';
import { cleanText } from '../../core/text/words.js';
import { newSeed } from '../../functions/ids.js';
import { type ResultFile, resultFiles } from '../../functions/result-files.js';
import { readInput } from '../input-files.js';
import { type Output, writeOutputs } from '../output-files.js';
import { accept, print, printJson, printRounds, remark } from '../terminal.js';

export interface PlayFlags {
  seed?: string;
  strict?: boolean;
  pause?: boolean;
  quiet?: boolean;
  html?: string;
  json?: boolean;
}

export interface SessionFlags extends PlayFlags {
  out: string;
  sort: string;
  sessionOut: string;
}

/** The files are written before the rounds are shown, so that leaving early loses nothing. */
async function writeAndShow(
  record: GameRecord,
  files: ResultFile[],
  paths: { inputs: string[]; outputs: Output[] },
  flags: PlayFlags,
): Promise<void> {
  const outputs = [...paths.outputs];
  if (flags.html !== undefined) {
    const { renderPage } = await import('../../functions/page/render.js');
    outputs.push({ path: flags.html, content: renderPage(record, files) });
  }
  writeOutputs(outputs, paths.inputs);
  if (flags.quiet || flags.json) return;
  await printRounds(narrate(record), flags.pause ?? process.stdin.isTTY);
  await print('\n');
  for (const { path } of outputs) remark(`Wrote ${cleanText(path)}`, 'dim');
}

function tournamentJson(record: TournamentRecord): object {
  const { seed, competitors } = record;
  const battles = record.battles.map((battle) => {
    const winner = winnerOf(battle);
    return {
      ...battle,
      a: competitors[battle.a].name,
      b: competitors[battle.b].name,
      winner: winner === null ? null : competitors[winner].name,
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
  const reading = playTournament(roster, { seed: flags.seed || newSeed(), strict: flags.strict });
  const record = accept(reading);
  const files = resultFiles(record, [roster.bytes]);
  const outputs = summaryPath === undefined ? [] : [{ path: summaryPath, content: files[0].bytes }];
  await writeAndShow(record, files, { inputs: [rosterPath], outputs }, flags);

  if (flags.json) await printJson({ ...tournamentJson(record), notes: reading.notes });
  else
    await print(
      summaryPath === undefined ? new TextDecoder().decode(files[0].bytes) : `Seed: ${record.seed}\n`,
    );
}

function filesInThisFolder(): string[] {
  const characters = ['characters.txt', 'character.txt'].find((name) => existsSync(name)) ?? 'characters.txt';
  return existsSync('session.txt') ? [characters, 'session.txt'] : [characters];
}

export async function session(
  charactersPath: string | undefined,
  sessionPath: string | undefined,
  flags: SessionFlags,
): Promise<void> {
  const inputs =
    charactersPath === undefined
      ? filesInThisFolder()
      : [charactersPath, ...(sessionPath === undefined ? [] : [sessionPath])];
  const uploads = await Promise.all(inputs.map(readInput));
  const options = { seed: flags.seed || newSeed(), strict: flags.strict, sort: SORT_ORDERS.get(flags.sort) };
  const reading = playSession({ characters: uploads[0], session: uploads.at(1) }, options);
  const record = accept(reading);

  const files = resultFiles(
    record,
    uploads.map(({ bytes }) => bytes),
  );
  const [alive, , attacks] = files;
  const outputs = [
    { path: flags.out, content: alive.bytes },
    ...(record.seed === null ? [] : [{ path: flags.sessionOut, content: attacks.bytes }]),
  ];
  await writeAndShow(record, files, { inputs, outputs }, flags);

  if (flags.json) return printJson({ alive: aliveIn(record), seed: record.seed, notes: reading.notes });
  await print(writeEnding(narrateEnding(replaySession(record), record.stop)));
  if (record.seed !== null) await print(`Seed: ${record.seed}\n`);
}
