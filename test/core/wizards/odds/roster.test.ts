import { expect, test } from 'vitest';
import { odds, writeOdds } from '../../../../core/api/odds.js';
import { readRoster } from '../../../../core/api/read.js';
import { advise, STATS } from '../../../../core/wizards/odds/advice.js';
import { idleLines } from '../../../../core/wizards/odds/idle-lines.js';
import { solveOrRecall } from '../../../../core/wizards/odds/known-pairings.js';
import { solvePairing } from '../../../../core/wizards/odds/solver/solve.js';
import { Budget } from '../../../../core/sampling/budget.js';
import { file, projectFile } from '../../../support/files.js';
import { competitor, REFERENCE_PAIRINGS, rosterText, times, valueOf } from '../../../support/rosters.js';

const solve = (pairing) => solveOrRecall(pairing, new Budget(1e9), new Map());
const changed = (pairing, name, stat, to) =>
  pairing.map((side) => (side.name === name ? { ...side, [stat]: to } : side));
const gap = ({ winA, winB }) => Math.abs(winA - 0.5) + Math.abs(winB - 0.5);

const ADVISED = REFERENCE_PAIRINGS.filter(
  ({ roster, meanRounds, b }) => roster !== 'every-field' && meanRounds > 0 && !b.startsWith('Stone'),
);

test.for(ADVISED)(
  'the advice on $a against $b holds when it is followed, and no single change does better',
  ({ pairing }) => {
    const now = solve(pairing);
    const { worth, change, complete } = advise(pairing, now, new Budget(1e9));

    for (const [side, { name, ...gains }] of worth.entries()) {
      const key = side === 0 ? 'winA' : 'winB';
      for (const stat of STATS)
        expect(solve(changed(pairing, name, stat, pairing[side][stat] + 1))[key] - now[key]).toBeCloseTo(
          gains[stat],
          9,
        );
    }
    expect(change).toMatchObject(solve(changed(pairing, change.name, change.stat, change.to)));

    const everyChange = pairing.flatMap(({ name }) =>
      STATS.flatMap((stat) =>
        times(50, (value) => changed(pairing, name, stat, value + Number(stat === 'hp'))),
      ),
    );
    const solved = everyChange.flatMap((variant) => solvePairing(variant, new Budget(3e6)) ?? []);
    expect([complete, gap(change) <= Math.min(...solved.map(gap)) + 2e-9]).toEqual([true, true]);
  },
);

test('where draws are common, the advice looks beyond the change of lead', () => {
  const text = `Name: A\nPOW: 6\nDEF: 21\nHP: 2\nATT: 80 11 Bolt\nHEAL_SPELL: 20 7 19\nWIMPY_CHANCE: 100 16
Name: B\nPOW: 13\nDEF: 14\nHP: 5\nWIMPY_CHANCE: 50 16`;

  expect(valueOf(odds(file(text))).advice.pairs[0].change).toMatchObject({ name: 'A', stat: 'pow', to: 19 });
});

test('an even pairing needs no change', () => {
  const twins = [competitor({ name: 'A' }), competitor({ name: 'B' })];

  expect(advise(twins, solve(twins), new Budget(1e9)).change).toBeNull();
});

test('lines that can never matter are pointed out, and no others', () => {
  const text = `Name: A\nPOW: 20\nDEF: 3\nATT: 0 1 Never\nATT: 100 5 Sure\nATT: 50 5 Behind\nENVIRONMENTAL: 50 1 1 Fog
HEAL_SPELL: 100 1 10\nHEAL_SPELL: 50 1 10\nHEAL_SPELL: 50 1 11\nWIMPY_CHANCE: 50 1
Name: B\nPOW: 3\nDEF: 21\nHEAL_SPELL: 100 1 41
Name: C\nPOW: 3\nDEF: 4\nATT: 50 5 Fine`;

  expect(
    idleLines(valueOf(readRoster(file(text)))).map(({ name, what, why }) => `${name}/${what}: ${why}`),
  ).toEqual([
    'A/DEF 3: stops no attack',
    'A/Never: no chance',
    'A/Behind: behind a certain spell',
    'A/Fog: behind a certain spell',
    'A/HEAL_SPELL line 2: behind a certain line',
    'A/WIMPY_CHANCE line 1: threshold too low',
    'B/B: hurts nobody',
  ]);
});

test('three or more are ranked by expected wins', () => {
  const result = valueOf(odds(projectFile('test/cases/odds/edges.txt'), { advice: false }));
  const coward = REFERENCE_PAIRINGS.reduce(
    (sum, { a, b, winA, winB }) => sum + (a === 'Coward' ? winA : b === 'Coward' ? winB : 0),
    0,
  );

  expect(result.ranking.map(({ name }) => name)).toEqual([
    'Fog Weaver',
    'Overhealer',
    'Coward',
    'Stone Two',
    'Stone One',
    'Wild Caster',
  ]);
  expect(result.ranking[2].expectedWins).toBeCloseTo(coward, 8);
});

test('a pairing over the budget is sampled, says so, and always gets the same answer', () => {
  const roster = file(
    `${rosterText(1, 'POW: 12\nDEF: 15\nHP: 3000')}Name: B\nPOW: 12\nDEF: 15\nHP: 3000\nHEAL_SPELL: 1 1 2`,
  );
  const result = valueOf(odds(roster));
  const [{ method, interval }] = result.pairs;

  expect([method, interval.winA[0] < 0.5 && 0.5 < interval.winA[1]]).toEqual(['sampled', true]);
  expect(writeOdds(result)).toMatch(
    /\(\d+\.\d+% to \d+\.\d+%\)[^]*Sampled from [\d,]+ battles, with 95% intervals[^]*No advice: /,
  );
  expect(valueOf(odds(roster))).toEqual(result);
});

test('sample plays exactly that many battles a pairing, by its seed, and gives no advice', () => {
  const sampled = (seed) => valueOf(odds(projectFile('examples/wizards.txt'), { sample: 500, seed }));

  expect(sampled('a').pairs.map(({ samples }) => samples)).toEqual(times(6, () => 500));
  expect(sampled('a').advice).toBeUndefined();
  expect(sampled('a').pairs).not.toEqual(sampled('b').pairs);
});

test('the largest plain roster is all exact', () => {
  const { pairs } = valueOf(odds(file(rosterText(100)), { advice: false }));

  expect(pairs.filter(({ method }) => method === 'exact')).toHaveLength(4950);
});
