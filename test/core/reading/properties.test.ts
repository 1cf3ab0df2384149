import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../../core/api/check.js';
import { playSession, readRoster, readSession } from '../../../core/index.js';
import { MAX_FILE_BYTES } from '../../../core/limits.js';
import { anyName, plainName, runs, share, smallCompetitor } from '../../support/arbitraries.js';
import { file, read } from '../../support/files.js';
import { HOSTILE_FILES } from '../../support/hostile-files.js';
import { EVERYTHING } from '../../support/programs.js';
import { valueOf } from '../../support/rosters.js';

const CHARACTERS = read('test/cases/party/characters.txt');
const SAMPLES = [
  CHARACTERS,
  ...[
    'examples/wizards.txt',
    'examples/spreadsheet.csv',
    'examples/characters.txt',
    'examples/encounter.csv',
    'test/cases/party/session.txt',
    'test/fixtures/party-tabs/characters.txt',
    'test/fixtures/party-tabs/session.txt',
  ].map(read),
];
const SCRAPS = [
  '\n',
  '\r',
  '\t',
  ' ',
  '  ',
  ',',
  ';',
  '"',
  '""',
  '#',
  ':',
  '%',
  '-',
  '0',
  '7',
  '1e9',
  '\0',
  '\x1b',
  '\ufeff',
  '\u00a0',
  '\u2028',
  '🐉',
  'İ',
  'Name',
  'Name: ',
  'pow: 3\n',
  'Name,POW,DEF\n',
  'Roll',
  'constructor',
  '__proto__',
  '**',
  '_',
  '`',
  '> ',
  '- ',
  '1. ',
  '|',
  '“',
  '”',
  '，',
  '：',
  'Ｎａｍｅ',
  '\u200b',
  '\u200d',
  '\u200f',
  ',000',
  '2d6+3',
];

const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom('', ...SCRAPS));
const damaged = (samples) =>
  fc
    .tuple(samples, fc.array(edit, { maxLength: 6 }))
    .map(([sample, edits]) =>
      edits.reduce(
        (text, [at, length, scrap]) =>
          text.slice(0, at % (text.length + 1)) + scrap + text.slice((at % (text.length + 1)) + length),
        sample,
      ),
    );
const anyContent = fc.oneof(
  fc.uint8Array({ maxLength: 200 }),
  fc.array(fc.constantFrom(...SCRAPS), { maxLength: 40 }).map((scraps) => scraps.join('')),
  { arbitrary: damaged(fc.constantFrom(...SAMPLES)), weight: 4 },
);

function everyReading(content, strict) {
  const input = file(content);
  return [
    readRoster(input, { strict }),
    readSession({ characters: input }, { strict }),
    playSession({ characters: file(CHARACTERS), session: input }, { seed: '' }),
    check(input, { strict }),
  ];
}

test('any bytes give a value or problems, in short and printable words, and never a throw', () => {
  fc.assert(
    fc.property(anyContent, fc.boolean(), (content, strict) => {
      for (const { ok, problems = [], notes } of everyReading(content, strict)) {
        expect(ok !== false || problems.length > 0).toBe(true);
        for (const { message } of [...problems, ...notes]) expect(message).toMatch(/^\P{Cc}{10,700}$/u);
      }
    }),
    runs(share(1500)),
  );
}, 0);

test.runIf(EVERYTHING).for(Object.keys(HOSTILE_FILES))('a huge file of %s gets a short answer', (kind) => {
  for (const { problems = [], notes } of everyReading(HOSTILE_FILES[kind](MAX_FILE_BYTES), false)) {
    expect(JSON.stringify([problems, notes]).length).toBeLessThan(60_000);
  }
});

const rosters = (name) =>
  fc.uniqueArray(smallCompetitor(name), {
    minLength: 2,
    maxLength: 4,
    selector: (competitor) => competitor.name,
  });

function entriesOf({ name, pow, def, hp, attacks, heals, environmentals, wimpyChances }, percent = '') {
  const lines = (key, spells) =>
    spells.map(({ chance, ...rest }) => [key, [chance + percent, ...Object.values(rest)].join(' ')]);
  const repeating = [
    lines('ATT', attacks),
    lines('HEAL_SPELL', heals),
    lines('ENVIRONMENTAL', environmentals),
    lines('WIMPY_CHANCE', wimpyChances),
  ];
  return [['Name', name], ['HP', hp], ...repeating.flat(), ['DEF', def], ['POW', pow]];
}

function asLines(roster, { lower = false, indent = '', colon = ': ', percent } = {}) {
  return roster
    .flatMap((competitor) => entriesOf(competitor, percent))
    .map(([key, value]) => indent + (lower ? key.toLowerCase() : key) + colon + value);
}

function asTable(roster, { separator, percent }) {
  const columns = [
    'POW',
    'Name',
    'DEF',
    'HP',
    ...['ATT', 'HEAL_SPELL', 'ENVIRONMENTAL', 'WIMPY_CHANCE'].flatMap((key) => [key, key]),
  ];
  const cell = (value = '') => (/[",;]/.test(value) ? `"${String(value).replaceAll('"', '""')}"` : value);
  const row = (entries) =>
    columns.map((key, column) =>
      cell(entries.filter(([other]) => other === key)[Number(columns[column - 1] === key)]?.[1]),
    );
  return [columns, ...roster.map((competitor) => row(entriesOf(competitor, percent)))].map((cells) =>
    cells.join(separator),
  );
}

test('a roster written in any accepted spelling reads back equal', () => {
  const spelling = fc.record({
    separator: fc.constantFrom(undefined, undefined, '\t', ',', ';'),
    lower: fc.boolean(),
    indent: fc.constantFrom('', '  ', '\t'),
    colon: fc.constantFrom(': ', ' :  ', ':\t', ':\u00a0'),
    percent: fc.constantFrom('', '%'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r', ' \n\n'),
    encode: fc.constantFrom(
      (text) => text,
      (text) => `\ufeff${text}`,
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    ),
  });
  fc.assert(
    fc.property(rosters(anyName), spelling, (roster, style) => {
      const lines = style.separator ? asTable(roster, style) : asLines(roster, style);

      expect(valueOf(readRoster(file(style.encode(lines.join(style.lineEnd)))))).toEqual(roster);
    }),
    runs(share(400)),
  );
}, 0);

test('what strict reading accepts, default reading reads the same, unless a note says why not', () => {
  const texts = damaged(rosters(plainName).map((roster) => asLines(roster).join('\n')));
  let compared = 0;
  fc.assert(
    fc.property(texts, (text) => {
      const [strict, usual] = [true, false].map((isStrict) => readRoster(file(text), { strict: isStrict }));
      if (!strict.ok || usual.notes.some(({ message }) => /was (read|taken) as/.test(message))) return;
      compared++;

      expect(usual.value).toEqual(strict.value);
    }),
    runs(share(1000)),
  );
  expect(compared).toBeGreaterThan(share(100));
}, 0);

test('and so it is with a party', () => {
  let compared = 0;
  fc.assert(
    fc.property(damaged(fc.constant(read('test/fixtures/party-tabs/characters.txt'))), (text) => {
      const [strict, usual] = [true, false].map((isStrict) =>
        readSession({ characters: file(text) }, { strict: isStrict }),
      );

      if (!strict.ok) return;
      compared++;

      expect(usual.value).toEqual(strict.value);
    }),
    runs(share(500)),
  );
  expect(compared).toBeGreaterThan(share(30));
}, 0);
