import { writeOdds } from '../../core/duel/odds/narrate.js';
import { check as checkFiles } from '../../core/result/check.js';
import { odds as workOutOdds } from '../../core/result/odds.js';
import { readInput } from '../input-files.js';
import { progressMeter } from '../progress.js';
import { accept, print, printJson, printProblems } from '../terminal.js';

interface InspectFlags {
  strict?: boolean;
  json?: boolean;
}

export async function odds(
  path: string,
  flags: InspectFlags & { sample?: number; advice: boolean; seed?: string },
): Promise<void> {
  const roster = await readInput(path);
  const meter = progressMeter();
  const reading = workOutOdds(roster, { ...flags, progress: meter.report });
  meter.clear();
  const value = accept(reading);
  await (flags.json ? printJson({ ...value, notes: reading.notes }) : print(writeOdds(value)));
}

export async function check(
  path: string,
  sessionPath: string | undefined,
  { strict, json }: InspectFlags,
): Promise<void> {
  const file = await readInput(path);
  const report = checkFiles(file, {
    session: sessionPath === undefined ? undefined : await readInput(sessionPath),
    strict,
  });
  await (json ? printJson(report) : print(`${[report.verdict, ...report.understood].join('\n  ')}\n`));
  printProblems(report);
}
