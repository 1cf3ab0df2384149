import { existsSync } from 'node:fs';
import { narrate } from '../../core/api/narrate.js';
import { playSession } from '../../core/api/play.js';
import type { SessionFiles } from '../../core/api/read.js';
import { wasRolled } from '../../core/api/record.js';
import { fileNamed, resultFiles, sessionUploads } from '../../core/api/result-files.js';
import { replayParty, rulesetNameOf, rulesetOf } from '../../core/api/rulesets.js';
import { aliveIn } from '../../core/api/summarise.js';
import { writeEnding } from '../../core/dnd/replay.js';
import { readInput } from '../input-files.js';
import { type PlayFlags, seededOptions, writeAndShow } from '../playing.js';
import { accept, print, printJson } from '../terminal.js';

export interface SessionFlags extends PlayFlags {
  out: string;
  sessionOut?: string;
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
  const { logFile } = rulesetOf(record.party);
  const outputs = [
    { path: flags.out, content: fileNamed(files, 'alive.txt') },
    ...(wasRolled(record)
      ? [{ path: flags.sessionOut ?? logFile.usualPath, content: fileNamed(files, logFile.name) }]
      : []),
  ];
  await writeAndShow({ record, files, log: narrate(record) }, { inputs, outputs }, flags);

  if (flags.json)
    return printJson({
      alive: aliveIn(record),
      seed: record.seed,
      rules: rulesetNameOf(record.party),
      notes: reading.notes,
    });
  const replay = replayParty(record);
  await print([writeEnding(replay), ...replay.rulesLines.map((line) => `${line}\n`)].join(''));
  if (wasRolled(record)) await print(`Seed: ${record.seed}\n`);
}
