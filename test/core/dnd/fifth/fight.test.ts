import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playSession } from '../../../../core/api/play.js';
import { readSession } from '../../../../core/api/read.js';
import { openRecord } from '../../../../core/api/record.js';
import { replayParty } from '../../../../core/api/rulesets.js';
import { hitPointsAfter } from '../../../../core/dnd/replay.js';
import { runs } from '../../../support/arbitraries.js';
import { file } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';
import { die } from '../../../support/scripted-dice.js';
import { d20, inOrder, ONLY_FOE, playScript } from './scripted-fight.js';

const HEADER = 'Name,Team,HP,AC,Bonus,Damage,Attacks,Area,Heal,Regen,Save,Init';
const table = (...rows) => file([HEADER, ...rows].join('\n'));

function eventsOf(rows, script, targets) {
  const { party } = valueOf(readSession({ characters: table(...rows) }, { rules: '5e' }));
  return playScript(party, script, { targets });
}

test.for([
  { natural: 9, bonus: 2, result: 'miss', dice: [], damage: 0 },
  { natural: 10, bonus: 2, result: 'hit', dice: [die(6, 4)], damage: 7 },
  { natural: 1, bonus: 30, result: 'natural 1', dice: [], damage: 0 },
  { natural: 20, bonus: -30, result: 'critical hit', dice: [die(6, 4), die(6, 5)], damage: 12 },
])(
  'a $natural with a bonus of $bonus against armor class 12 is a $result for $damage',
  ({ natural, bonus, dice, ...expected }) => {
    expect(
      eventsOf(
        [`A,1,9,12,${bonus},1d6+3`, 'B,2,50,12,0,1'],
        [...inOrder(2), ONLY_FOE, d20(natural), ...dice],
      ),
    ).toMatchObject([expected]);
  },
);

test('the highest d20 + Init goes first, and equals go in file order', () => {
  const miss = [die(2, 1), d20(2)];
  const events = eventsOf(
    ['A,1,9,12,0,1', 'B,2,9,12,0,1,,,,,,+3', 'C,3,9,12,0,1'],
    [d20(10), d20(8), d20(11), ...miss, ...miss, ...miss],
  );

  expect(events.map(({ actor }) => actor)).toEqual([1, 2, 0]);
});

test('the last damage is repeated, each attack picks afresh, and 0 is down and no lower', () => {
  const script = [...inOrder(3), die(2, 1), d20(15), ONLY_FOE, d20(15), ONLY_FOE, d20(15)];

  expect(eventsOf(['A,1,9,12,0,9 / 2,3', 'B,2,5,12,0,1', 'C,2,4,12,0,1'], script)).toMatchObject([
    { target: 1, damage: 9, targetHp: 0 },
    { target: 2, damage: 2, targetHp: 2 },
    { target: 2, damage: 2, targetHp: 0 },
  ]);
});

test('the weakest is the foe with the fewest hit points now, and the first of equals', () => {
  const events = eventsOf(
    ['A,1,1,12,0,2,3', 'B,2,9,12,0,1', 'C,2,3,12,0,1', 'D,2,3,12,0,1'],
    [...inOrder(4), d20(15), d20(15), d20(15)],
    'weakest',
  );

  expect(events.map(({ target }) => target)).toEqual([2, 2, 3]);
});

test('an area is rolled once for different foes, and a save that reaches the DC takes half, rounded down', () => {
  const rows = ['A,1,9,12,0,1,,1d8 DC 13 5 targets', 'B,2,20,12,0,1,,,,,+2', 'C,2,20,12,0,1,,,,,+2'];

  expect(eventsOf(rows, [...inOrder(3), die(2, 2), die(1, 1), die(8, 7), d20(11), d20(10)])).toMatchObject([
    { kind: 'uses', damage: 7 },
    { target: 2, isSaved: true, damage: 3 },
    { target: 1, isSaved: false, damage: 7 },
  ]);
});

test.for([
  { uses: '1/day', second: [ONLY_FOE, d20(2)], kinds: ['attack'] },
  { uses: '2/day', second: [ONLY_FOE, d20(2)], kinds: ['uses', 'save'] },
  { uses: 'recharge 5-6', second: [die(6, 4), ONLY_FOE, d20(2)], kinds: ['attack'] },
  { uses: 'recharge 5-6', second: [die(6, 5), ONLY_FOE, d20(2)], kinds: ['recharges', 'uses', 'save'] },
])('with an area of $uses, the second turn is $kinds', ({ uses, second, kinds }) => {
  const events = eventsOf(
    [`A,1,9,12,0,1,,2 DC 13 ${uses}`, 'B,2,20,12,0,1'],
    [...inOrder(2), ONLY_FOE, d20(2), ONLY_FOE, d20(2), ...second],
  );

  expect(events.slice(3).map(({ kind }) => kind)).toEqual(kinds);
});

test.for([
  { heal: '1d4-2', shows: 1, hp: 1 },
  { heal: '1d4+1', shows: 2, hp: 3 },
  { heal: '1d4+9', shows: 4, hp: 5 },
])(
  '$heal showing $shows gets a teammate up with $hp, and the healer still attacks',
  ({ heal, shows, hp }) => {
    const rows = ['M,1,9,12,0,9', `H,2,9,12,0,1,,,${heal}`, 'B,2,5,12,0,1'];
    const script = [
      ...inOrder(3),
      die(2, 2),
      d20(15),
      die(4, shows),
      ONLY_FOE,
      d20(2),
      ONLY_FOE,
      d20(2),
      die(2, 2),
      d20(15),
      ONLY_FOE,
      d20(2),
    ];

    expect(eventsOf(rows, script).slice(1)).toMatchObject([
      { kind: 'heals', target: 2, targetHp: hp },
      { kind: 'attack', actor: 1 },
      { kind: 'attack', actor: 2 },
      { kind: 'attack', targetHp: 0 },
      { kind: 'attack', actor: 1 },
    ]);
  },
);

test('regeneration comes first, and stops at the starting hit points', () => {
  const script = [...inOrder(2), ONLY_FOE, d20(15), ONLY_FOE, d20(2)];

  expect(eventsOf(['A,1,9,12,0,4', 'T,2,20,12,0,1,,,,10'], script).slice(1)).toMatchObject([
    { kind: 'regenerates', amount: 4, targetHp: 20 },
    { kind: 'attack' },
  ]);
});

test('a fight that nobody can win ends after 100 rounds, and says so', () => {
  const { rounds, ending } = replayParty(
    valueOf(playSession({ characters: table('A,1,9,12,0,0,1', 'B,2,9,12,0,0') }, { seed: '' })),
  );

  expect([rounds.length, ending.hasWinner, ending.verdict[1]]).toEqual([
    100,
    false,
    'The fight stopped after 100 rounds.',
  ]);
});

test('the limits hold after Count and Attacks are applied', () => {
  const crowd = (size) =>
    playSession({ characters: file(`Name,HP,AC,Damage,Attacks,Count\nA,999,12,1,10,${size}`) }, { seed: '' });

  expect([1001, 1000].map((size) => crowd(size).problems[0].message)).toEqual([
    expect.stringContaining('1,000 characters'),
    expect.stringContaining('20,000 attacks'),
  ]);
});

test('any fight replays from its record, spares allies, and keeps hit points in range', () => {
  const row = fc.tuple(
    fc.constantFrom('', 'Us', 'Them'),
    fc.integer({ min: 1, max: 30 }),
    fc.nat(24),
    fc.nat(8),
    fc.constantFrom('0', 'd8', '1d4-3', '2d6 / 1'),
    fc.constantFrom('', '3'),
    fc.constantFrom('', '2d6 DC 12 recharge 5', '3 DC 9 2/day'),
    fc.constantFrom('', 'd4 2/day'),
    fc.nat(3),
  );

  fc.assert(
    fc.property(
      fc.array(row, { minLength: 1, maxLength: 6 }),
      fc.string(),
      fc.constantFrom('random', 'weakest'),
      (rows, seed, targets) => {
        const record = valueOf(
          playSession(
            { characters: table(...rows.map((cells, at) => ['ABCDEF'[at], ...cells].join())) },
            { seed, targets },
          ),
        );
        const { characters, rounds, rulesChanged } = replayParty(openRecord(JSON.stringify(record)));
        const teamOf = (at) => characters[at].team ?? at;
        const isWrong = ({ event, actor, target, targetHp }) =>
          targetHp < 0 ||
          targetHp > characters[target].hp ||
          ['attack', 'save'].includes(event.kind) === (teamOf(actor) === teamOf(target));

        expect([record.format, rulesChanged, rounds.flat().filter(isWrong)]).toEqual([4, false, []]);
        expect(hitPointsAfter({ characters, rounds }, rounds.length)).toEqual(record.hp);
      },
    ),
    runs(150),
  );
});
