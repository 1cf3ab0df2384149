// What the commands that play a game share.
import type { CommandName, GameOptions } from '../core/api/options.js';
import type { GameRecord } from '../core/api/record.js';
import type { ResultFiles } from '../core/api/result-files.js';
import { cleanText } from '../core/text/words.js';
import { newSeed } from '../functions/ids.js';
import { type GameFlags, gameOptions } from './flags.js';
import { type Output, writeOutputs } from './output-files.js';
import { print, printRounds, remark } from './terminal.js';

export interface PlayFlags extends GameFlags {
  pause?: boolean;
  quiet?: boolean;
  html?: string;
}

/** An empty seed is a seed here: it is what the page prints for one that was only control characters. */
export function seededOptions(command: CommandName, flags: GameFlags): GameOptions & { seed: string } {
  const options = gameOptions(command, flags);
  return { ...options, seed: options.seed ?? newSeed() };
}

/** The files are written before the rounds are shown, so that leaving early loses nothing. */
export async function writeAndShow(
  { record, files, log }: { record: GameRecord; files: ResultFiles; log: Iterable<string> },
  paths: { inputs: string[]; outputs: Output[] },
  flags: PlayFlags,
): Promise<void> {
  const outputs = [...paths.outputs];
  if (flags.html !== undefined) {
    const { renderPage } = await import('../functions/page/render.js');
    outputs.push({ path: flags.html, content: renderPage(record, files) });
  }
  await writeOutputs(outputs, paths.inputs);
  if (flags.quiet || flags.json) return;
  await printRounds(log, flags.pause ?? process.stdin.isTTY);
  await print('\n');
  for (const { path } of outputs) remark(`Wrote ${cleanText(path)}`, 'dim');
}
