// A seed keeps its result in every later release. Never update these files to make a change pass.
import { expect, test } from 'vitest';
import { narrate, playSession, playTournament, summarise } from '../../core/index.js';
import { writeAttacks } from '../../core/party/roll-session.js';
import { projectFile } from '../support/files.js';
import { valueOf } from '../support/rosters.js';

test.for([
  { roster: 'plain', seed: '1' },
  { roster: 'every-field', seed: 'golden' },
  { roster: 'every-field', seed: 'Zoë 🎲' },
])('$roster with the seed $seed keeps its log and its summary', async ({ roster, seed }) => {
  const record = valueOf(playTournament(projectFile(`test/cases/odds/${roster}.txt`), { seed }));

  await expect([...narrate(record), summarise(record)].join('')).toMatchFileSnapshot(
    `../fixtures/golden/${roster}-${seed.replace(/\W/g, '')}.txt`,
  );
});

test('a tournament with every way of ending keeps its summary', async () => {
  await expect(
    summarise(valueOf(playTournament(projectFile('test/cases/odds/edges.txt'), { seed: 'golden' }))),
  ).toMatchFileSnapshot('../fixtures/golden/edges-golden.txt');
});

test('a rolled session keeps its session.txt and alive.txt', async () => {
  const record = valueOf(
    playSession({ characters: projectFile('test/cases/party/characters.txt') }, { seed: 'golden' }),
  );

  await expect(writeAttacks(record.party, record.attacks) + summarise(record)).toMatchFileSnapshot(
    '../fixtures/golden/party-golden.txt',
  );
});
