import fc from 'fast-check';
import { expect, test } from 'vitest';
import { balanceFile } from '../../../../core/api/balance.js';
import { fair } from '../../../../core/api/fair.js';
import { odds, writeOdds } from '../../../../core/api/odds.js';
import { readRoster } from '../../../../core/api/read.js';
import { balanceField } from '../../../../core/wizards/odds/balance.js';
import { largestGap } from '../../../../core/wizards/odds/field-scores.js';
import { adviseField } from '../../../../core/wizards/odds/narrate-field.js';
import { fieldedCompetitor, runs, share } from '../../../support/arbitraries.js';
import { file, projectFile } from '../../../support/files.js';
import { rosterText, valueOf } from '../../../support/rosters.js';
import { manySpells } from '../../../support/slow-rosters.js';

const EIGHT = projectFile('test/cases/balance/eight.csv');
const balanced = (text) => valueOf(balanceFile(file(text)));
const gapOf = (competitors) => largestGap(competitors.map(({ score }) => score));
const sumOf = (competitors) => competitors.reduce((sum, { hp }) => sum + hp, 0);

test('eight wizards end within 2.5 points of even, and odds on the new file give the same scores', () => {
  const { competitors, text, method } = valueOf(balanceFile(EIGHT));
  const { ranking } = valueOf(odds(file(text), { advice: false }));

  expect([gapOf(competitors) < 0.025, method]).toEqual([true, 'exact']);
  for (const { name, score } of competitors)
    expect(ranking.find((row) => row.name === name).score).toBeCloseTo(score, 8);
});

test('the largest gap never grows, the sum stays within a tenth, and only hit points change', () => {
  fc.assert(
    fc.property(fc.array(fieldedCompetitor({ mostHp: 12 }), { minLength: 2, maxLength: 4 }), (given) => {
      const field = given.map((one, at) => ({ ...one, name: `W${at}` }));
      const { competitors } = balanceField(field, { work: 2e6 });
      const before = competitors.map((one) => one.before);

      expect(gapOf(competitors)).toBeLessThanOrEqual(gapOf(before));
      expect(Math.abs(sumOf(competitors) - sumOf(before))).toBeLessThanOrEqual(sumOf(before) / 10);
      expect(competitors.every(({ hp }) => Number.isInteger(hp) && hp >= 1)).toBe(true);
    }),
    runs(share(60)),
  );
}, 0);

test('thousands of hit points are evened too', () => {
  const { competitors } = balanced('Name,POW,DEF,HP\nA,12,15,1000\nB,16,15,1000\nC,12,18,1000');

  expect(gapOf(competitors)).toBeLessThan(0.02);
});

const [A, B] = balanced('Name,POW,DEF\nA,16,15\nB,12,15').competitors.map(({ hp }) => hp);

test.for([
  [
    'lines, with a comment',
    '# ours\nName: A\nPOW: 16\nDEF: 15\nHP: 40\n\nName: B\nPOW: 12\nDEF: 15\n  hp : 40',
    `# ours\nName: A\nPOW: 16\nDEF: 15\nHP: ${A}\n\nName: B\nPOW: 12\nDEF: 15\n  hp : ${B}`,
  ],
  [
    'lines with no HP, from Windows',
    '\ufeffName: A\r\nDEF: 15\r\nPOW: 16\r\nName: B\r\nPOW: 12\r\nDEF: 15',
    `\ufeffName: A\r\nDEF: 15\r\nHP: ${A}\r\nPOW: 16\r\nName: B\r\nPOW: 12\r\nDEF: 15\r\nHP: ${B}`,
  ],
  [
    'lines from a chat',
    '- **Name:** A\n- **POW:** 16\n- **DEF:** 15\nName: B\nPOW: 12\nDEF: 15\n',
    `- **Name:** A\n- **POW:** 16\n- **DEF:** 15\n- **HP:** ${A}\nName: B\nPOW: 12\nDEF: 15\nHP: ${B}\n`,
  ],
  [
    'a table with 40 in other cells',
    'Notes,Name,POW,DEF,HP\n"40, or so",A 40,16,15,"40"\nx,B,12,15,\n',
    `Notes,Name,POW,DEF,HP\n"40, or so",A 40,16,15,"${A}"\nx,B,12,15,${B}\n`,
  ],
  [
    'a table with an empty cell',
    'Name;HP;POW;DEF\nA;;16;15\nB;40;12;15',
    `Name;HP;POW;DEF\nA;${A};16;15\nB;${B};12;15`,
  ],
  [
    'a table with no HP',
    'Our cup\nName\tPOW\tDEF\tNotes\nA\t16\t15\nB\t12\t15\t"two\nlines"\n',
    `Our cup\nName\tPOW\tDEF\tNotes\tHP\nA\t16\t15\t\t${A}\nB\t12\t15\t"two\nlines"\t${B}\n`,
  ],
  [
    'a Markdown table',
    '| Name | POW | DEF |\n|---|---|---|\n| A | 16 | 15 |\n| B | 12 | 15 |',
    `| Name | POW | DEF | HP |\n|---|---|---| --- |\n| A | 16 | 15 | ${A} |\n| B | 12 | 15 | ${B} |`,
  ],
])('%s keeps its form', ([, before, after]) => {
  expect(balanced(before).text).toBe(after);
});

test('an even field is given back as it is', () => {
  expect(balanced(rosterText(3)).text).toBe(rosterText(3));
});

test('it says so when hit points cannot even a field', () => {
  const { notes } = balanceFile(file(`${rosterText(2)}Name: Mouse\nPOW: 1\nDEF: 1`));

  expect(notes.at(-1).message).toMatch(
    /^Hit points alone cannot even this field.*: Mouse still scores 0%.*more POW or DEF/,
  );
});

test('a wizard whom nobody can hurt keeps its hit points, and the others are evened', () => {
  const [ada, bo, cy] = balanced('Name,POW,DEF\nAda,25,25\nBo,12,12\nCy,15,15').competitors;

  expect([ada.hp, Math.abs(bo.score - cy.score) < 0.05]).toEqual([40, true]);
});

test('advice names all who are level, and a sampled matrix gives the whole of its error', () => {
  const textOf = (roster, options) => writeOdds(valueOf(odds(file(`Name,POW,DEF\n${roster}`), options)));

  expect(textOf('A,15,40\nB,15,40\nC,12,12')).toContain('Strongest: A and B. Weakest: C.');
  expect(textOf('A,15,15\nB,30,15\nC,5,5', { sample: 200 })).toContain(
    '3 of the 3 pairings, marked ~, had to be sampled. Each is within 1.9 points',
  );
});

test('the most one-sided pairing is a chance if it was solved, and a count of battles if it was sampled', () => {
  const adviceOn = (options) =>
    adviseField(valueOf(odds(file('Name,POW,DEF\nA,15,15\nB,30,15\nC,5,5'), options)));

  expect(adviceOn({})).toContain('The most one-sided pairing: B beats A 100% of the time.');
  expect(adviceOn({ sample: 200 })).toContain(
    'The most one-sided pairing: B beat A in 100% of 200 sampled battles.',
  );
});

test("fair's refusal points to balance, but only for a roster that balance would take", () => {
  const hints = (roster) =>
    fair(roster).notes.filter(({ message }) => message.includes('use balance')).length;

  expect([hints(EIGHT), hints(file('Name: A\nPOW: x'))]).toEqual([1, 0]);
});

test('the odds of eight lead with field scores and a matrix, and advise the hit points that balance gives', () => {
  const answer = valueOf(odds(EIGHT, { pairAdvice: false }));
  const text = writeOdds(answer);

  expect(text).toMatch(
    /^FIELD SCORES\n.*\nA\. Pyro: 67\.1%[^]*\nH\. Cleric: 28\.7%\n\nWIN CHANCES\n[^]*\nA {2}· 53 85 72 53 61 63 82\n/,
  );
  expect(text).toContain(
    valueOf(balanceFile(EIGHT))
      .competitors.map(({ name, hp }) => `${name} ${hp}`)
      .join(', '),
  );
});

test('a duel that cannot be drawn does not speak of a draw', () => {
  expect(writeOdds(valueOf(odds(projectFile('test/cases/odds/plain.txt'))))).not.toContain('draw');
});

test('setting up a pairing is charged, so wizards of many spells use up the budget in fewer tries', () => {
  const progress = [];

  balanceField(valueOf(readRoster(file(manySpells(100)))), {
    work: 1e6,
    progress: (_, done) => progress.push(done),
  });

  // Sampling one of 4,950 pairings may take 8,000 units. Setting up its 128 lines takes 49,000.
  expect((progress[1] - progress[0]) * 1e6).toBeGreaterThan(49_000);
});
