import { createHash } from 'node:crypto';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { seededDice } from '../../core/dice.js';
import { times } from '../support/rosters.js';

/** How many standard deviations the counts are from a uniform spread, by Pearson's chi-squared. */
function unevenness(values, kinds) {
  const counts = times(kinds, () => 0);
  for (const value of values) counts[value]++;
  const expected = values.length / kinds;
  const chiSquared = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  return Math.abs(chiSquared - (kinds - 1)) / Math.sqrt(2 * (kinds - 1));
}

test("a stream is seedrandom's xor128, seeded with the SHA-256 of the seed and both positions", () => {
  const reference = seedrandom.xor128(createHash('sha256').update('["seed",0,1]').digest('hex'));
  const dice = seededDice('seed', 0, 1);

  expect(times(1000, () => dice.roll(100))).toEqual(times(1000, () => Math.floor(reference() * 100) + 1));
});

test.for([2, 5, 20, 50, 100, 999])('a d%i shows every face equally often', (sides) => {
  const dice = seededDice('fair', sides);

  expect(
    unevenness(
      times(200_000, () => dice.roll(sides) - 1),
      sides,
    ),
  ).toBeLessThan(4);
});

test('the draws that would favour some faces of a huge die are thrown again', () => {
  // Without that, every third face of this die would be twice as likely.
  const dice = seededDice('huge');

  expect(
    unevenness(
      times(60_000, () => dice.roll(3 * 2 ** 29) % 3),
      3,
    ),
  ).toBeLessThan(4);
});

test.for([
  { between: 'neighbouring seeds', streams: (n) => [seededDice(`${n}`, 0, 1), seededDice(`${n + 1}`, 0, 1)] },
  {
    between: 'two battles of a tournament',
    streams: (n) => [seededDice(`s${n}`, 0, 1), seededDice(`s${n}`, 1, 2)],
  },
])('coin flips are independent between $between, at each of the first eight rolls', ({ streams }) => {
  const flips = times(4000, (n) => {
    const [one, other] = streams(2 * n);
    return times(8, () => 2 * one.roll(2) + other.roll(2) - 3);
  });

  expect(
    Math.max(
      ...times(8, (roll) =>
        unevenness(
          flips.map((pair) => pair[roll]),
          4,
        ),
      ),
    ),
  ).toBeLessThan(4);
});
