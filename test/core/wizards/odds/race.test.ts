import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { odds } from '../../../../core/api/odds.js';
import { readRoster } from '../../../../core/api/read.js';
import { advise } from '../../../../core/wizards/odds/advice.js';
import { chanceToStay, highestFleeHp } from '../../../../core/wizards/duel/turn-outcomes.js';
import { isRace, solveRace } from '../../../../core/wizards/odds/solver/race.js';
import { solvePairing, spacesOf, startingState } from '../../../../core/wizards/odds/solver/solve.js';
import { TableSolver } from '../../../../core/wizards/odds/solver/table-solver.js';
import { winChances } from '../../../../core/wizards/odds/win-chances.js';
import { writeRoster } from '../../../../core/wizards/roster/write.js';
import { Budget } from '../../../../core/sampling/budget.js';
import { replayBattle } from '../../../../core/wizards/tournament/tournament.js';
import { runs, share, smallCompetitor } from '../../../support/arbitraries.js';
import { file } from '../../../support/files.js';
import { competitor, playRoundRobin, times, valueOf } from '../../../support/rosters.js';
import { GIANT } from '../../../support/slow-rosters.js';

const near = (value, error = 1e-9) =>
  expect.toSatisfy((other) => Math.abs(other - value) <= error, `within ${error} of ${value}`);
const like = ({ winA, winB, meanRounds }) => ({
  winA: near(winA),
  winB: near(winB),
  meanRounds: near(meanRounds, 1e-9 * Math.max(1, meanRounds)),
});
const racer = () => smallCompetitor().map((one) => ({ ...one, heals: [] }));
const unlimited = () => new Budget(Infinity);
const playedStates = (pairing) =>
  replayBattle(playRoundRobin(pairing, 's'), 0).rounds.map(({ before }) => before);

test('a race has the chances and the mean rounds of the table, from every state of a played battle', () => {
  fc.assert(
    fc.property(racer(), racer(), (a, b) => {
      const spaces = spacesOf([a, b]);
      const states = playedStates([a, b]).slice(0, 30);
      const byTable = states.length > 0 && new TableSolver(...spaces).solve(states, new Budget(5e6));
      fc.pre(Boolean(byTable));

      expect([isRace(...spaces), solveRace(...spaces, states, unlimited())]).toEqual([
        true,
        byTable.map(like),
      ]);
    }),
    runs(share(300)),
  );
}, 0);

test('where the round cap decides, a race agrees with the table, late in the battle too', () => {
  const rare = fc.record({
    hp: fc.integer({ min: 1, max: 3 }),
    flees: fc.integer({ min: 0, max: 1 }),
    rounds: fc.integer({ min: 1, max: 2 }),
  });
  const slow = ({ hp, flees, rounds }) =>
    competitor({
      hp,
      def: 99,
      attacks: [{ chance: 99, mostDamage: 1, name: 'Dud' }],
      environmentals: [{ chance: 1, damage: 1, rounds, name: 'Drip' }],
      wimpyChances: [{ chance: flees, threshold: hp }],
    });
  fc.assert(
    fc.property(rare, rare, (...sides) => {
      const pairing = sides.map(slow);
      const states = times(200, () => startingState(pairing));
      const [byRace, byTable] = [
        solveRace(...spacesOf(pairing), states, unlimited()),
        new TableSolver(...spacesOf(pairing)).solve(states, unlimited()),
      ];

      expect(byRace).toEqual(byTable.map(like));
      expect(1 - byRace[199].winA - byRace[199].winB).toBeGreaterThan(1 - byRace[0].winA - byRace[0].winB);
    }),
    runs(4),
  );
});

test('with hundreds of hit points and wide dice, a race agrees with the table, from every state of a played battle', () => {
  const pairing = [
    competitor({
      hp: 400,
      def: 15,
      attacks: [{ chance: 30, mostDamage: 40, name: 'Bolt' }],
      wimpyChances: [{ chance: 5, threshold: 100 }],
    }),
    competitor({ hp: 700, def: 15, environmentals: [{ chance: 20, damage: 3, rounds: 2, name: 'Fog' }] }),
  ];
  const [start, states] = [startingState(pairing), playedStates(pairing)];

  expect(solveRace(...spacesOf(pairing), [start], unlimited())).toEqual([
    like(new TableSolver(...spacesOf(pairing)).solveStart(start, unlimited())),
  ]);
  expect(solveRace(...spacesOf(pairing), states, unlimited())).toEqual(
    new TableSolver(...spacesOf(pairing)).solve(states, unlimited()).map(like),
  );
});

function workToSolve(giant) {
  const [pairing, budget] = [[competitor({ def: 15, ...giant }), competitor({ def: 15 })], unlimited()];
  expect(solveRace(...spacesOf(pairing), [startingState(pairing)], budget)[0].meanRounds).toBeLessThan(30);
  return budget.spent;
}

test('a short race costs the same whatever hit points its damage never reaches', () => {
  expect(workToSolve({ hp: 30_000 })).toBe(workToSolve({ hp: 10_000 }));
});

test('a race is charged for every level at which a side may flee', () => {
  const wimpyChances = [{ chance: 100, threshold: 100_001 }];

  expect(workToSolve({ hp: 100_000, wimpyChances })).toBeGreaterThan(8 * 100_000);
});

const fog = (rounds, damage = 0) => [{ chance: 10, damage, rounds, name: 'Fog' }];

test('a race is charged for every state of a lasting spell, before it sets them up', () => {
  const [pairing, budget] = [[competitor({ environmentals: fog(10_000) }), competitor()], new Budget(1e6)];

  expect([solveRace(...spacesOf(pairing), [startingState(pairing)], budget), budget.spent]).toEqual([
    undefined,
    0,
  ]);
});

test('telling a race does not list the million states of a lasting spell', () => {
  const spaces = spacesOf([competitor({ environmentals: fog(1_000_000) }), competitor()]);
  const listing = vi.spyOn(spaces[0], 'spells');

  expect([spaces[0].spellCount, isRace(...spaces), listing.mock.calls]).toEqual([1_000_000, true, []]);
});

test('a long spell beside many attacks runs out of work, with no overflow of the stack', () => {
  const attacks = times(16, (at) => ({ chance: 5, mostDamage: at + 5, name: `Bolt${at}` }));
  const pairing = [competitor({ attacks, environmentals: fog(19_000) }), competitor()];
  const budget = new Budget(90e6);

  expect(solveRace(...spacesOf(pairing), [startingState(pairing)], budget)).toBeUndefined();
  expect(budget.spent).toBeGreaterThan(80e6);
});

test('a race asks only for the memory that its damage reaches, and stops when it may not have more', () => {
  const solve = (damage) => {
    const pairing = [
      competitor({ hp: 1_000_000, def: 15 }),
      competitor({ def: 15, environmentals: fog(7, damage) }),
    ];
    return solveRace(
      ...spacesOf(pairing),
      [startingState(pairing)],
      new Budget(Infinity, (bytes) => bytes < 1e6),
    );
  };

  expect([solve(2)[0].winA, solve(10_000)]).toEqual([near(1), undefined]);
});

test('a side may flee exactly at the hit points up to its highestFleeHp', () => {
  fc.assert(
    fc.property(smallCompetitor(), fc.integer({ min: 1, max: 20 }), (one, hp) => {
      expect(chanceToStay(one, hp) < 1).toBe(hp <= highestFleeHp(one));
    }),
    runs(300),
  );
});

test.for([
  [{ chance: 10, mostHealed: 5, threshold: 2 }, false],
  [{ chance: 10, mostHealed: 5, threshold: 99 }, false],
  [{ chance: 0, mostHealed: 5, threshold: 20 }, true],
  [{ chance: 10, mostHealed: 5, threshold: 1 }, true],
])('with the heal %j, whether it is a race is %s', ([heal, expected]) => {
  expect(isRace(...spacesOf([competitor({ def: 15, heals: [heal] }), competitor({ def: 15 })]))).toBe(
    expected,
  );
});

test('twins of 10,000 hit points are exact, and twins of 2,000 have live chances', () => {
  const twins = (hp) => times(2, (at) => competitor({ name: `W${at}`, hp, pow: 12, def: 15 }));

  expect(valueOf(odds(file(writeRoster(twins(10_000))), { advice: false })).pairs).toMatchObject([
    { method: 'exact', winA: near(0.5) },
  ]);
  expect(winChances(replayBattle(playRoundRobin(twins(2000), 's'), 0))[0]).toEqual([near(0.5), near(0.5)]);
});

test('a side that cannot fall before the round cap costs nothing, and one that just can is still counted', () => {
  const gnat = competitor({ pow: 30, def: 0, hp: 40 });
  const solved = (hp) => {
    const pairing = [competitor({ pow: 0, def: 0, hp }), { ...gnat, def: 100 }];
    const budget = unlimited();
    return { ...solveRace(...spacesOf(pairing), [startingState(pairing)], budget)[0], work: budget.spent };
  };

  // The gnat always hits, for 7 or 8.
  expect([solved(80_001).winB, solved(70_000).winB]).toEqual([0, near(1)]);
  expect(solved(80_001).work).toBeLessThan(solved(70_000).work / 5);
});

test('advice on a giant does not search the changes that cannot fell it', () => {
  const pairing = valueOf(readRoster(file(GIANT)));
  const budget = unlimited();

  const { change } = advise(pairing, solvePairing(pairing, unlimited()), budget);

  expect([change.name, change.stat, change.to, budget.spent < 100e6]).toEqual(['Giant', 'hp', 40, true]);
});

test('where no change lets the underdog win, the search is not cut short, and finds one that brings draws', () => {
  const harmless = competitor({ pow: 0, def: 15, attacks: [{ chance: 100, mostDamage: 1, name: 'Poke' }] });
  const pairing = [competitor({ pow: 12, def: 15, hp: 1_000_000 }), harmless];

  const { change } = advise(pairing, solvePairing(pairing, unlimited()), unlimited());

  expect(change).toMatchObject({ stat: 'hp', from: 40, to: 24_616, winB: 0 });
});
