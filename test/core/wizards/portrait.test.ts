import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { readRoster } from '../../../core/api/read.js';
import { lookOf } from '../../../core/wizards/portrait/look.js';
import { drawPortrait } from '../../../core/wizards/portrait/portrait.js';
import { file } from '../../support/files.js';
import { times, valueOf } from '../../support/rosters.js';

const wizard = (lines = '', name = 'Alder') =>
  valueOf(readRoster(file(`Name: ${name}\nPOW: 15\nDEF: 15\n${lines}`), { allowOne: true }))[0];
const named = times(64, (at) => wizard('', `Wizard ${at}`));

test('a name always gets the same parts and colours', () => {
  const looks = JSON.stringify(named.map(({ name }) => lookOf(name)));

  expect(createHash('sha256').update(looks).digest('hex').slice(0, 16)).toMatchInlineSnapshot(
    `"e9a53f4f58025792"`,
  );
  expect(lookOf('Héro'.normalize('NFD'))).toEqual(lookOf('Héro'));
});

test('64 wizards differ even in what shows at a small size: hat, beard and colours', () => {
  const large = named
    .map(({ name }) => lookOf(name))
    .map(({ hat, beard, colours }) => [hat, beard, colours.hat, colours.sky].join());

  expect(new Set(large).size).toBe(64);
});

test.for([
  'HP: 80',
  'ATT: 20 9 Bolt',
  'HEAL_SPELL: 20 8 10',
  'ENVIRONMENTAL: 10 3 3 Storm',
  'WIMPY_CHANCE: 20 5',
])('%s shows in the portrait', (line) => {
  expect(drawPortrait(wizard(line))).not.toBe(drawPortrait(wizard()));
});

test('a high DEF shows as armour, and a small change of numbers does not show', () => {
  const plain = wizard();

  expect([20, 16].map((def) => drawPortrait({ ...plain, def }) === drawPortrait(plain))).toEqual([
    false,
    true,
  ]);
});

test('every part is drawn whole, and holds nothing of the name', () => {
  for (let at = 0; at < 300; at++)
    expect(drawPortrait({ ...named[0], name: `<script>${at}` })).not.toMatch(/script|undefined|NaN/);
});
