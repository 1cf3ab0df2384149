import { check } from '../../core/api/check.js';
import { fair } from '../../core/api/fair.js';
import { notesBeside, oddsWithin, writeOdds } from '../../core/api/odds.js';
import { writeRoster } from '../../core/roster/write.js';
import { type GameFlags, gameOptions } from '../flags.js';
import { readInput } from '../input-files.js';
import { progressMeter } from '../progress.js';
import { accept, print, printJson, printProblems } from '../terminal.js';

export async function oddsAction(
  path: string,
  flags: GameFlags & { sample?: number; advice: boolean; seed?: string },
): Promise<void> {
  const roster = await readInput(path);
  const { sample, advice, seed } = flags;
  const meter = progressMeter();
  const reading = oddsWithin(roster, {
    ...gameOptions('odds', flags),
    sample,
    advice,
    seed,
    progress: meter.report,
  });
  meter.clear();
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

export async function fairAction(path: string, { json }: { json?: boolean }): Promise<void> {
  const reading = fair(await readInput(path));
  const competitors = accept(reading);
  await (json ? printJson({ competitors, notes: reading.notes }) : print(writeRoster(competitors)));
}
