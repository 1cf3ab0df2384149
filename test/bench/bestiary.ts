import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { partyOdds } from '../../core/api/odds.js';
import { bestiary, statisticsOf } from '../../core/dnd/fifth/data/bestiary.js';
import { file, projectFile } from '../support/files.js';
import { figure, milliseconds, printTable, quantile, spread } from './report.js';

const LEVELS_BELOW = 4;
const SELDOM = 0.05;

/** The whole answer for every monster from challenge 7 up, against four heroes who should find it hard. */
export async function benchBestiary(released) {
  const monsters = bestiary().map((entry) => ({ ...entry, ...statisticsOf(entry) }));
  const fights = [];
  for (const { name, edition, challenge } of monsters.filter((one) => one.challenge >= 7)) {
    const level = Math.min(20, challenge - LEVELS_BELOW);
    let answer;
    const ms = await milliseconds(
      () => (answer = partyOdds(file(`4 at level ${level} vs ${name} (${edition})`)).value),
    );
    const [party] = answer.usual.teams;
    fights.push({
      ...party,
      name: `${name} (${edition})`,
      ms,
      margin: answer.threatsLeftOut.length > 0 ? 0 : 50 * (party.interval[1] - party.interval[0]),
    });
  }
  const listed = (test, key) =>
    fights
      .filter(test)
      .map((one) => `${one.name} ${figure(100 * one[key])}%`)
      .join(', ');
  const whole = monsters.filter(({ leftOut = [] }) => !leftOut.some(({ isThreat }) => isThreat));
  const times = fights.map(({ ms }) => ms);
  printTable(
    'The bestiary',
    Object.entries({
      'Monsters with no threat left out': `${whole.length} of ${monsters.length}`,
      'Put someone down in at least 1 fight in 20': `${fights.filter(({ anyDown }) => anyDown >= SELDOM).length} of ${fights.length}`,
      'Those that do not': listed(({ anyDown }) => anyDown < SELDOM, 'anyDown'),
      'The party wins under 1 fight in 20': listed(({ win }) => win < SELDOM, 'win'),
      'The whole answer, ms': `${spread(times)}; 95 in 100 under ${figure(quantile(times, 0.95))}`,
      Slowest: fights
        .toSorted((x, y) => y.ms - x.ms)
        .slice(0, 5)
        .map(({ name, ms }) => `${name} ${figure(ms)}`)
        .join(', '),
      'Widest margin, ± points': figure(Math.max(...fights.map(({ margin }) => margin))),
    }).map(([Figure, Value]) => ({ Figure, Value })),
  );
  if (released) await benchPlainRows(released);
}

/** The earlier build samples two ways of picking targets, and this one three. */
async function benchPlainRows(released) {
  const [earlier, now] = await Promise.all(
    [released, '.'].map((folder) => import(pathToFileURL(join(folder, 'dist/index.js')).href)),
  );
  const rows = [];
  for (const File of ['dragon.csv', 'owlbears.csv', 'trolls.csv']) {
    const party = projectFile(`test/cases/fifth-edition/${File}`);
    const msAFight = async ({ partyOdds: oddsOf }, ways) => {
      let answer;
      const ms = await milliseconds(() => (answer = oddsOf(party, { sample: 50_000 }).value));
      return ms / (ways + answer.variations.length);
    };
    const ratios = [];
    for (let trial = 0; trial < 5; trial++)
      ratios.push((await msAFight(earlier, 2)) / (await msAFight(now, 3)));
    rows.push({ File, 'Times the earlier build': spread(ratios) });
  }
  printTable('Fights of plain rows a second', rows);
}
