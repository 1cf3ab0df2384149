import { existsSync } from 'node:fs';
import { narrate } from '../../core/api/narrate.js';
import type { CommandName, GameOptions } from '../../core/api/options.js';
import { replayParty, rulesLines } from '../../core/api/party-replay.js';
import { playSession, playTournament } from '../../core/api/play.js';
import type { SessionFiles } from '../../core/api/read.js';
import { type GameRecord, isFight, type TournamentRecord, wasRolled } from '../../core/api/record.js';
import {
  FIGHT_LOG_FILE,
  fileNamed,
  resultFiles,
  type ResultFiles,
  sessionUploads,
} from '../../core/api/result-files.js';
import { aliveIn } from '../../core/api/summarise.js';
import { writeEnding } from '../../core/party/narrate.js';
import { cleanText } from '../../core/text/words.js';
import { winnerOf } from '../../core/tournament/schedule.js';
import { standings } from '../../core/tournament/standings.js';
import { pairingAt } from '../../core/tournament/tournament.js';
import { newSeed } from '../../functions/ids.js';
import { type GameFlags, gameOptions } from '../flags.js';
import { readInput } from '../input-files.js';
import { type Output, writeOutputs } from '../output-files.js';
import { accept, print, printJson, printRounds, remark } from '../terminal.js';

export interface PlayFlags extends GameFlags {
  pause?: boolean;
  quiet?: boolean;
  html?: string;
}

export interface SessionFlags extends PlayFlags {
  out: string;
  sessionOut?: string;
}

/** An empty seed is a seed here: it is what the page prints for one that was only control characters. */
function seededOptions(command: CommandName, flags: GameFlags): GameOptions & { seed: string } {
  const options = gameOptions(command, flags);
  return { ...options, seed: options.seed ?? newSeed() };
}

/** The files are written before the rounds are shown, so that leaving early loses nothing. */
async function writeAndShow(
  record: GameRecord,
  files: ResultFiles,
  paths: { inputs: string[]; outputs: Output[] },
  flags: PlayFlags,
): Promise<void> {
  const outputs = [...paths.outputs];
  if (flags.html !== undefined) {
    const { renderPage } = await import('../../functions/page/render.js');
    outputs.push({ path: flags.html, content: renderPage(record, files) });
  }
  await writeOutputs(outputs, paths.inputs);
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
  const reading = playTournament(roster, seededOptions('battle', flags));
  const record = accept(reading);
  const files = resultFiles(record, { 'roster.txt': roster.bytes });
  const summary = fileNamed(files, 'summary.txt');
  const outputs = summaryPath === undefined ? [] : [{ path: summaryPath, content: summary }];
  await writeAndShow(record, files, { inputs: [rosterPath], outputs }, flags);

  if (flags.json) await printJson({ ...tournamentJson(record), notes: reading.notes });
  else await print(summaryPath === undefined ? new TextDecoder().decode(summary) : `Seed: ${record.seed}\n`);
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
  const [characters, attacks] = await Promise.all(inputs.map(readInput));
  const uploads: SessionFiles = { characters, session: attacks };
  const options = seededOptions('session', flags);
  const reading = playSession(uploads, options);
  const record = accept(reading);

  const files = resultFiles(record, sessionUploads(uploads));
  const [rolledFile, usualPath] = isFight(record)
    ? ([FIGHT_LOG_FILE, FIGHT_LOG_FILE] as const)
    : (['session.txt', 'rolled-session.txt'] as const);
  const outputs = [
    { path: flags.out, content: fileNamed(files, 'alive.txt') },
    ...(wasRolled(record)
      ? [{ path: flags.sessionOut ?? usualPath, content: fileNamed(files, rolledFile) }]
      : []),
  ];
  await writeAndShow(record, files, { inputs, outputs }, flags);

  if (flags.json)
    return printJson({
      alive: aliveIn(record),
      seed: record.seed,
      rules: isFight(record) ? '5e' : 'simple',
      notes: reading.notes,
    });
  const { ending, fallen } = replayParty(record);
  await print([writeEnding(ending, fallen), ...rulesLines(record).map((line) => `${line}\n`)].join(''));
  if (wasRolled(record)) await print(`Seed: ${record.seed}\n`);
}
