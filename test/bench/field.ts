import { join } from 'node:path';
import { seededDice } from '../../core/dice.js';
import * as library from '../../dist/index.js';
import { read, scratchFolder } from '../support/files.js';
import { runCli } from '../support/processes.js';
import { rosterText, times, valueOf } from '../support/rosters.js';
import { figure, median, milliseconds, printTable, spread } from './report.js';

const TRIALS = 7;
const FIELD = read('test/cases/fair/field.txt');

/** 100 fair wizards, each of whose fields is that of a random one of the 32. */
export function fieldOf100() {
  const given = valueOf(library.readRoster(FIELD));
  const wizards = times(100, (at) => {
    const dice = seededDice(`f${at}`);
    const entries = Object.keys(given[0]).map((key) => [key, given[dice.roll(given.length) - 1][key]]);
    return { ...Object.fromEntries(entries), name: `Wizard ${at}` };
  });
  return library.writeRoster(valueOf(library.fair(wizards)));
}

/** Whole commands. With `earlier`, another built checkout, each trial also times that one. */
export async function benchField(earlier) {
  const cwd = scratchFolder({
    'field.txt': FIELD,
    '100.txt': fieldOf100(),
    'every-field.txt': read('test/cases/odds/every-field.txt'),
    'eight.csv': read('test/cases/balance/eight.csv'),
    'giants.txt': rosterText(2, 'POW: 12\nDEF: 15\nHP: 10000'),
  });
  const works = [
    { line: 'odds field.txt --format knockout' },
    { line: 'odds 100.txt --format knockout', trials: 3 },
    { line: 'odds every-field.txt' },
    { line: 'odds giants.txt --no-advice' },
    { line: 'balance eight.csv' },
    { line: 'battle field.txt --quiet --seed 1' },
    { line: '--version' },
  ];
  const rows = [];
  for (const { line, trials = TRIALS } of works) {
    const [own, theirs] = [[], []];
    let output;
    for (let trial = 0; trial < trials; trial++) {
      own.push(await milliseconds(async () => (output = await runCli(line.split(' '), { cwd }))));
      if (earlier)
        theirs.push(
          await milliseconds(() => runCli(line.split(' '), { cwd, cli: join(earlier, 'dist/cli.js') })),
        );
    }
    rows.push({
      Command: line,
      ms: spread(own),
      Exact: /sampled/i.test(output.stdout) ? 'no' : 'yes',
      ...(earlier && {
        'Earlier build, ms': figure(median(theirs)),
        "Earlier build's time over ours": spread(theirs.map((ms, trial) => ms / own[trial])),
      }),
    });
  }
  printTable('Whole commands', rows);
}
