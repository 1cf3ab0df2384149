import { expect, test } from 'vitest';
import { readRoster } from '../../../core/index.js';
import { MAX_FILE_BYTES } from '../../../core/limits.js';
import { file, read } from '../../support/files.js';
import { rosterText, times, valueOf } from '../../support/rosters.js';

const OPPONENT = '\nName: Bo\nPOW: 1\nDEF: 1\n';
const ANN = 'Name: Ann\nPOW: 5\nDEF: 6\n';
const roster = (text, options) => readRoster(file(text), options);
const summed = (findings) => findings.map(({ line, message }) => `${line}: ${message}`);
const problems = (text, options) => summed(roster(text, options).problems ?? []);

test('every field is read, in any order, and HP is 40 when absent', () => {
  const text =
    'Title\n# note\nName: Ann  \nWIMPY_CHANCE: 10 12\nDEF: 21\nSpeed: 9\nENVIRONMENTAL: 6 0 3 Ash Cloud\nATT: 30 14 7 Stars\nHEAL_SPELL: 25 12 30\nPOW: 0\nPOW: 0';

  expect(valueOf(roster(text + OPPONENT, { strict: true }))[0]).toEqual({
    name: 'Ann',
    pow: 0,
    def: 21,
    hp: 40,
    attacks: [{ chance: 30, mostDamage: 14, name: '7 Stars' }],
    heals: [{ chance: 25, mostHealed: 12, threshold: 30 }],
    environmentals: [{ chance: 6, damage: 0, rounds: 3, name: 'Ash Cloud' }],
    wimpyChances: [{ chance: 10, threshold: 12 }],
  });
});

test.for([
  ['HP 5', /"HP 5" lacks its colon.*like "HP: 40"/],
  ['hp 5', /lacks its colon/],
  ['HP: 2a', /HP is "2a"\. Write a whole number, 1 or more/],
  ['HP: 0', /1 or more/],
  ['HP: 1.5', /"1\.5"/],
  ['HP:', /HP is missing/],
  ['HP: 20 # strong', /"20 # strong"\. Write one whole number/],
  ['HP: 20%', /"20%"/],
  ['POW: -3', /POW is "-3".*0 or more/],
  ['ATT: 50 Fireball', /most damage is "Fireball"/],
  ['ATT: 50 10', /spell name is missing/],
  ['ATT: 101 10 Fire', /chance is "101".*0 to 100/],
  ['ATT: 50 0 Fire', /most damage is "0"/],
  ['HEAL_SPELL: 50 5', /threshold is missing/],
  ['HEAL_SPELL: 50 5 5 Cure', /Write 3 numbers/],
  ['ENVIRONMENTAL: 5 5 0 Fog', /rounds is "0"/],
  ['WIMPY_CHANCE: 10', /threshold is missing/],
  ['POW: 7', /second POW for Ann, who has 5 from line 2/],
])('%s is refused, with its line, the text and the fix', ([line, message]) => {
  expect(roster(ANN + line + OPPONENT).problems).toEqual([
    { file: 'input.txt', line: 4, message: expect.stringMatching(message) },
  ]);
});

test('no competitor and one competitor get different messages, and a check accepts one', () => {
  expect(problems('just a title')).toEqual([expect.stringContaining('no competitor')]);
  expect(problems(ANN)).toEqual([expect.stringContaining('only one competitor')]);
  expect(roster(ANN, { allowOne: true })).toMatchObject({
    ok: true,
    notes: [{ message: expect.stringContaining('Add an opponent') }],
  });
});

test('one refusal lists every problem, in the order of the lines', () => {
  expect(problems('POW: 1\nName: Ann\nHP: x\nName:\nPOW: 1\nDEF: 1')).toEqual([
    '1: "POW: 1" stands before the first Name line. Remove it, or add a Name line above it.',
    '2: Ann has no POW. Add it, like "POW: 12".',
    '2: Ann has no DEF. Add it, like "DEF: 12".',
    '3: HP is "x". Write a whole number, 1 or more, like "HP: 40".',
    '4: The name is missing. Add one, like "Name: Merlin".',
  ]);
});

test('past 100 problems there is a count', () => {
  const all = problems(ANN + 'HP: x\n'.repeat(10_000) + OPPONENT);

  expect([all.length, all[100]]).toEqual([101, expect.stringContaining('9,900 more problems')]);
});

test('a misspelled Name line is pointed at, and two competitors are never merged', () => {
  expect(problems(`${ANN}Nmae: Cy\nSpeed: 3\nPOW: 9${OPPONENT}`)).toEqual([
    expect.stringMatching(/^4: "Nmae: Cy" is not a Name line/),
    expect.stringMatching(/^6: .*make line 4 a Name line/),
  ]);
});

test('a namesake gets the lowest number that no other name has', () => {
  const reading = roster(
    rosterText(4, undefined, (index) => ['Goblin', 'Goblin', 'Goblin (2)', 'Goblin'][index]),
  );

  expect(reading.value.map(({ name }) => name)).toEqual(['Goblin', 'Goblin (3)', 'Goblin (2)', 'Goblin (4)']);
  expect(summed(reading.notes)).toEqual([expect.stringMatching(/^4: 2 shared names/)]);
});

test('in a name a tab becomes a space, and control characters are dropped, also in messages', () => {
  expect(valueOf(roster(`Name: A\tn\x1b[31mn\0\u202e\nPOW: 1\nDEF: 1${OPPONENT}`))[0].name).toBe('A n[31mn');
  expect(problems(`${ANN}HP: \x1b[2J${OPPONENT}`)[0]).toContain('"[2J"');
});

test.for([
  { line: 'hp: 9', hp: 9, note: 'read as HP', strict: 'skips' },
  { line: 'HP:9', hp: 9, note: 'spacing', strict: 'refuses' },
  { line: '  HP: 9', hp: 9, note: 'spacing', strict: 'refuses' },
  { line: 'HP :  9', hp: 9, note: 'spacing', strict: 'refuses' },
  { line: 'HP:\t9', hp: 9, note: 'spacing', strict: 'refuses' },
  { line: 'HP:\u00a09', hp: 9, note: 'spacing', strict: 'refuses' },
  { line: 'HP：9', hp: 9, note: 'spacing', strict: 'refuses' },
  { line: 'HP: ９', hp: 9, note: '', strict: 'refuses' },
  { line: 'WIMPY_CHANCE: 10% 5', hp: 40, note: '', strict: 'refuses' },
  { line: 'WIMPY_CHANCE: 10 % 5', hp: 40, note: '', strict: 'refuses' },
  { line: "ATT: 1 1 Zoë O'Neil 龍 🐉", hp: 40, note: '', strict: 'refuses' },
  { line: 'HEAL: 1 2 3', hp: 40, note: 'Did you mean "HEAL_SPELL:"', strict: 'skips' },
  { line: 'HEAL SPELL: 1 2 3', hp: 40, note: 'Did you mean "HEAL_SPELL:"', strict: 'skips' },
  { line: 'WIMPY: 1 2', hp: 40, note: 'Did you mean "WIMPY_CHANCE:"', strict: 'skips' },
  { line: 'DEFENSE: 4', hp: 40, note: 'Did you mean "DEF:"', strict: 'skips' },
  { line: 'ENVIROMENTAL: 1 1 1 x', hp: 40, note: 'Did you mean "ENVIRONMENTAL:"', strict: 'skips' },
  { line: 'HP=9', hp: 40, note: 'Did you mean "HP:"', strict: 'skips' },
  { line: '- **HP**: 9', hp: 9, note: 'was taken as "HP: 9"', strict: 'skips' },
  { line: 'name of the game', hp: 40, note: 'Did you mean "Name:"', strict: 'skips' },
  { line: 'Speed: 9', hp: 40, note: 'was skipped: it is no field', strict: 'skips' },
])('$line is taken by default, and strict reading $strict it', ({ line, hp, note, strict }) => {
  const text = ANN + line + OPPONENT;
  const strictly = strict === 'skips' ? roster(ANN + OPPONENT) : { ok: false, problems: [{ line: 4 }] };

  expect(roster(text)).toMatchObject({
    value: [{ hp }, {}],
    notes: [note].filter(Boolean).map((words) => ({ line: 4, message: expect.stringContaining(words) })),
  });
  expect(roster(text, { strict: true })).toMatchObject(strictly);
});

test('notes of one kind fold into one', () => {
  expect(summed(roster(rosterText(6, 'pow: 1\ndef: 1')).notes)).toEqual([
    '2: 12 fields in another letter case, first on line 2: "pow" was read as POW.',
  ]);
});

const ZOE = 'Name: Zoë’s €\nPOW: 5\nDEF: 6' + OPPONENT;
const utf16 = (text) => Buffer.from(text, 'utf16le');
const windows1252 = (text) => Buffer.from(text.replace('’', '\x92').replace('€', '\x80'), 'latin1');

test.for([
  ['a BOM', `\ufeff${ZOE}`],
  ['CRLF', ZOE.replaceAll('\n', '\r\n')],
  ['CR', ZOE.replaceAll('\n', '\r')],
  ['CR CR LF', ZOE.replaceAll('\n', '\r\r\n')],
  ["TextEdit's line separator", ZOE.replaceAll('\n', '\u2028')],
  ['UTF-16 LE', utf16(`\ufeff${ZOE}`)],
  ['UTF-16 BE', utf16(`\ufeff${ZOE}`).swap16()],
  ['Windows-1252', windows1252(ZOE)],
  ['two files joined, each with its BOM', `\ufeff${ZOE.replace('Name: Bo', '\ufeffName: Bo')}\x1a`],
])('%s reads the same', ([, content]) => {
  expect(valueOf(roster(content))).toEqual(valueOf(roster(ZOE)));
});

test('UTF-16 without its byte order mark is refused, with how to save it', () => {
  expect(problems(utf16(ZOE))).toEqual([
    expect.stringMatching(/UTF-16 without its byte order mark.*in UTF-8/),
  ]);
});

test.for([
  ['a mark and one stray byte', Buffer.concat([Buffer.from(`\ufeff${ZOE}\n`), windows1252('# café\n')])],
  ['its first accent after 100 kB', windows1252(`${'# plain\n'.repeat(13_000)}${ZOE}`)],
])('a file with %s keeps its names', ([, content]) => {
  expect(valueOf(roster(content))).toEqual(valueOf(roster(ZOE)));
});

test('English prose with one curly quote is UTF-8', () => {
  const prose = '# The wizard is the one that starts the fight, and the other is in the end of it.\n'.repeat(
    9,
  );

  expect(valueOf(roster(`${prose}Name: Ann’s\nPOW: 5\nDEF: 6${OPPONENT}`))[0].name).toBe('Ann’s');
});

test('a Windows-1252 file whose only accent is its last letter is read, with a note', () => {
  const reading = roster(windows1252('POW,DEF,Name\n1,1,Ann\n1,1,José'));

  expect([valueOf(reading)[1].name, reading.notes]).toMatchObject([
    'José',
    [{ line: 3, message: expect.stringContaining('not UTF-8') }],
  ]);
});

test.for([
  { comments: 1, line: 1, says: 'not UTF-8' },
  { comments: 20_000, line: 20_007, says: 'could not be read' },
])('a file in two encodings is read in one, with a note on line $line', ({ comments, line, says }) => {
  const start = Buffer.from(`${ZOE.trimEnd()}\n${'# é\n'.repeat(comments)}`);

  expect(roster(Buffer.concat([start, windows1252('# café\n')])).notes).toMatchObject([
    { line, message: expect.stringContaining(says) },
  ]);
});

const TABLE_AS_LINES = 'Name: Ann, the Red\nPOW: 5\nDEF: 6\nATT: 30 14 Fire\nATT: 5 9 Ice' + OPPONENT;

test.for([
  ['commas', 'Name,POW,DEF,ATT,ATT\n"Ann, the Red",5,6,30 14 Fire,5 9 Ice\nBo,1,1,,'],
  ['tabs, reordered', 'def\tpow\tname\tATT 1\tATT 2\tHP\n6\t5\tAnn, the Red\t30% 14 Fire\t5 9 Ice\n1\t1\tBo'],
  [
    'semicolons, a title and empty rows',
    'sep=;\nOur wizards;;;\n;;;\nName;POW;DEF;ATT;ATT.1\nAnn, the Red;5,0;6,00;30 14 Fire;5 9 Ice\n;;;\nBo;1;1',
  ],
  [
    'tabs pasted as four spaces',
    'Name    POW    DEF    HP    ATT    ATT\nAnn, the Red    5    6        30 14 Fire    5 9 Ice\nBo    1    1',
  ],
  ['line breaks in a cell', 'Name,POW,DEF,ATT\r\n"Ann, the Red",5,6,"30 14 Fire\n5 9 Ice"\r\nBo,1,1,\r\n'],
  [
    'an index column and padding',
    '#, Name, POW:, DEF:, ATT, ATT\n1, "Ann, the Red", 5, 6, 30 14 Fire, 5 9 Ice\n2, Bo, 1, 1',
  ],
])('a table with %s reads like its lines, and strict reading refuses it', ([, table]) => {
  expect(valueOf(roster(table))).toEqual(valueOf(roster(TABLE_AS_LINES)));
  expect(problems(table, { strict: true })).toEqual([expect.stringContaining('This is a table')]);
});

test.for([
  ['Name,PWR,DEF\nA,1,1\nB,1,1', /^1: .*has no POW\. Head a column "POW"/],
  ['POW,DEF\n1,1\n1,1', /^1: .*has no Name\. Head a column "Name"/],
  ['Name,POW,DEF\nA,1,1\n\nB,,1', /^4: B has no POW/],
  ['Name,POW,DEF\nA,1,1\nB, the Red,1,1', /^3: .*more cells than the header/],
  ['Name,POW,DEF\nA,1,1\nB,1.000,1', /^3: POW is "1\.000"/],
])('the table %j is refused', ([table, message]) => {
  expect(problems(table)).toEqual([expect.stringMatching(message)]);
});

test('a table may be fenced and have exponents, and its row of totals is no competitor', () => {
  const table = (total) => roster(`\`\`\`csv\nName,POW,DEF\nA,1.6E+01,1\nB,4,1\nTotal,${total},2\n\`\`\``);

  expect(table(20)).toMatchObject({
    value: [{ pow: 16 }, { pow: 4 }],
    notes: [{ line: 5, message: expect.stringContaining('total') }],
  });
  expect(table(9).value).toHaveLength(3);
});

test.for([
  ['one column', TABLE_AS_LINES.replace('Name: Ann, the Red', '"Name: Ann, the Red"')],
  ['the first of three columns', `${TABLE_AS_LINES.trim().replaceAll('\n', ';;\n')};;`],
])('lines saved from %s of a spreadsheet read the same, with a note', ([, text]) => {
  expect(roster(text)).toMatchObject({ value: valueOf(roster(TABLE_AS_LINES)), notes: [{ line: 1 }] });
});

test('a stray quote in a table swallows no rows', () => {
  expect(valueOf(roster('Name,POW,DEF\n"Big Al,1,1\nBo,1,1\n"Cy,1,1')).map(({ name }) => name)).toEqual([
    '"Big Al',
    'Bo',
    '"Cy',
  ]);
});

test.for([
  ['{\\rtf1\\ansi Name: A', /RTF.*Make Plain Text/],
  ['PK\x03\x04....word/document.xml', /Word document.*Plain Text/],
  ['PK\x03\x04....xl/workbook.xml', /Excel workbook.*CSV/],
  ['%PDF-1.7', /PDF/],
  ['\x89PNG\r\n', /PNG image/],
  ['\xff\xd8\xff\xe0', /JPEG image/],
  ['\0\0\0\x18ftypheic', /an image/],
  ['\xff\xfe\0\0N\0\0\0', /UTF-32/],
  ['\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\x03\x04', /not a text file/],
  ['', /empty/],
  ['\xef\xbb\xbf \r\n', /empty/],
])('%j is named for what it is', ([start, message]) => {
  expect(problems(Buffer.from(start, 'latin1'))).toEqual([expect.stringMatching(message)]);
});

test.for([
  { limit: '100 competitors', at: 100, make: rosterText },
  { limit: '16 ATT lines', at: 16, make: (size) => ANN + 'ATT: 1 1 x\n'.repeat(size) + OPPONENT },
  {
    limit: '16 WIMPY_CHANCE lines',
    at: 16,
    make: (size) => ANN + 'WIMPY_CHANCE: 1 1\n'.repeat(size) + OPPONENT,
  },
  {
    limit: '100 characters',
    at: 100,
    make: (size) => `Name: ${'🐉'.repeat(size)}\nPOW: 1\nDEF: 1${OPPONENT}`,
  },
  { limit: '100 characters', at: 100, make: (size) => `${ANN}ATT: 1 1 ${'x'.repeat(size)}${OPPONENT}` },
  { limit: '1,000,000', at: 1_000_000, make: (size) => `${ANN}HP: ${size}${OPPONENT}` },
  { limit: '2 MiB', at: MAX_FILE_BYTES, make: (size) => (ANN + OPPONENT).padEnd(size, '#') },
  {
    limit: '100 competitors',
    at: 100,
    make: (size) => `Name,POW,DEF\n${times(size, (index) => `W${index},1,1`).join('\n')}`,
  },
])('the limit of $limit is accepted, and one past it is refused by name', ({ limit, at, make }) => {
  expect(problems(make(at))).toEqual([]);
  expect(problems(make(at + 1))).toEqual([expect.stringContaining(`limit of ${limit}`)]);
});

test.for(['duel.txt', 'wizards.txt', 'giant-killer.txt', 'spreadsheet.csv'])(
  'examples/%s reads without a note',
  (name) => {
    expect(roster(read(`examples/${name}`))).toMatchObject({ ok: true, notes: [] });
  },
);

test.for([
  ['LOOK: 7', {}, 7, 0],
  ['LOOK: 7', { strict: true }, undefined, 0],
  ['Look: tall and grim', {}, undefined, 2],
])('"%s" with %j is the look %s, with %d notes, and is never refused', ([line, options, look, notes]) => {
  const reading = readRoster(file(`Name: A\nPOW: 1\nDEF: 1\n${line as string}${OPPONENT}`), options);

  expect([valueOf(reading)[0].look, reading.notes.length]).toEqual([look, notes]);
});
