import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeOdds } from '../../../../core/api/odds.js';
import { replayParty } from '../../../../core/api/rulesets.js';
import { rollAttacks, writeAttacks } from '../../../../core/dnd/simple/roll-session.js';
import { odds, partyOdds, playSession, readSession, summarise } from '../../../../core/index.js';
import { runs, share } from '../../../support/arbitraries.js';
import { file, projectFile, read } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';
import { die, scriptedDice } from '../../../support/scripted-dice.js';

const HEADER = 'Name,HP,AC,Move,Damage,Bonus,Team,Count';
const table = (...rows) => file([HEADER, ...rows].join('\n'));
const cast = (characters) => valueOf(readSession({ characters })).party.characters;
const play = (characters, session, seed = 's') =>
  playSession({ characters, session: session && file(session) }, { seed });
const EXAMPLE = read('examples/encounter.csv');

test('a count makes numbered copies, and a count of 1 keeps the name', () => {
  expect(cast(table('Goblin,7,15,Axe,d6,-1,Foes,2', 'Ann,9,10,Bow,3,,,1'))).toMatchObject([
    { name: 'Goblin 1', bonus: -1, team: 'Foes' },
    { name: 'Goblin 2', signatureMove: { dice: { groups: [{ count: 1, sides: 6 }], plus: 0 } } },
    { name: 'Ann', signatureMove: { name: 'Bow', damage: 3 } },
  ]);
});

test.for([
  ['tabs', EXAMPLE.replaceAll(',', '\t')],
  ['semicolons', EXAMPLE.replaceAll(',', ';')],
  ['tabs that Discord made spaces', EXAMPLE.replaceAll(',', '    ')],
  ['To hit for Bonus', EXAMPLE.replace('Bonus', 'To hit')],
  ["a stat block's damage", EXAMPLE.replace('2d8+4', '13 (2d8 + 4)')],
  ['the columns backwards', EXAMPLE.replace(/.+/g, (row) => row.split(',').toReversed().join(','))],
])('the example reads the same with %s', ([, text]) => {
  expect(cast(file(text))).toEqual(cast(file(EXAMPLE)));
});

test.for([
  ['Bo,7,15,Axe,2x6,,,', 'dice like 2d6+3'],
  ['Bo,7,15,Axe,1000000d1000000,,,', 'limit of 100 dice'],
  ['Bo,7,15,Axe,2d1000000,,,', 'Use smaller dice'],
  ['Bo,7,15,Axe,1d0,,,', 'at least one side'],
  ['Bo,7,15,Axe,3,high,,', 'like +4 or -1'],
  ['Bo,7,15,Axe,3,,,0', 'the count'],
  ['Bo,7,15,Axe,3,,,1000', 'limit of 1,000 characters'],
  ['Bo,7,15,Axe,,,,', 'the damage is missing'],
  ['ann,7,15,Axe,3,,,', 'Rename one'],
])('%s is refused, with its line and the fix', ([row, fix]) => {
  expect(play(table('Ann,9,10,Bow,3,,,', row)).problems).toMatchObject([
    { line: 3, message: expect.stringContaining(fix) },
  ]);
});

test('teams whose names nearly match get a note', () => {
  const { notes } = play(
    table('A,1,1,Axe,1,,Orcs,', 'B,1,1,Axe,1,,ORCS,', 'C,1,1,Axe,1,,Orc.,', 'D,1,1,Axe,1,,Elves,'),
  );

  expect(notes).toMatchObject([{ line: 4, message: expect.stringContaining('are two teams') }]);
});

test('a rolled attack goes at another team, adds its bonus, and rolls damage only on a hit', () => {
  const { party } = valueOf(
    play(table('Ann,1,10,Axe,2d6-3,+2,Us,', 'Bo,1,10,Axe,1,,Us,', 'Cy,1,10,Bite,d4,,,')),
  );
  const dice = scriptedDice(
    die(20, 9),
    die(20, 1),
    die(20, 12),
    die(2, 2),
    die(20, 9),
    die(1, 1),
    die(20, 8),
    die(6, 4),
    die(6, 1),
  );

  const { attacks, stop } = rollAttacks(party, dice);

  expect([writeAttacks(party, attacks), stop, dice.unused()]).toEqual([
    '2\nCy\tBite\tBo\t9\nAnn\tAxe\tCy\t10\t2\n',
    'one left',
    [],
  ]);
});

test.for([
  ['Ann,Axe,Bo,15', false],
  ['Ann,Axe,Bo,15,4', false],
  ['Ann,Axe,Bo,15,16', false],
  ['Ann,Axe,Bo,15,5', true],
  ['Ann,Axe,Bo,15,15', true],
  ['Ann,Axe,Bo,9', true],
])('with 2d6+3 against armor class 10, %s is read: %s', ([attack, ok]) => {
  expect(play(table('Ann,9,10,Axe,2d6+3,,,', 'Bo,9,10,Bow,1,,,'), attack).ok).toBe(ok);
});

test.for([
  { rows: ['A,1,25,Axe,5,+4,,', 'B,1,25,Axe,5,+4,,'], stop: 'nobody can hurt' },
  { rows: ['A,1,25,Axe,5,+5,,', 'B,1,25,Axe,5,+4,,'], stop: 'one left' },
  { rows: ['A,1,1,Axe,5,-20,,', 'B,1,1,Axe,d4-4,,,'], stop: 'nobody can hurt' },
  { rows: ['A,1,1,Axe,5,,Us,2', 'B,1,30,Hug,0,,,'], stop: 'nobody can hurt' },
  { rows: ['A,1,1,Axe,5,,Us,2'], stop: 'one left' },
])('$rows stops for "$stop"', ({ rows, stop }) => {
  expect(valueOf(play(table(...rows))).stop).toBe(stop);
});

test('any rolled encounter spares allies, and its session.txt replays to the same alive.txt', () => {
  const row = fc.tuple(
    fc.nat(30),
    fc.nat(24),
    fc.constantFrom('Axe', 'Bow'),
    fc.constantFrom('0', '4', 'd8', '2d6+3', '1d4-3', '1d8 + 1d6 - 1', '6-d6'),
    fc.integer({ min: -6, max: 6 }),
    fc.constantFrom('', 'Us', 'Them'),
    fc.integer({ min: 1, max: 3 }),
  );

  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 5 }), fc.string({ minLength: 1 }), (rows, seed) => {
      const characters = table(...rows.map((cells, at) => ['ABCDE'[at], ...cells].join(',')));
      const rolled = valueOf(play(characters, undefined, seed));
      const replayed = valueOf(play(characters, writeAttacks(rolled.party, rolled.attacks)));
      const teamOf = (position) => rolled.party.characters[position].team ?? position;

      expect([summarise(replayed), replayed.attacks]).toEqual([summarise(rolled), rolled.attacks]);
      expect(rolled.attacks.filter(({ attacker, target }) => teamOf(attacker) === teamOf(target))).toEqual(
        [],
      );
    }),
    runs(share(200)),
  );
});

test('the ending names the team that won', () => {
  const record = valueOf(play(table('Hero,50,30,Axe,9,,The Bold,2', 'Rat,1,1,Bite,1,,Vermin,2')));

  expect(replayParty(record).ending.verdict[0]).toContain('The Bold win');
});

test('only a party that uses a new column or dice is format 2', () => {
  const plain = 'Axe,5\nAnn,Elf,1,10,Axe\nBo,Orc,1,10,Axe';

  expect([plain, plain.replace('5', 'd6'), EXAMPLE].map((text) => valueOf(play(file(text))).format)).toEqual([
    1, 2, 2,
  ]);
});

test('the sampler agrees with one against one, solved exactly', () => {
  // Ann hits on 8 or more for 1 to 4, and Bo on 12 or more for 3. Each dies below 0.
  const [annHits, boHits] = [13 / 20, 9 / 20];
  const annWins = (ann, bo, annsTurn) => {
    if (ann < 0 || bo < 0) return Number(bo < 0);
    const afterAnn =
      annHits * [1, 2, 3, 4].reduce((sum, damage) => sum + annWins(ann, bo - damage, false) / 4, 0);
    const afterBo = boHits * annWins(ann - 3, bo, true);
    const anyHit = 1 - (1 - annHits) * (1 - boHits);
    return (annsTurn ? afterAnn + (1 - annHits) * afterBo : afterBo + (1 - boHits) * afterAnn) / anyHit;
  };
  // A tie in initiative goes to the first in the file.
  const annFirst = 210 / 400;
  const exact = annFirst * annWins(6, 7, true) + (1 - annFirst) * annWins(6, 7, false);
  const samples = 1_000_000;

  const { teams, characters } = valueOf(
    partyOdds(table('Ann,6,12,Axe,d4,+2,,', 'Bo,7,10,Bow,3,,,'), { sample: samples }),
  );

  expect(Math.abs(teams[0].win - exact)).toBeLessThan(4 * Math.sqrt((exact * (1 - exact)) / samples));
  expect(characters.map(({ survives }) => survives)).toEqual(teams.map(({ win }) => win));
});

test('the example is a close fight, with one answer, narrow intervals and a few lines', () => {
  const answer = valueOf(partyOdds(projectFile('examples/encounter.csv')));

  expect(valueOf(odds(file(EXAMPLE)))).toEqual({ ...answer, pairs: [], ranking: [] });
  for (const { win, interval } of answer.teams) {
    expect(Math.abs(win - 0.5)).toBeLessThan(0.1);
    expect(interval[1] - interval[0]).toBeLessThan(0.01);
  }
  expect(writeOdds(answer).split('\n').length).toBeLessThan(20);
});
