import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRoster } from '../../../../core/api/read.js';
import { solveOrRecall } from '../../../../core/wizards/odds/known-pairings.js';
import { rosterOdds } from '../../../../core/wizards/odds/roster-odds.js';
import { adviseAhead, solveAhead, solveBatch } from '../../../../core/wizards/odds/solve-ahead.js';
import { Budget } from '../../../../core/sampling/budget.js';
import { runs, share, smallCompetitor } from '../../../support/arbitraries.js';
import { projectFile } from '../../../support/files.js';
import { times, valueOf } from '../../../support/rosters.js';

const EIGHT = valueOf(readRoster(projectFile('test/cases/balance/eight.csv')));

/** Threads that answer out of order, and note how many tasks they were given. */
function threadsOf(count, given = []) {
  return times(count, (at) => async (batch) => {
    given.push(...batch.tasks);
    for (let wait = 0; wait < count - at; wait++) await Promise.resolve();
    return structuredClone(solveBatch(structuredClone(batch)));
  });
}

test.for([1, 3])(
  'with %i threads, a field and a duel get the same odds and advice to the last digit',
  async (count) => {
    const duel = [EIGHT[2], EIGHT[3]];
    const [forField, forDuel] = [
      await solveAhead(EIGHT, { threads: threadsOf(count) }),
      await adviseAhead(duel, { threads: threadsOf(count) }),
    ];
    const sizes = [forField.size, forDuel.size];

    expect(rosterOdds(EIGHT, { advice: false, known: forField })).toEqual(
      rosterOdds(EIGHT, { advice: false }),
    );
    expect(rosterOdds(duel, { known: forDuel })).toEqual(rosterOdds(duel));
    expect([forField.size, forDuel.size]).toEqual(sizes);
  },
);

test('after one wizard has changed, only its pairings are solved, whatever the names and the order', async () => {
  const [memory, given] = [new Map(), []];
  await solveAhead(EIGHT, { threads: threadsOf(2), memory });
  const edited = EIGHT.map((one, at) => ({
    ...one,
    name: `"${at}\\`,
    hp: one.hp + Number(at === 3),
  })).reverse();

  const known = await solveAhead(edited, { threads: threadsOf(2, given), memory });

  expect([given.length, known.size]).toEqual([7, 28]);
});

test('a remembered pairing is answered, refused and charged just as it would be if it were not', () => {
  fc.assert(
    fc.property(
      smallCompetitor(),
      smallCompetitor(),
      fc.double({ min: 0.3, max: 2, noNaN: true }),
      fc.boolean(),
      (a, b, part, allowsTable) => {
        const [known, first] = [new Map(), new Budget(2e6)];
        solveOrRecall([b, a], first, known);
        const outcome = (remembered) => {
          const budget = new Budget(part * first.spent, (bytes) => allowsTable || bytes === 0);
          return [solveOrRecall([a, b], budget, remembered), budget.spent];
        };

        expect(outcome(known)).toEqual(outcome(new Map()));
      },
    ),
    runs(share(200)),
  );
}, 0);
