import { expect, test } from 'vitest';
import { readRoster, readSession } from '../../../core/index.js';
import { check } from '../../../core/api/check.js';
import { file, projectFile } from '../../support/files.js';
import { rosterText, spacedParty, times, valueOf } from '../../support/rosters.js';

const CHARACTERS = '2\nBig Axe\t5\nBow\t3\n2\nDan\tElf\t10\t12\tBig Axe\nDaniel Two\tOrc\t5\t10\tBow\n';
const SESSION = '2\nDan\tBig Axe\tDaniel Two\t15\nDaniel Two\tBow\tDan\t-2\n';

const party = (characters, session, options) =>
  readSession(
    {
      characters: file(characters, 'c.txt'),
      session: session === undefined ? undefined : file(session, 's.txt'),
    },
    options,
  );
const problems = (...args) =>
  (party(...args).problems ?? []).map(({ file: name, line, message }) => `${name}:${line}: ${message}`);
const CLEAN = valueOf(party(CHARACTERS, SESSION));

const withoutCounts = (text) => text.replace(/^\d+\n/gm, '');
const eachLine = (change) => (text) => text.trim().split('\n').map(change).join('\n');
const HEADERS = {
  'Big Axe\t5': 'Move\tDamage',
  'Dan\tElf': 'Name\tClass\tHit Points\tArmor Class\tSignature Move',
  'Dan\tBig': 'Attacker\tMove\tTarget\tRoll',
};
const withHeaders = (text) =>
  text.replace(/^(Big Axe\t5|Dan\tElf|Dan\tBig)/gm, (start) => `${HEADERS[start]}\n${start}`);

test.for([
  ['commas', (text) => text.replaceAll('\t', ',')],
  ['commas and spaces', (text) => text.replaceAll('\t', ', ')],
  ['semicolons', (text) => text.replaceAll('\t', ';')],
  ['four spaces', (text) => text.replaceAll('\t', '    ')],
  ['single spaces', (text) => text.replaceAll('\t', ' ')],
  ['single spaces and no counts', (text) => withoutCounts(text).replaceAll('\t', ' ')],
  ['single spaces and headers', (text) => withHeaders(text).replaceAll('\t', ' ')],
  ['tabs doubled to line up', (text) => text.replaceAll('\t', '\t\t')],
  ['no counts', withoutCounts],
  ['headers', withHeaders],
  ['headers, a title and no counts', (text) => `Night 3\n${withHeaders(withoutCounts(text))}`],
  ['a title, comments and blank lines', (text) => `Our game 2\n\n${text.replaceAll('\n', '\n# note\n\n')}`],
  [
    'quoted, padded cells',
    eachLine(
      (line) =>
        `${line
          .split('\t')
          .map((cell) => `"${cell}"`)
          .join(',')},,,`,
    ),
  ],
  ['an empty first column', eachLine((line) => `;${line.replaceAll('\t', ';')}`)],
  ['decimals from a spreadsheet', (text) => text.replace(/\d+/g, '$&.0')],
  [
    'reversed columns under headers',
    (text) => eachLine((line) => line.split('\t').reverse().join('\t'))(withHeaders(text)),
  ],
  [
    'an extra column under headers',
    (text) => eachLine((line) => (line.includes('\t') ? `${line}\tnotes` : line))(withHeaders(text)),
  ],
  ['UTF-16 and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
])('both files read the same with %s', ([, change]) => {
  expect(valueOf(party(change(CHARACTERS), change(SESSION)))).toEqual(CLEAN);
});

test('names match ignoring case, normal form, runs of spaces and curled apostrophes', () => {
  const { attacks } = valueOf(
    party("Épée,1\nZoë O'Neil,Elf,1,1,épée", "ZOE\u0308   O’NEIL\tE\u0301PÉE\tｚｏë o'neil\t1"),
  );

  expect(attacks).toEqual([{ attacker: 0, move: 'Épée', target: 0, roll: 1 }]);
});

test('quotes that are part of a name or class swallow no separator', () => {
  expect(valueOf(party('Bow\t3\n"Big Al\t"Elf\t1\t1\tBow')).party.characters[0]).toMatchObject({
    name: '"Big Al',
    className: '"Elf',
  });
});

test('a split at spaces gets a note about the class, and takes numbers inside names', () => {
  const reading = party('Shot 2 8\nAgent 47 9 Rogue 12 14 Shot 2');

  expect(reading.value.party.characters).toEqual([
    {
      name: 'Agent 47 9',
      className: 'Rogue',
      hp: 12,
      armorClass: 14,
      signatureMove: { name: 'Shot 2', damage: 8 },
    },
  ]);
  expect(reading.notes).toEqual([
    { file: 'c.txt', line: 2, message: expect.stringContaining('class was taken to be one word') },
  ]);
});

test('of several splits the one with a known move wins, and without one the line is ambiguous', () => {
  const twins = 'Bow,3\nAl,x,1,1,Bow\nAl Long,x,1,1,Bow';

  expect(valueOf(party(twins, 'Al Long Bow Al 5')).attacks).toEqual([
    { attacker: 1, move: 'Bow', target: 0, roll: 5 },
  ]);
  expect(problems(twins, 'Al Long Kiss Al 5')).toEqual([expect.stringMatching(/^s\.txt:1: .*ambiguous/)]);
  expect(problems(`Long Bow,3\n${twins}`, 'Al Long Bow Al 5')).toEqual([
    expect.stringContaining('ambiguous'),
  ]);
});

test.for([
  ['2\nBig', '3\nBig', /^c\.txt:1: The count is 3, but 2 moves follow/],
  ['2\nDan\tElf', '1\nDan\tElf', /^c\.txt:4: The count is 1, but 2 characters follow/],
  ['2\nDan\tBig', '5\nDan\tBig', /^s\.txt:1: The count is 5, but 2 attacks follow/],
  [
    'Dan\tBig Axe\tDaniel Two',
    'Daniel\tBig Axe\tDan',
    /^s\.txt:2: The attacker "Daniel" is unknown\. Did you mean Dan/,
  ],
  [
    'Bow\tDan\t',
    'Bow\tDanial Two\t',
    /^s\.txt:3: The target "Danial Two" is unknown\. Did you mean Daniel Two\?/,
  ],
  [
    'Dan\tBig Axe\tDaniel Two\t15',
    'Dann Big Axe Dan 15',
    /^s\.txt:2: The attacker "Dann" is unknown\. Did you mean Dan\?/,
  ],
  [
    'Dan\tBig Axe\tDaniel Two\t15',
    'Dan Kiss Danil Two 15',
    /^s\.txt:2: .*unknown target.*Did you mean Daniel Two\?/,
  ],
  ['\t15', '\tfifteen', /^s\.txt:2: .*roll is "fifteen"/],
  ['\t15', '', /^s\.txt:2: .*is no attack\. Write its attacker, move, target and roll/],
  [
    '10\tBow',
    '10\tBows',
    /^c\.txt:6: The signature move "Bows" is not in the move list\. Did you mean Bow\?/,
  ],
  ['Daniel Two\tOrc', 'DAN\tOrc', /^c\.txt:6: A character on line 5 is already called "DAN"/],
  ['2\nBig Axe\t5', '3\nBig Axe\t5\nbig  axe\t1', /^c\.txt:3: A move on line 2 is already called/],
  ['Daniel Two\tOrc', '"#2"\tOrc', /^c\.txt:6: The name "#2" starts with #/],
  ['Daniel Two\tOrc', '#2\tOrc', /^c\.txt:4: The count is 2, but 1 character follows.*Line 6 is a comment/],
  ['Orc\t5', 'Orc\t-5', /^c\.txt:6: .*is "-5"\. Write a whole number, 0 or more/],
  ['Daniel Two\tOrc\t5\t10\tBow', 'Daniel Two Orc five 10 Bow', /^c\.txt:6: .*is "five"/],
  ['Bow\t3', 'Bow\t1,5', /^c\.txt:3: .*damage is "1,5"/],
])('changing %j to %j is refused', ([from, to, message]) => {
  const [characters, session] = CHARACTERS.includes(from)
    ? [CHARACTERS.replace(from, to), SESSION]
    : [CHARACTERS, SESSION.replace(from, to)];

  expect(problems(characters, session)).toEqual([expect.stringMatching(message)]);
});

test('attacks above a stray number are not dropped as a title', () => {
  expect(problems(CHARACTERS, 'Dan,Bow,Dan,1\n1\nDan,Bow,Dan,1')).toEqual([
    expect.stringMatching(/^s\.txt:2: "1" is no attack/),
  ]);
});

test('strict reading takes only tabs, and needs the counts', () => {
  expect(valueOf(party(CHARACTERS, SESSION, { strict: true }))).toEqual(CLEAN);
  expect(problems(CHARACTERS, SESSION.replace(/\t/g, ','), { strict: true })).toEqual(
    times(2, () => expect.stringContaining('with a tab between them')),
  );
  expect(problems(withoutCounts(CHARACTERS), SESSION, { strict: true })).toEqual(
    times(2, () => expect.stringContaining('needs the count')),
  );
});

const moves = (size) => times(size, (index) => `M${index},1`).join('\n');

test.for([
  { limit: '1,000 moves', at: 1000, make: (size) => [`${moves(size)}\nA,x,1,1,M0`] },
  {
    limit: '1,000 characters',
    at: 1000,
    make: (size) => [`${moves(1)}\n${times(size, (index) => `C${index},x,1,1,M0`).join('\n')}`],
  },
  { limit: '20,000 attacks', at: 20_000, make: (size) => [CHARACTERS, 'Dan,Bow,Dan,1\n'.repeat(size)] },
  { limit: '100 characters', at: 100, make: (size) => [`M0,1\nA,${'x'.repeat(size)},1,1,M0`] },
  { limit: '100 characters', at: 100, make: (size) => [CHARACTERS, `Dan ${'x'.repeat(size)} Dan 1`] },
  { limit: '1,000,000', at: 1_000_000, make: (size) => [CHARACTERS, `Dan,Bow,Dan,-${size}`] },
])('the limit of $limit is accepted, and one past it is refused by name', ({ limit, at, make }) => {
  expect(problems(...make(at))).toEqual([]);
  expect(problems(...make(at + 1))).toEqual([expect.stringContaining(`limit of ${limit}`)]);
});

test('1,000 characters and 20,000 attacks are read with spaces alone', () => {
  const { characters, session } = spacedParty(1000, 20_000);

  expect(valueOf(party(characters, session)).attacks.at(-1)).toEqual({
    attacker: 999,
    move: 'Mighty Move999 of Doom',
    target: 994,
    roll: 12,
  });
});

const PUBLISHED = ['characters', 'session'].map((name) => projectFile(`test/cases/party/${name}.txt`).bytes);

test.for([[CHARACTERS, SESSION], PUBLISHED])(
  'a file of the wrong kind gets one message that says so (%#)',
  ([characters, session]) => {
    expect(problems(session, characters)).toEqual([expect.stringContaining('wrong way round')]);
    expect(problems(session)).toEqual([expect.stringContaining("a party's session file")]);
    expect(problems(characters, characters)).toEqual([expect.stringContaining("a party's characters file")]);
    expect(problems(rosterText(2))).toEqual([expect.stringContaining('Play it with the battle command')]);
    for (const content of [characters, session])
      expect(readRoster(file(content)).problems).toMatchObject([
        { message: expect.stringContaining('Play it with the session command') },
      ]);
  },
);

test.for([
  { content: rosterText(1), kind: 'roster', problems: 0 },
  { content: 'Name,POW,DEF\nA,1,x', kind: 'roster', problems: 1 },
  { content: CHARACTERS, kind: 'characters', problems: 0 },
  { content: CHARACTERS.replace('2', '7'), kind: 'characters', problems: 1 },
  { content: SESSION, kind: 'session', problems: 0 },
  { content: SESSION.replace('2', '7'), kind: 'session', problems: 1 },
  { content: 'Bow,3\nName,Class,HP,AC,Move\nDan,Elf,1,1,Bow', kind: 'characters', problems: 0 },
  { content: 'Bow,3\nName,Class,HP,AC,Move\nDan,Elf,x,1,Bow', kind: 'characters', problems: 1 },
  {
    content: `${rosterText(2).replaceAll(':', '')}ENVIRONMENTAL 6 4 3 Ash Cloud`,
    kind: 'roster',
    problems: 7,
  },
  { content: 'Dear diary', kind: null, problems: 1 },
])('a check knows a file of kind $kind, with $problems problems', ({ content, kind, problems: expected }) => {
  const report = check(file(content));

  expect([report.kind, report.problems.length]).toEqual([kind, expected]);
});
