import { check } from '../../core/api/check.js';
import { encounterFile, sidesIn } from '../../core/api/encounter.js';
import { notesBeside, oddsWithin, writeOdds } from '../../core/api/odds.js';
import type { InputFile } from '../../core/text/decode.js';
import { type GameFlags, gameOptions } from '../flags.js';
import { readInput } from '../input-files.js';
import { accept, print, printJson, printProblems } from '../terminal.js';
import type { OddsFlags } from './rosters.js';

export async function encounterAction(
  party: string,
  monsters: string | undefined,
  flags: OddsFlags,
): Promise<void> {
  await printAnyOdds(
    accept(encounterFile(monsters === undefined ? sidesIn(party) : { party, monsters })),
    flags,
  );
}

/** For a file that is no roster. */
export async function printAnyOdds(file: InputFile, flags: OddsFlags): Promise<void> {
  const reading = oddsWithin(file, { ...gameOptions('odds', flags), sample: flags.sample, seed: flags.seed });
  const value = accept(
    reading.ok && !flags.json ? { ...reading, notes: notesBeside(reading.value, reading.notes) } : reading,
  );
  await (flags.json ? printJson({ ...value, notes: reading.notes }) : print(writeOdds(value)));
}

export async function checkAction(
  path: string,
  sessionPath: string | undefined,
  flags: GameFlags,
): Promise<void> {
  const file = await readInput(path);
  const report = check(file, {
    session: sessionPath === undefined ? undefined : await readInput(sessionPath),
    ...gameOptions('check', flags),
  });
  await (flags.json ? printJson(report) : print(`${[report.verdict, ...report.understood].join('\n  ')}\n`));
  printProblems(report);
}
