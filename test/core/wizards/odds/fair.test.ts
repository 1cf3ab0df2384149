import fc from 'fast-check';
import { expect, test } from 'vitest';
import { menusFor, withChoices } from '../../../../bot/features/wizards/menus.js';
import { wizardFile, wizardLines } from '../../../../bot/members/wizard.js';
import { fair } from '../../../../core/api/fair.js';
import { readRoster } from '../../../../core/api/read.js';
import { seededDice } from '../../../../core/dice.js';
import { HOUSE_WIZARDS, MOST_FAIR_HP } from '../../../../core/wizards/odds/fair.js';
import { solvePairing } from '../../../../core/wizards/odds/solver/solve.js';
import { FAIR_RANGES } from '../../../../core/wizards/roster/fair-ranges.js';
import { FIELD_OF } from '../../../../core/wizards/roster/fields.js';
import { rollWizard } from '../../../../core/wizards/roster/roll-wizard.js';
import { parseRoster } from '../../../../core/wizards/roster/roster.js';
import { writeRoster } from '../../../../core/wizards/roster/write.js';
import { Budget } from '../../../../core/sampling/budget.js';
import { DecodedFile } from '../../../../core/text/decode.js';
import { runs, share } from '../../../support/arbitraries.js';
import { file, read, scratchFolder } from '../../../support/files.js';
import { runCli } from '../../../support/processes.js';
import { competitor, times, valueOf } from '../../../support/rosters.js';

const scoreAt = (wizard, hp) =>
  HOUSE_WIZARDS.map((foe) => solvePairing([{ ...wizard, hp }, foe], new Budget(Infinity))).reduce(
    (sum, { winA, draw }) => sum + (winA + draw / 2) / 3,
    0,
  );

/** Any wizard in the ranges, and often one at their corners. */
const fairWizard = fc
  .tuple(
    ...Object.entries(FAIR_RANGES).map(([property, { lines, numbers }]) =>
      fc
        .array(
          fc.tuple(
            ...numbers.map(([min, max]) => fc.oneof(fc.constantFrom(min, max), fc.integer({ min, max }))),
          ),
          { minLength: Number(!FIELD_OF[property].repeats), maxLength: lines },
        )
        .map((values) => ({ field: FIELD_OF[property], values })),
    ),
  )
  .map((fields) => {
    const wizard = competitor();
    for (const { field, values } of fields)
      for (const numbers of values) field.apply(wizard, numbers, 'Spell');
    return wizard;
  });

test('every wizard of the reference field gets its fair hit points', () => {
  const text = read('test/cases/fair/field.txt');

  expect(valueOf(fair(file(text.replace(/^HP: .*\n/gm, ''))))).toEqual(valueOf(readRoster(file(text))));
});

test('every wizard in the ranges has fair hit points: nearly a half, and nearer than one more or one fewer', () => {
  fc.assert(
    fc.property(fairWizard, (wizard) => {
      const [read] = valueOf(fair(file(writeRoster([wizard]))));
      const [below, at, above] = [-1, 0, 1].map((more) => scoreAt(wizard, read.hp + more) - 0.5);

      expect(read).toEqual({ ...wizard, hp: read.hp });
      expect([
        below < 0,
        above > 0,
        Math.abs(at) <= Math.min(-below, above),
        Math.abs(at) < 0.03,
        read.hp < MOST_FAIR_HP,
      ]).toEqual(times(5, () => true));
    }),
    runs(share(80)),
  );
}, 0);

test.for([
  ['POW: 19', 'POW is 19. For a fair wizard, write 14 to 18.'],
  ['POW: 13', 'POW is 13. For a fair wizard, write 14 to 18.'],
  ['POW: 14\nATT: 51 6 Zap', 'In ATT "51 6 Zap", the chance is 51. For a fair wizard, write 5 to 50.'],
  [
    'POW: 14\nHEAL_SPELL: 5 2 21',
    'In HEAL_SPELL "5 2 21", the threshold is 21. For a fair wizard, write 5 to 20.',
  ],
  [`POW: 14${'\nATT: 5 6 Zap'.repeat(3)}`, 'A fair wizard has at most 2 ATT lines. Remove this one.'],
  [`POW: 14\nATT: 5 6 ${'x'.repeat(33)}`, expect.stringContaining('limit of 32 characters')],
])('%j is refused with its line and the range', ([lines, message]) => {
  const text = `Name: A\nDEF: 16\n${lines}`;

  expect(fair(file(text)).problems).toEqual([{ file: 'input.txt', line: text.split('\n').length, message }]);
});

test('spellbrawl fair prints a roster of one, with a note that its HP was replaced', async () => {
  const cwd = scratchFolder({ 'one.txt': 'Name: Warden\nPOW: 16\nDEF: 18\nHP: 999\nATT: 30 14 Bolt\n' });
  const [plain, json] = await Promise.all(
    [[], ['--json']].map((flags) => runCli(['fair', 'one.txt', ...flags], { cwd })),
  );

  expect(plain).toMatchObject({
    status: 0,
    stdout: 'Name: Warden\nPOW: 16\nDEF: 18\nHP: 35\nATT: 30 14 Bolt\n',
    stderr: expect.stringContaining('one.txt:4: note: HP 999 was replaced'),
  });
  expect(JSON.parse(json.stdout)).toMatchObject({
    competitors: [{ name: 'Warden', pow: 16, def: 18, hp: 35 }],
    notes: [{ line: 4 }],
  });
});

test('every rolled wizard, and every choice of the menus, is within the ranges', () => {
  const rolled = times(2000, (seed) => rollWizard(seededDice(String(seed))));
  const chosen = menusFor(rolled[0]).flatMap(({ name, choices }) =>
    choices.map(({ value }) => withChoices(rolled[0], new Map([[name, value]]))),
  );

  for (const wizard of [...rolled, ...chosen])
    expect(parseRoster(new DecodedFile(wizardFile(wizardLines(wizard))), { fair: true })).toEqual({
      ok: true,
      value: [wizard],
      notes: [],
    });
  expect(new Set(rolled.map(({ name }) => name)).size).toBeGreaterThan(1500);
});
