import { expect, test } from 'vitest';
import { check } from '../../../core/api/check.js';
import { readRoster, readSession } from '../../../core/index.js';
import { file, projectFile, read } from '../../support/files.js';
import { valueOf } from '../../support/rosters.js';

const fault = (name) => projectFile(`test/cases/faults/${name}`);
const names = (input) => valueOf(readRoster(input)).map(({ name }) => name);
const messages = (found) => found.map(({ line, message }) => `${line} ${message}`).join('\n');
const wizards = (...all) => file(all.map((name) => `Name: ${name}\nPOW: 1\nDEF: 1`).join('\n'));
const party = (...all) => file(['Axe,5', ...all.map((name) => `${name},Elf,1,1,Axe`)].join('\n'));

const ROSTER =
  'Name: Ann\nPOW: 14\nDEF: 16\nHEAL_SPELL: 5 5 5\nName: Bo\nPOW: 8\nDEF: 1\nATT: 25 12 Fire Ball';
const TABLE = 'Name,POW,DEF\nAnn,14,16\nBo,8,1';
const PARTY = '1\nAxe,5\n2\nAnn,Elf,10,12,Axe\nBo,Orc,5,10,Axe';
const ENCOUNTER = read('examples/encounter.csv').trim();
const SESSION = 'Ann,Axe,Bo,12\nBo,Axe,Ann,3';
const wide = (text) => text.replace(/[!-~]/g, (plain) => String.fromCharCode(plain.charCodeAt(0) + 0xfee0));

const AROUND_LINES = [
  '- $&',
  '* $&',
  '• $&',
  '> $&',
  '> - $&',
  '1. $&',
  '**$&**',
  '*$&*',
  '`$&`',
  '“$&”',
  '- **$&**',
  '\u200e$&',
];

test.for([
  ...AROUND_LINES.map((dress) => ROSTER.replace(/.+/g, dress)),
  ...['**$1:**', '**$1**:', '__$1:__', '🔥 $1:', '$1\u200e:', '\u3164$1:'].map((dress) =>
    ROSTER.replace(/(\w+):/g, dress),
  ),
  ROSTER.replace(/\w+:/g, wide),
  ROSTER.replace(/\d+/g, '**$&**'),
  ROSTER.replace(/\d+/g, '\u200f$&'),
])('the fields of %j are read, with a note, but not strictly', (text) => {
  const { value, notes } = readRoster(file(text));

  expect([value, messages(notes)]).toEqual([
    valueOf(readRoster(file(ROSTER))),
    expect.stringContaining('was taken as'),
  ]);
  expect(readRoster(file(text), { strict: true }).ok).toBe(false);
});

test.for([
  ...AROUND_LINES.map((dress) => [dress, (text) => text.replace(/.+/g, dress)]),
  ['wide commas', (text) => text.replaceAll(',', '，')],
  ['ideographic commas', (text) => text.replaceAll(',', '、')],
  ['bold numbers', (text) => text.replace(/(?<=,)\d+(?=,|$)/gm, '**$&**')],
  ['marks before numbers', (text) => text.replace(/(?<=,)\d/g, '\u200e$&')],
  [
    'a Markdown table',
    (text) =>
      text.replace(/.+/g, (row) => `| ${row.replaceAll(',', ' | ')} |`).replace('\n', '\n|---|---|\n'),
  ],
])('rows dressed as %s read as plain ones', ([, dress]) => {
  const understood = (text, session) =>
    check(file(text), { session: session && file(session) }).understood.map((line) =>
      line.replace('\u200e', ''),
    );
  const attacks = (session) =>
    valueOf(readSession({ characters: file(PARTY), session: file(session) })).attacks;

  for (const text of [TABLE, PARTY, ENCOUNTER]) expect(understood(dress(text))).toEqual(understood(text));
  expect(attacks(dress(SESSION))).toEqual(attacks(SESSION));
});

test("a name's own stars, quotes and dashes stay", () => {
  expect(names(wizards('**Bo**', '“Cy”', '- Di', '甲，乙'))).toEqual(['**Bo**', '“Cy”', '- Di', '甲，乙']);
  expect(valueOf(readSession({ characters: party('- Di', '*Bo*') })).party.characters).toMatchObject([
    { name: '- Di' },
    { name: '*Bo*' },
  ]);
});

test('each reported file gets its right value', () => {
  expect(valueOf(readRoster(fault('bold-fields.txt')))).toMatchObject([
    {},
    { attacks: [] },
    { name: 'Cy', attacks: [{ name: 'Doom' }] },
  ]);
  expect(valueOf(readRoster(fault('full-width-fields.txt')))[0]).toMatchObject({
    hp: 99,
    attacks: [{ name: '火の玉' }],
  });
  expect(names(fault('curly-quotes.csv'))).toEqual(['Mora, the Fay', 'Bo']);
  expect(check(fault('full-width-party.txt')).verdict).toContain('1 move and 2 characters');
  expect(check(fault('invisible-names.txt')).problems).toMatchObject([{ line: 1 }, { line: 4 }]);
  expect(messages(check(fault('unknown-column.csv')).notes)).toContain('"Speed" was skipped');
});

test('names that look the same are namesakes, and joiners that show are kept', () => {
  const flag = (tags) =>
    `🏴${[...tags].map((tag) => String.fromCodePoint(0xe0000 + tag.charCodeAt(0))).join('')}\u{e007f}`;
  const distinct = ['👩\u200d🚀', '👩🚀', 'می\u200cرود', 'میرود', flag('gbsct'), flag('gbwls')];

  expect(names(wizards('Bo\u200e', 'Bo', 'B\u200do'))).toEqual(['Bo\u200e', 'Bo (2)', 'B\u200do (3)']);
  expect(names(wizards(...distinct))).toEqual(distinct);
  expect(check(party(...distinct)).problems).toEqual([]);
  expect(messages(check(party('Bo', 'B\u200do', '\u3164')).problems)).toMatch(
    /^3 .*already called.*\n4 .*name is missing/,
  );
});

test.for([
  fault('thousands-in-spell.txt'),
  fault('thousands-in-table.csv'),
  file(`${ROSTER}\nENVIRONMENTAL: 10 1 500 3 Fog`),
  file('Move,Damage,Notes\nAxe,1,500\nAnn,Elf,1,1,Axe'),
  file('Axe 5\nAnn Elf 1 500 12 Axe'),
  file('Name,AC,Damage,HP,Notes\nOgre,11,5,1,500'),
])('a number that a separator may have split gets a question (%#)', (input) => {
  expect(messages(check(input).notes)).toContain('Did you mean 1500?');
});

test('and plain neighbours get none', () => {
  expect(check(file('Name,POW,DEF,HP\nAnn,14,16,100\nBo,8,1,500')).notes).toEqual([]);
  expect(check(file(`${ROSTER}\nATT: 25 100 Meteor`)).notes).toEqual([]);
});

test.for(['Mace, 6pts', 'Mace', 'Mace, 6, 7', 'Mace 6pts', 'Mace: six'])(
  'the bad move %j is one problem',
  (move) => {
    expect(
      check(file(read('test/cases/faults/one-bad-move.txt').replace('Mace, 6pts', move))).problems,
    ).toMatchObject([{ line: 1 }]);
  },
);

test('a refusal does not say that anything was read all the same', () => {
  const text = 'Name:Ann\nPOW: 1\nDEF: 1\nATT: 5  5 Zap\nName: Bo\nPOW: 1\nDEF:1';

  expect([text, `${text}x`].map((roster) => readRoster(file(roster)).notes.length)).toEqual([2, 0]);
});

test.for([
  [`${ROSTER}\nNmae: Cy\nHP: 9`, /^9 "Nmae: Cy" was skipped, so the lines after it go to Bo/],
  [`${ROSTER}\n## Name: Cy\nHP: 9`, /^9 .* as a comment, so the lines after it go to Bo/],
  [`${ROSTER}\n~~Name: Cy~~\nHP: 9`, /^9 .* go to Bo/],
  [`${ROSTER}\nSpeed: 9`, /^9 "Speed: 9" was skipped/],
  [`Our club\n${TABLE}`, /^1 "Our club" was skipped/],
  [`${ROSTER}\n# Name: Cy\n# POW: 9`, /^$/],
])('what is skipped of %j is noted', ([text, note]) => {
  expect(messages(readRoster(file(text)).notes)).toMatch(note);
});

test('an encounter whose header has no Name gets that one problem', () => {
  expect(check(file('Class,HP,AC,Damage\nWizard,12,12,1d10\nFighter,20,17,1d8\n')).problems).toMatchObject([
    { line: 1, message: expect.stringContaining('Head a column "Name"') },
  ]);
});

test('in a file with tabs, names may start with a dash', () => {
  const party = file('1\nAxe\t3\n2\n- Ann\tBard\t9\t9\tAxe\n- Bo\tBard\t9\t9\tAxe\n');

  expect(readSession({ characters: party }).value.party.characters).toMatchObject([
    { name: '- Ann' },
    { name: '- Bo' },
  ]);
});
