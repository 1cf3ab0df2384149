// The commands that work on a roster.
import { balanceRoster, fairRoster, oddsOfRoster } from '../../core/api/rosters.js';
import type { InputFile } from '../../core/text/decode.js';
import type { Note } from '../../core/text/problems.js';
import { writeReport } from '../../core/text/report.js';
import { cleanText } from '../../core/text/words.js';
import type { Competitor } from '../../core/wizards/duel/competitor.js';
import { describeRosterOdds } from '../../core/wizards/odds/narrate.js';
import { describeBalance, describeNewHitPoints } from '../../core/wizards/odds/narrate-balance.js';
import { writeRoster } from '../../core/wizards/roster/write.js';
import { FORMATS } from '../../core/wizards/tournament/formats/formats.js';
import { type GameFlags, gameOptions } from '../flags.js';
import { readInput, withKindExplained } from '../input-files.js';
import { progressMeter } from '../progress.js';
import { solveOnCores } from '../solve-on-cores.js';
import { accept, print, printJson, remark } from '../terminal.js';

export async function fairAction(path: string, { json }: { json?: boolean }): Promise<void> {
  const roster = await readInput(path);
  const reading = await withKindExplained(fairRoster(roster), roster);
  const competitors = accept(reading);
  await (json ? printJson({ competitors, notes: reading.notes }) : print(writeRoster(competitors)));
}

export async function balanceAction(path: string, { json }: { json?: boolean }): Promise<void> {
  const roster = await readInput(path);
  const meter = progressMeter();
  const reading = await withKindExplained(balanceRoster(roster, meter.report), roster);
  meter.clear();
  const balance = accept(reading);
  if (json) return printJson({ ...balance, notes: reading.notes });
  // The file's comments are printed too, and a terminal would obey any control characters in them.
  await print(process.stdout.isTTY ? balance.text.replace(/[^\t\n]+/g, cleanText) : balance.text);
  for (const line of [...describeNewHitPoints(balance), ...describeBalance(balance)]) remark(line);
}

export type OddsFlags = GameFlags & { sample?: number; advice: boolean; seed?: string };

export async function printRosterOdds(
  roster: { value: Competitor[]; notes: Note[] },
  file: InputFile,
  flags: OddsFlags,
): Promise<void> {
  const { sample, advice, seed } = flags;
  const { format } = gameOptions('odds', flags);
  const meter = progressMeter();
  const wantsAdvice = advice && FORMATS[format].odds === 'pairings';
  const known =
    sample || FORMATS[format].odds === 'played'
      ? undefined
      : await solveOnCores(roster.value, wantsAdvice, (done) => meter.report('solving', done));
  const pairAdvice = flags.json === true;
  const reading = oddsOfRoster(roster, file, {
    format,
    known,
    sample,
    advice,
    pairAdvice,
    seed,
    progress: meter.report,
  });
  meter.clear();
  const value = accept(reading);
  await (flags.json
    ? printJson({ ...value, notes: reading.notes })
    : print(writeReport(describeRosterOdds(value))));
}
