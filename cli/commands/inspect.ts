import { balanceFile } from '../../core/api/balance.js';
import { check } from '../../core/api/check.js';
import { fair } from '../../core/api/fair.js';
import { notesBeside, oddsWithin, writeOdds } from '../../core/api/odds.js';
import { readRosterOrParty } from '../../core/api/read.js';
import { describeBalance, describeNewHitPoints } from '../../core/odds/narrate-balance.js';
import { writeRoster } from '../../core/roster/write.js';
import { cleanText } from '../../core/text/words.js';
import { type GameFlags, gameOptions } from '../flags.js';
import { readInput } from '../input-files.js';
import { progressMeter } from '../progress.js';
import { solveOnCores } from '../solve-on-cores.js';
import { accept, print, printJson, printProblems, remark } from '../terminal.js';

export async function oddsAction(
  path: string,
  flags: GameFlags & { sample?: number; advice: boolean; seed?: string },
): Promise<void> {
  const roster = await readInput(path);
  const { sample, advice, seed } = flags;
  const meter = progressMeter();
  const options = gameOptions('odds', flags);
  const input = sample ? undefined : readRosterOrParty(roster, options);
  const known =
    input?.ok && Array.isArray(input.value)
      ? await solveOnCores(input.value, advice && options.format !== 'knockout', (done) =>
          meter.report('solving', done),
        )
      : undefined;
  const reading = oddsWithin(roster, {
    ...options,
    known,
    sample,
    advice,
    pairAdvice: flags.json === true,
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

export async function balanceAction(path: string, { json }: { json?: boolean }): Promise<void> {
  const roster = await readInput(path);
  const meter = progressMeter();
  const reading = balanceFile(roster, meter.report);
  meter.clear();
  const balance = accept(reading);
  if (json) return printJson({ ...balance, notes: reading.notes });
  // The file's comments are printed too, and a terminal would obey any control characters in them.
  await print(process.stdout.isTTY ? balance.text.replace(/[^\t\n]+/g, cleanText) : balance.text);
  for (const line of [...describeNewHitPoints(balance), ...describeBalance(balance)]) remark(line);
}
