import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { zipOf } from '../../core/api/archive.js';
import { playTournament } from '../../core/api/play.js';
import { file, projectFile } from '../support/files.js';
import { localFunctions } from '../support/functions.js';
import { rosterText, valueOf } from '../support/rosters.js';

test.for([
  [
    '/battles',
    { roster: file(rosterText(3)) },
    'summary.txt roster.txt battle-1.txt battle-2.txt battle-3.txt',
  ],
  [
    '/sessions',
    { characters: projectFile('examples/characters.txt') },
    'alive.txt characters.txt session.txt',
  ],
  ['/sessions', { characters: file('Fighter 5 vs Ogre') }, 'alive.txt characters.txt fight.txt'],
])('all.zip of %s holds each file as it is served (%#)', async ([route, parts, names]) => {
  const functions = localFunctions();
  const { url } = await functions.create(route, parts);
  const get = async (name) =>
    new Uint8Array(await (await functions.results.fetch(new Request(`${url}/${name}`))).arrayBuffer());

  const files = unzipSync(await get('all.zip'));

  expect(Object.keys(files).join(' ')).toBe(names);
  for (const [name, bytes] of Object.entries(files)) expect(bytes).toEqual(await get(name));
});

test('logs that do not fit are left out, and a note says which', () => {
  const record = valueOf(playTournament(file(rosterText(12)), { seed: 's' }));

  const bytes = zipOf({ 'summary.txt': new Uint8Array(9) }, record, 12_000);

  const files = unzipSync(bytes);
  const logs = Object.keys(files).length - 2;
  expect([bytes.length <= 12_000, logs > 5]).toEqual([true, true]);
  expect(strFromU8(files['left-out.txt'])).toContain(`${66 - logs} logs, from battle-${logs + 1}.txt on`);
});
