import fc from 'fast-check';
import { expect, test } from 'vitest';
import { odds } from '../../../../core/api/odds.js';
import { playTournament } from '../../../../core/api/play.js';
import { readRoster } from '../../../../core/api/read.js';
import { seededDice } from '../../../../core/dice.js';
import { isStalemate } from '../../../../core/wizards/duel/stalemate.js';
import { narrateUpset } from '../../../../core/wizards/odds/narrate.js';
import { samplePairing } from '../../../../core/wizards/odds/sample.js';
import { solvePairing, solveStates, startingState } from '../../../../core/wizards/odds/solver/solve.js';
import { biggestUpset, lowPointOf } from '../../../../core/wizards/odds/upset.js';
import { winChances } from '../../../../core/wizards/odds/win-chances.js';
import { Budget } from '../../../../core/sampling/budget.js';
import { wilsonInterval } from '../../../../core/sampling/interval.js';
import { replayBattle } from '../../../../core/wizards/tournament/tournament.js';
import { fieldedCompetitor, runs, share, smallCompetitor } from '../../../support/arbitraries.js';
import { playedOdds } from '../../../support/every-roll.js';
import { file, projectFile } from '../../../support/files.js';
import { EVERYTHING } from '../../../support/programs.js';
import { competitor, playRoundRobin, REFERENCE_PAIRINGS, times, valueOf } from '../../../support/rosters.js';

const HEALER = { heals: [{ chance: 1, mostHealed: 1, threshold: 2 }] };

const solve = (pairing) => solvePairing(pairing, new Budget(1e9));
const near = (value, error = 1e-9) =>
  expect.toSatisfy((other) => Math.abs(other - value) <= error, `within ${error} of ${value}`);

test.for(['plain', 'misses', 'every-field', 'edges'])('every pairing of %s is exact, to 1e-9', (name) => {
  const { pairs } = valueOf(odds(projectFile(`test/cases/odds/${name}.txt`), { advice: false }));

  expect(pairs).toEqual(
    REFERENCE_PAIRINGS.filter(({ roster }) => roster === name).map(
      ({ a, b, winA, winB, draw, meanRounds }) => ({
        a,
        b,
        method: 'exact',
        winA: near(winA),
        winB: near(winB),
        draw: near(draw),
        meanRounds: near(meanRounds, 1e-9 * Math.max(1, meanRounds)),
      }),
    ),
  );
});

test('on random small pairings, the solver and the played engine agree', () => {
  let compared = 0;
  fc.assert(
    fc.property(smallCompetitor(), smallCompetitor(), (a, b) => {
      const exact = solvePairing([a, b], new Budget(2e7));
      if (!exact) return;
      const played = samplePairing(
        [a, b],
        seededDice('agree'),
        (battles, rounds) => battles < 8000 && rounds < 200_000,
      );
      compared++;

      for (const key of ['winA', 'winB', 'draw']) {
        expect(played[key]).toEqual(
          near(
            exact[key],
            5 * Math.sqrt((exact[key] * (1 - exact[key])) / played.samples) + 3 / played.samples,
          ),
        );
      }
      // A rare endless battle can carry the mean of a sample. The next test holds pairings with draws, and exactly.
      if (exact.draw > 0) return;
      expect(played.meanRounds).toEqual(
        near(exact.meanRounds, (8 * exact.meanRounds) / Math.sqrt(played.samples)),
      );
    }),
    runs(share(400)),
  );
  expect(compared).toBeGreaterThan(share(300));
}, 0);

test('with a few hit points, the solver has the chances and the mean rounds of the engine under every roll, to 1e-9', () => {
  const seen = { drawsPossible: 0 };
  fc.assert(
    fc.property(fieldedCompetitor({ mostHp: 6 }), fieldedCompetitor({ mostHp: 6 }), (a, b) => {
      const exact = solvePairing([a, b], new Budget(2e7));
      fc.pre(exact !== undefined);
      const { winA, winB, draw, meanRounds } = playedOdds([a, b], { d100Step: 20 });
      // A battle in which nothing can happen is called off before its first round.
      const rounds = isStalemate([a, b]) && draw > 1 - 1e-9 && meanRounds > 9999 ? 0 : meanRounds;
      seen.drawsPossible += Number(exact.draw > 0 && exact.draw < 1);

      expect(exact).toEqual({
        winA: near(winA),
        winB: near(winB),
        draw: near(draw),
        meanRounds: near(rounds, 1e-9 * Math.max(1, rounds)),
      });
    }),
    runs(share(300)),
  );
  expect(seen.drawsPossible).toBeGreaterThan(share(10));
}, 0);

test('going forward and going backward agree, to 1e-9', () => {
  fc.assert(
    fc.property(smallCompetitor(), smallCompetitor(), (...pairing) => {
      const [backward] = solveStates(pairing, [startingState(pairing)], new Budget(5e6)) ?? [];
      fc.pre(backward !== undefined);

      expect(solve(pairing)).toMatchObject({
        winA: near(backward.winA),
        winB: near(backward.winB),
        draw: near(backward.draw),
      });
    }),
    runs(share(300)),
  );
}, 0);

test.for([
  [
    'POW: 13\nDEF: 30\nHP: 8\nATT: 100 8 Bolt\nHEAL_SPELL: 97 1 20',
    'POW: 16\nDEF: 7\nHP: 8\nENVIRONMENTAL: 97 1 3 Fog',
  ],
  [
    'POW: 191\nDEF: 33\nHP: 8\nATT: 47 20 Bolt\nHEAL_SPELL: 96 13 157\nENVIRONMENTAL: 2 4 1 Fog',
    'POW: 16\nDEF: 1\nHP: 3\nENVIRONMENTAL: 100 1 4 Fog',
  ],
  [
    'POW: 9\nDEF: 13\nHP: 6\nENVIRONMENTAL: 100 3 4 Fog\nWIMPY_CHANCE: 2 13',
    'POW: 18\nDEF: 27\nHP: 8\nATT: 98 6 Bolt\nHEAL_SPELL: 100 4 16\nENVIRONMENTAL: 100 1 3 Fog',
  ],
])('healing against a spell that keeps time, where leaps overshoot, is solved: %#', ([a, b]) => {
  const pairing = valueOf(readRoster(file(`Name: A\n${a}\nName: B\n${b}`)));
  const [{ winA, winB, meanRounds }] = solveStates(pairing, [startingState(pairing)], new Budget(1e9));

  expect(solvePairing(pairing, new Budget(2e7))).toMatchObject({
    winA: near(winA),
    winB: near(winB),
    meanRounds: near(meanRounds, 1e-8 * meanRounds),
  });
});

test.runIf(EVERYTHING)('every pairing of a field of 32 fair wizards is exact', () => {
  const { pairs } = valueOf(odds(projectFile('test/cases/fair/field.txt'), { advice: false }));

  expect(pairs.map(({ method }) => method)).toEqual(times(496, () => 'exact'));
});

test('swapping the sides swaps the chances, to 1e-9', () => {
  fc.assert(
    fc.property(smallCompetitor(), smallCompetitor(), (a, b) => {
      const [one, other] = [
        [a, b],
        [b, a],
      ].map((pairing) => solvePairing(pairing, new Budget(5e6)));
      fc.pre(one !== undefined && other !== undefined);

      expect([one.winA, one.winB]).toEqual([near(other.winB), near(other.winA)]);
    }),
    runs(share(200)),
  );
}, 0);

test('the round cap is counted: a 1% chance of a hit each round, 100 times over, is a binomial tail', () => {
  const drip = competitor({ def: 99, environmentals: [{ chance: 1, damage: 1, rounds: 1, name: 'Drip' }] });
  let [term, below] = [0.99 ** 10_000, 0];
  for (let hits = 0; hits < 100; hits++)
    [below, term] = [below + term, (term * (10_000 - hits) * 0.01) / ((hits + 1) * 0.99)];

  expect(solve([drip, competitor({ def: 99, hp: 100 })])).toMatchObject({
    winA: near(1 - below),
    winB: 0,
    draw: near(below),
  });
});

test.runIf(EVERYTHING)('a live win chance knows how many rounds are left', () => {
  const pairing = [
    competitor({ def: 99, environmentals: [{ chance: 1, damage: 1, rounds: 1, name: 'Drip' }] }),
    competitor({ def: 99, hp: 1 }),
  ];
  const rare = [{ ...pairing[0], attacks: [{ chance: 99, mostDamage: 1, name: 'Dud' }] }, pairing[1]];

  const chances = solveStates(
    rare,
    times(10_000, () => startingState(rare)),
    new Budget(1e9),
  );

  expect([chances[0].winA, chances[9999].winA]).toEqual([near(1 - 0.9999 ** 10_000), near(0.0001)]);
});

test('long battles that surely end, and those that surely do not, are exact too', () => {
  expect(solve(times(2, () => competitor({ hp: 700, def: 15 })))).toMatchObject({
    winA: near(0.5),
    draw: 0,
    meanRounds: expect.toSatisfy((rounds) => rounds > 400),
  });
  expect(solve(times(2, () => competitor({ hp: 1_000_000 })))).toEqual({
    winA: 0,
    winB: 0,
    draw: 1,
    meanRounds: 10_000,
  });
});

test("Wilson's interval has its published value", () => {
  expect(wilsonInterval(81, 263)).toEqual([near(0.2553, 1e-4), near(0.3662, 1e-4)]);
});

const EVERY_FIELD = REFERENCE_PAIRINGS.find(({ roster }) => roster === 'every-field');

test('win chances start at the odds and end at the outcome', () => {
  const replay = replayBattle(playRoundRobin(EVERY_FIELD.pairing, 'live'), 0);

  const chances = winChances(replay);

  expect([chances.length, chances[0], chances.at(-1)[replay.outcome.winner]]).toEqual([
    replay.rounds.length + 1,
    [near(EVERY_FIELD.winA), near(EVERY_FIELD.winB)],
    1,
  ]);
});

test('a win chance is fair whatever the seed: those who had one after round 2 win that often', () => {
  const fog = { environmentals: [{ chance: 40, damage: 3, rounds: 4, name: 'Fog' }] };
  const pairing = [competitor({ hp: 14, def: 14, ...fog }), competitor({ hp: 22, def: 12, pow: 14 })];
  const seen = times(3000, (seed) => replayBattle(playRoundRobin(pairing, `fair ${seed}`), 0))
    .filter(({ rounds }) => rounds.length > 2)
    .map((replay) => ({ chance: winChances(replay)[2][0], won: Number(replay.outcome.winner === 0) }));

  seen.sort((x, y) => x.chance - y.chance);
  for (const group of [seen.slice(0, seen.length / 2), seen.slice(seen.length / 2)]) {
    const surprise = group.reduce((sum, { chance, won }) => sum + won - chance, 0);
    expect(Math.abs(surprise)).toBeLessThan(2 * Math.sqrt(group.length));
  }
});

test('a pairing that is too large has no live chances', () => {
  expect(
    winChances(
      replayBattle(
        playRoundRobin(
          times(2, () => competitor({ hp: 5000, ...HEALER })),
          's',
        ),
        0,
      ),
    ),
  ).toBeUndefined();
});

test('the biggest upset is the lowest chance that any winner had', () => {
  const tournament = playRoundRobin(
    times(5, (index) => competitor({ name: `W${index}`, hp: 12 + index, def: 15 })),
    'upset',
  );
  const lowest = Math.min(
    ...tournament.battles.flatMap(({ winner }, index) =>
      winChances(replayBattle(tournament, index)).map((both) => both[winner]),
    ),
  );

  const search = biggestUpset(tournament);

  expect(search).toMatchObject({ upset: { chance: lowest }, solved: 10, decided: 10 });
  expect(narrateUpset(search)).toMatch(
    /^Biggest (upset|comeback): W\d beat W\d in battle \d+\. .*chance was \d+%/,
  );
  expect(
    narrateUpset(biggestUpset(playRoundRobin([competitor(), competitor({ def: 99 })], 's'))),
  ).toBeUndefined();
});

test('a win from 40% is an upset, and one from just above is not', () => {
  const from = (chance) =>
    lowPointOf(
      [
        [0.6, 0.4],
        [chance, 1 - chance],
        [1, 0],
      ],
      0,
    );
  const duel = valueOf(playTournament(projectFile('examples/duel.txt'), { seed: '3' }));

  expect([from(0.4), from(0.401)]).toEqual([{ chance: 0.4, afterRound: 1 }, null]);
  expect(narrateUpset(biggestUpset(duel))).toBeUndefined();
});

test('live chances take only a small table, though the odds of the same pairing are exact', () => {
  const twins = (hp) => times(2, () => competitor({ hp, pow: 12, def: 15, ...HEALER }));
  const live = (hp) => winChances(replayBattle(playRoundRobin(twins(hp), 's'), 0));

  expect([live(60)[0][0], live(700), solve(twins(700)).winA]).toEqual([near(0.5), undefined, near(0.5)]);
});
