// Sheets as dungeon masters keep them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../../core/api/check.js';
import { odds, partyOdds, writeOdds } from '../../../core/api/odds.js';
import { playSession } from '../../../core/api/play.js';
import { readRoster } from '../../../core/api/read.js';
import { replayParty } from '../../../core/api/rulesets.js';
import { runs } from '../../support/arbitraries.js';
import { file, projectFile, read } from '../../support/files.js';
import { valueOf } from '../../support/rosters.js';

const sheet = (name) => projectFile(`test/cases/sheets/${name}.csv`);
const messages = (findings) => findings.map(({ message }) => message).join('\n');
const summary = ({ creatures }) =>
  creatures.map(({ name, team, hp, ac, attacks: [{ bonus, damage }] }) =>
    [name, team, hp, ac, bonus, damage].join(' '),
  );
const one = (header, row) => check(file(`${header}\n${row}`));

test.for([
  ['total-row', ['Odile Party 20 16 5 7', 'Marsh Imp Foes 12 14 3 5'], /skipped as a total/],
  [
    'to-hit-hidden',
    ['Odile Party 24 18 2 1d8+3', 'Marsh Imp Foes 24 18 9 1d8+3'],
    /^The columns "Size".* and "XP" were skipped\.$/,
  ],
  [
    'two-bonus-columns',
    ['Odile  20 17 7 1d8', 'Marsh Imp  7 15 4 1d6'],
    /"Bonus" was skipped in favour of "To hit"/,
  ],
  [
    'side-and-qty',
    [
      'Hilde Party 44 18 7 1d8+6',
      'Wren Party 38 16 7 1d8+4',
      'Ogre 1 Monsters 59 11 6 2d8+4',
      'Ogre 2 Monsters 59 11 6 2d8+4',
    ],
    /^The column "Level" was skipped\.$/,
  ],
  [
    'max-hp-header',
    ['Odile  20 17 0 1d8', 'Marsh Imp  7 15 0 1d6'],
    /"Current HP" was skipped in favour of "Max HP"/,
  ],
  ['number-sign-header', ['Odile  20 17 0 1d8', 'Marsh Imp  7 15 0 1d6'], /"#" was skipped/],
  [
    'notes-with-line-break',
    ['Odile  20 17 0 1d8', 'Marsh Imp  7 15 0 1d6'],
    /^The column "Notes" was skipped\.$/,
  ],
  [
    'false-thousands',
    ['Odile  40 16 0 1d8+3', 'Fen Wyrm  142 17 0 2d6+5'],
    /^The column "CR" was skipped\.$/,
  ],
  ['stat-block-cells', ['Odile  20 17 5 1d8+3', 'Marsh Imp  9 14 4 1d6+2'], /^$/],
])('%s.csv is read rightly', ([name, creatures, notes]) => {
  const report = check(sheet(name));

  expect([report.rules, summary(report)]).toEqual(['simple', creatures]);
  expect(messages(report.notes)).toMatch(notes);
});

test.for([
  [sheet('total-row'), 0.993],
  [sheet('to-hit-hidden'), 0.092],
  [file(read('test/cases/sheets/damage-range.csv').replace('2-12', '2d6')), 0.013],
])('the party of sheet %# wins as it should', ([input, win]) => {
  expect(Math.abs(valueOf(partyOdds(input)).teams[0].win - win)).toBeLessThan(0.004);
});

test.for([
  ['2-12', '2d6'],
  ['2 – 12', '2d6'],
  ['1-8', '1d8'],
  ['3 to 18', '3d6'],
  ['2-7', '1d6+1'],
  ['5-14', '3d4+2'],
])('the range %s is refused, and %s is suggested', ([range, dice]) => {
  expect(one('Name,HP,AC,Damage', `A,1,1,${range}`).problems).toMatchObject([
    { line: 2, message: expect.stringContaining(`like ${dice}.`) },
  ]);
});

test.for([
  ['14 (2d8 + 5) slashing', '2d8+5'],
  ['1d6+2 plus 2d6 cold', '1d6+2d6+2'],
  ['7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage.', '1d8+1d6+3'],
  ['1d8 (slashing) + 1 poison', '1d8+1'],
  ['1 piercing', '1'],
  ['1d8+3 S', '1d8+3'],
  ['10-2', '8'],
  ['1d8 or 1d10', undefined],
  ['1d8 x2', undefined],
  ['1d8+3 (1d10+3)', undefined],
  ['2-12 plus 1d6', undefined],
  ['1d6 plus 1-4 fire', undefined],
  ['1d8 slashing 2', undefined],
  ['2d6 on a failed save', undefined],
  ['12-Feb', undefined],
])('the damage %s is %s', ([cell, damage]) => {
  expect(one('Name,HP,AC,Damage', `A,1,1,${cell}`).creatures?.[0].attacks[0].damage).toBe(damage);
});

test.for([
  { cell: '+7', bonus: 7, move: 'Attack' },
  { cell: 'Longsword', bonus: 0, move: 'Longsword' },
])('$cell under Attack is a bonus or a move, by its look', ({ cell, bonus, move }) => {
  const report = one('Name,HP,AC,Damage,Attack', `A,1,1,1d8,${cell}`);

  expect([report.creatures[0].attacks, report.notes]).toEqual([[{ bonus, damage: '1d8' }], []]);
  expect(report.understood[0]).toContain(`${move} (`);
});

test.for([
  ['Bonus (damage)', 0, /"Bonus \(damage\)" was skipped/],
  ['Bonus (to hit)', 3, /^$/],
  ['Bonus (melee)', 3, /^$/],
  ['#Att', 0, /was skipped/],
  ['Hit %', 0, /was skipped/],
  ['Bouns', 0, /"Bouns" was skipped\. Did you mean "Bonus"\?/],
  ['Spell attack bonus', 0, /Did you mean "Bonus"\?/],
])('a column headed %s gives a bonus of %i', ([heading, bonus, notes]) => {
  const report = one(`Name,HP,AC,Damage,${heading}`, 'A,1,1,1d8,3');

  expect(report.creatures[0].attacks[0].bonus).toBe(bonus);
  expect(messages(report.notes)).toMatch(notes);
});

test('two equally exact columns that differ are asked about', () => {
  expect(messages(one('Name,HP,AC,Damage,To hit,Attack bonus', 'A,1,1,1,3,4').problems)).toMatch(
    /"To hit" and "Attack bonus" could both be Bonus/,
  );
});

test('a column that looks like a known one is named, however many are skipped', () => {
  const { notes } = one('Name,HP,AC,Damage,a,b,c,d,e,f,g,Temp HP,Group', 'A,1,1,1,,,,,,,,5,Us');

  expect(messages(notes)).toMatch(/"Group" was skipped\. Did you mean "Team"\?\nThe columns "Temp HP", "a"/);
});

test.for([
  'Name,HP,AC\nA,1,1',
  'Name,HP,AC,Move\nA,1,1,Axe',
  'Name,Class,HP,AC,Move\nA,Elf,1,1,Axe',
  'Monster,HP,AC,Power\nA,x,1,3',
  'HP,AC,Damage\n1,1,1',
  'Name,AC,Damage\nA,1,1',
])('the mistakes of %j get no advice meant for another kind of file', (text) => {
  const said = [check(file(text)), odds(file(text))].map(({ problems }) => messages(problems));

  expect(said[0]).toMatch(/Head a column/);
  expect(said.join()).not.toMatch(/POW|DEF|move list/);
});

test('a file of no known kind gets an example of each kind', () => {
  for (const { problems } of [check(file('Dear diary')), odds(file('Dear diary'))])
    expect(messages(problems)).toMatch(/POW: 12.*Name, HP, AC.*Poison Dart, 4.*Brom, 14/);
});

test.for([
  [
    'count-no-team',
    'Everyone fights alone: Hilde, 8 Goblins',
    /^8 Goblins have no team, so they also attack each other.*Team column/,
  ],
  [
    'merged-team-cells',
    'Party: Hilde; against Monsters: 4 Goblins; against Wren, Ilsa, Ogre (each alone)',
    /^Wren, Ilsa and Ogre have no team/,
  ],
])('the odds of %s.csv stand under a warning', ([name, sides, warning]) => {
  const { value, notes } = partyOdds(sheet(name));

  expect([value.sides, messages(notes)]).toEqual([sides, expect.stringMatching(warning)]);
  expect(writeOdds(value)).toMatch(/^THE FIGHT\n.*\n⚠️ .*\nSimple rules[^]*Goblin \(each of \d\)/);
});

test('the sides are told in one line', () => {
  expect(valueOf(partyOdds(projectFile('examples/encounter.csv'), { sample: 1 }))).toMatchObject({
    sides: 'Party: 4 characters, against Monsters: 3 Goblins, Ogre',
    warnings: [],
  });
});

test('a replayed session that leaves two teams standing has no winner', () => {
  const characters = file('Name,HP,AC,Damage,Team,Count\nAnn,9,1,5,Us,\nRat,1,1,1,Team Rocket,2');
  const ending = (attacks) =>
    replayParty(valueOf(playSession({ characters, session: file(attacks) }, { seed: '' }))).ending;

  expect(ending('Ann,Attack,Rat 1,20')).toMatchObject({
    verdict: ['No team has won. Still standing: Us (1 of 1), Team Rocket (1 of 2).'],
    hasWinner: false,
  });
  expect(ending('Rat 1,Attack,Ann,20\n'.repeat(10)).verdict).toEqual([
    'Team Rocket wins, with 2 of 2 standing.',
  ]);
});

test('strict reading takes a tab in the name of a spell', () => {
  const text = 'Name: A\nPOW: 1\nDEF: 1\nATT: 5 5 Fire\tBall\nName: B\nPOW: 1\nDEF: 1';

  expect(valueOf(readRoster(file(text), { strict: true }))[0].attacks[0].name).toBe('Fire Ball');
});

test('a sheet reads the same however its headings, cells and extra rows are written', () => {
  const anyOf = (...choices) => fc.constantFrom(...choices);
  const column = (headings, ...forms) => fc.tuple(anyOf(...headings), anyOf(...forms));
  const columns = fc.tuple(
    column(['Name', 'Monster', 'character_name', 'CREATURE'], ({ name }) => name),
    column(
      ['HP', 'Max HP', 'hp_max', 'Hit\nPoints', 'HP (max)'],
      ({ hp }) => hp,
      ({ hp }) => `${hp} (7d10+21)`,
      ({ hp }) => `${hp}/${hp}`,
    ),
    column(
      ['AC', 'armor_class', 'ArmourClass'],
      ({ ac }) => ac,
      ({ ac }) => `${ac} (chain mail, shield)`,
    ),
    column(
      ['Atk', 'To Hit Modifier', 'bonus to-hit', 'Attack Bonus'],
      ({ bonus }) => bonus,
      ({ bonus }) => `+${bonus} to hit`,
    ),
    column(
      ['Dmg', 'Damage dice'],
      ({ plus }) => `2d8+${plus}`,
      ({ plus }) => `14 (2d8 + ${plus}) slashing`,
    ),
    column(['Side', 'team'], ({ team }) => team),
    column(
      ['Notes', 'Page'],
      () => '',
      () => 'Carries "the lamp"\n# and\nthe map\n',
    ),
  );
  const number = fc.integer({ min: 1, max: 300 });
  const creature = fc.record({
    hp: number,
    ac: number,
    bonus: number,
    plus: number,
    team: anyOf('Us', 'Them'),
  });
  const quoted = (cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

  fc.assert(
    fc.property(
      columns.chain((all) => fc.shuffledSubarray(all, { minLength: all.length })),
      fc.array(creature, { minLength: 2, maxLength: 5 }),
      anyOf(',', ';', '\t'),
      fc.boolean(),
      (chosen, stats, separator, hasTotal) => {
        const creatures = stats.map((stat, at) => ({ ...stat, name: 'ABCDE'[at] }));
        const total = {
          name: 'Total',
          hp: stats.reduce((sum, { hp }) => sum + hp, 0),
          ac: 1,
          bonus: 1,
          plus: 1,
          team: '',
        };
        const rows = [...creatures, ...(hasTotal ? [total] : [])].map((row) =>
          chosen.map(([, write]) => String(write(row))),
        );
        const text = [['Goblin ambush'], chosen.map(([heading]) => heading), ...rows].map((row) =>
          row.map(quoted).join(separator),
        );

        expect(summary(check(file(text.join('\r\n'))))).toEqual(
          creatures.map(({ name, team, hp, ac, bonus, plus }) =>
            [name, team, hp, ac, bonus, `2d8+${plus}`].join(' '),
          ),
        );
      },
    ),
    runs(200),
  );
});

test.for([
  ['Name,HP,AC,Damage,Attack\nA,1,1,2,1d20+5', ['A  1 1 5 2']],
  ['Name,HP,AC,Damage,Bonus,To hit\nA,1,1,2,5,', ['A  1 1 5 2']],
  ['Character,Name,Hit Point Maximum,AC,Damage,Team\nA,Sam,1,1,2,-', ['A  1 1 0 2']],
  ['Name,HP,AC,Damage\nA,59,11,13\nTotal Monsters,59,11,13', ['A  59 11 0 13']],
  ['Move,Damage\nAxe,1\nSum,3\nName,HP,AC,Move\nA,1,1,Sum', ['A  1 1 0 3']],
])('%j is read rightly', ([text, creatures]) => {
  expect(summary(check(file(text)))).toEqual(creatures);
});

test.for([
  'Name,POW,DEF,HP,HP (current)\nA,0,16,9,1\nB,16,14,9,2\nTotal,16,30',
  '#,Name (real),Name,POW,DEF,HP,ATT\n# A comment\n1,Sam,A,0,16,9\n2,Kim,B,16,14,9',
])('the roster %j is read rightly', (text) => {
  expect(valueOf(readRoster(file(text)))).toMatchObject([
    { name: 'A', hp: 9 },
    { name: 'B', hp: 9 },
  ]);
});

test('a ditto mark that takes in the next row gets a note', () => {
  expect(messages(one('Name,HP,AC,Damage,Notes', 'Ogre,59,11,2d8,"\nBo,5,11,2d8,"').notes)).toContain(
    'looks like a row of its own',
  );
});

test('numbers before names are kept if only they tell the names apart', () => {
  const characters = file('Name,HP,AC,Damage\n1. Goblin,5,10,3\n2. Goblin,5,10,3');

  const { party } = valueOf(playSession({ characters }, { seed: '' }));

  expect(party.characters.map(({ name }) => name)).toEqual(['1. Goblin', '2. Goblin']);
});
