import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { partyOdds } from '../../core/api/odds.js';
import { file, projectFile, read } from '../support/files.js';
import { times } from '../support/rosters.js';
import { figure, milliseconds, printTable, spread } from './report.js';

const HEADER = 'Name,HP,AC,Damage,Team,Count\n';
const FIFTH_EDITION = 'Name,HP,AC,Damage,Team,Count,Attacks\n';
/** The example as the first release can read it: mean damage, with no teams and no bonuses. */
const PLAIN_EIGHT = read('examples/encounter.csv')
  .trim()
  .split('\n')
  .slice(1)
  .map((row) => row.split(','))
  .flatMap(([name, , hp, armor, , , , , copies]) =>
    times(Number(copies || 1), (copy) => `${name}${copy},x,${hp},${armor},Axe`),
  )
  .join('\n');

export async function benchEncounters(released) {
  const plain = file(`Axe,7\n${PLAIN_EIGHT}`);
  const parties = {
    'examples/encounter.csv': projectFile('examples/encounter.csv'),
    'Eight, with no teams or dice': plain,
    '1,000 in two teams': file(`${HEADER}Orc,15,13,1d12+3,Them,500\nElf,15,13,2d6+3,Us,500`),
    '1,000 alone, with 100 dice and a million hit points': file(`${HEADER}Titan,1000000,1,100d6,,1000`),
    '5e: owlbears.csv': projectFile('test/cases/fifth-edition/owlbears.csv'),
    '5e: 1,000 in two teams': file(`${FIFTH_EDITION}Orc,15,13,1d12+3,Them,500,2\nElf,15,13,2d6+3,Us,500,2`),
    '5e: 1,000 alone, with ten attacks of 100 dice and a million hit points': file(
      `${FIFTH_EDITION}Titan,1000000,1,100d6,,1000,10`,
    ),
  };
  const rows = [];
  for (const [Party, party] of Object.entries(parties)) {
    let answer;
    const trials = [];
    for (let trial = 0; trial < 3; trial++)
      trials.push(await milliseconds(() => (answer = partyOdds(party).value)));
    if (!answer) {
      rows.push({ Party, Sessions: 'Refused', ms: spread(trials), 'Widest interval, ± points': '' });
      continue;
    }
    const widths = [...answer.teams, ...answer.characters].map(({ interval: [low, high] }) => high - low);
    rows.push({
      Party,
      Sessions: figure(answer.samples),
      ms: spread(trials),
      'Widest interval, ± points': figure(50 * Math.max(...widths)),
    });
  }
  printTable("A party's odds", rows);
  if (!released) return;

  const { playSession } = await import(pathToFileURL(join(released, 'dist/index.js')).href);
  const ratios = [];
  for (let trial = 0; trial < 7; trial++) {
    const before = await milliseconds(() =>
      times(2000, (seed) => playSession({ characters: plain }, { seed: String(seed) }).ok),
    );
    const now = await milliseconds(() => partyOdds(plain, { sample: 100_000 }));
    ratios.push(before / 2000 / (now / 100_000));
  }
  printTable('Sessions a second', [{ 'Times a loop over the released playSession': spread(ratios) }]);
}
