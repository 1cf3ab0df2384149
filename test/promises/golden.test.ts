// A seed keeps its result in every later release. These are plain comparisons, not snapshots, so no tool rewrites the files.
import { expect, test } from 'vitest';
import { openRecord } from '../../core/api/record.js';
import { resultFiles } from '../../core/api/result-files.js';
import { narrate, playSession, playTournament, summarise } from '../../core/index.js';
import { writeAttacks } from '../../core/dnd/simple/roll-session.js';
import { file, projectFile, read, textOf } from '../support/files.js';
import { GOLDEN_TOURNAMENTS } from '../support/golden.js';
import { valueOf } from '../support/rosters.js';

const golden = (name) => read(`test/fixtures/golden/${name}`);

test.for(GOLDEN_TOURNAMENTS)(
  '$roster with the seed $seed keeps its log and its summary',
  ({ roster, golden: name, ...options }) => {
    const record = valueOf(playTournament(projectFile(roster), options));

    expect([...narrate(record), summarise(record)].join('')).toBe(golden(name));
  },
);

test('a tournament with every way of ending keeps its summary', () => {
  expect(
    summarise(valueOf(playTournament(projectFile('test/cases/odds/edges.txt'), { seed: 'golden' }))),
  ).toBe(golden('edges-golden.txt'));
});

test('a rolled session keeps its session.txt and alive.txt', () => {
  const record = valueOf(
    playSession({ characters: projectFile('test/cases/party/characters.txt') }, { seed: 'golden' }),
  );

  expect(writeAttacks(record.party, record.attacks) + summarise(record)).toBe(golden('party-golden.txt'));
});

test('a rolled encounter keeps its session.txt and alive.txt', () => {
  const stored = (name) => read(`test/fixtures/format-2/results/${'e'.repeat(32)}/${name}`);
  const record = valueOf(playSession({ characters: file(stored('characters.txt')) }, { seed: 'golden' }));

  expect([writeAttacks(record.party, record.attacks), summarise(record)]).toEqual([
    stored('session.txt'),
    stored('alive.txt'),
  ]);
});

const logOf = (record) => textOf(resultFiles(record, {})['fight.txt']);

test.for([3, 4])('a stored fight of version %d replays roll for roll', (version) => {
  const stored = (name) => read(`test/fixtures/format-${version}/results/${'f'.repeat(32)}/${name}`);

  expect(logOf(openRecord(stored('record.json')))).toBe(stored('fight.txt'));
});

test.for([
  ['trolls', 'weakest'],
  ['dragon', 'random'],
])('the plain rows of %s.csv keep their seed, with %s targets', ([name, targets]) => {
  const characters = projectFile(`test/cases/fifth-edition/${name}.csv`);

  expect(logOf(valueOf(playSession({ characters }, { seed: 'golden', targets })))).toBe(
    golden(`${name}-${targets}-golden.txt`),
  );
});
