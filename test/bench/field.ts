import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as now from '../../dist/index.js';
import { file, projectFile, read } from '../support/files.js';
import { figure, median, milliseconds, printTable, spread } from './report.js';

const TRIALS = 9;
const FIELD = 'test/cases/fair/field.txt';

/** The first release would sample some of the field's pairings, so it is given each as a roster of two. */
function everyPairOf(roster) {
  const wizards = roster.split(/^(?=Name:)/m).slice(1);
  return wizards.flatMap((first, at) => wizards.slice(at + 1).map((second) => file(first + second)));
}

export async function benchField(releasedPath) {
  const released = releasedPath && (await import(pathToFileURL(join(releasedPath, 'dist/index.js')).href));
  const [field, duel, pairs] = [
    projectFile(FIELD),
    projectFile('test/cases/odds/every-field.txt'),
    everyPairOf(read(FIELD)),
  ];
  const solveEachPair = () => pairs.forEach((pair) => released.odds(pair, { advice: false }));
  const sampled = { sample: 200_000 };
  const works = {
    'field.txt: every pairing': [() => now.odds(field, { advice: false }), solveEachPair],
    'field.txt: title chances': [() => now.odds(field, { format: 'knockout' }), solveEachPair],
    'every-field.txt, solved': [now, released].map((build) => () => build.odds(duel, { advice: false })),
    'every-field.txt, with advice': [now, released].map((build) => () => build.odds(duel)),
    'every-field.txt, 200,000 battles sampled': [now, released].map(
      (build) => () => build.odds(duel, sampled),
    ),
  };

  const rows = [];
  for (const [Work, [own, first]] of Object.entries(works)) {
    const trials = [];
    // The first trial warms both up.
    for (let trial = 0; trial <= TRIALS; trial++) {
      // They take turns to go first, since the second collects the other's garbage.
      const before = released && trial % 2 === 1 ? await milliseconds(first) : undefined;
      trials.push({
        own: await milliseconds(own),
        first: released && (before ?? (await milliseconds(first))),
      });
    }
    trials.shift();
    rows.push({
      Work,
      ms: figure(median(trials.map((trial) => trial.own))),
      ...(released && {
        'First release, ms': figure(median(trials.map((trial) => trial.first))),
        'Times faster': spread(trials.map((trial) => trial.first / trial.own)),
      }),
    });
  }
  printTable('A field, and advice', rows);
}
