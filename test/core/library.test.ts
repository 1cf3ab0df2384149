import { expect, test } from 'vitest';
import * as library from '../../core/index.js';
import { file, read } from '../support/files.js';
import { valueOf } from '../support/rosters.js';

const TEXT = read('examples/wizards.txt');

test('text, bytes and a named file play the same game, and a number is a seed', () => {
  const named = valueOf(library.playTournament(file(TEXT), { seed: '7' }));

  for (const source of [TEXT, Buffer.from(TEXT)])
    expect(valueOf(library.playTournament(source, { seed: 7 }))).toEqual(named);
  expect(valueOf(library.odds(TEXT, { sample: 50, seed: 0 }))).toEqual(
    valueOf(library.odds(TEXT, { sample: 50, seed: '0' })),
  );
});

test('with no options, a game draws a seed of its own, which replays it', () => {
  const party = read('examples/characters.txt');
  const [first, second] = [TEXT, TEXT].map((text) => valueOf(library.playTournament(text)));
  const session = valueOf(library.playSession(party));

  expect(first.seed).not.toBe(second.seed);
  expect(valueOf(library.playTournament(TEXT, { seed: first.seed }))).toEqual(first);
  expect(valueOf(library.playSession({ characters: party }, { seed: session.seed }))).toEqual(session);
});

test('competitors that were read can be changed, written and passed back in', () => {
  const wizards = valueOf(library.readRoster(TEXT));
  wizards[0].hp = 99;
  const more = [...wizards, { name: 'Two\nlines', pow: 12, def: 15 }];

  expect(valueOf(library.readRoster(library.writeRoster(wizards)))).toEqual(wizards);
  expect(valueOf(library.playTournament(more)).competitors.map(({ hp }) => hp)).toEqual([99, 36, 36, 25, 40]);
  const { competitors, text } = valueOf(library.balance(wizards));
  expect([competitors[0].before.hp, library.writeRoster(competitors)]).toEqual([99, text]);
});

test('competitors that are passed in are checked like a file, and anything else is a clear error', () => {
  const given = [
    { name: 'A', pow: 1.5, def: 3 },
    { name: 'B', pow: 1, def: 3 },
  ];

  expect(library.odds(given).problems).toMatchObject([{ message: expect.stringContaining('POW is "1.5"') }]);
  expect(library.odds([{ name: 'A', def: 3, hp: undefined }, given[1]]).problems).toMatchObject([
    { message: expect.stringMatching(/^POW is missing/) },
  ]);
  expect(() => library.playTournament()).toThrow('Give roster.txt as text, as bytes, or as { name, bytes }.');
});
