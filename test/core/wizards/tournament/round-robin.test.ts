import { expect, test } from 'vitest';
import { narrate, playTournament, summarise } from '../../../../core/index.js';
import { everyPair } from '../../../../core/wizards/tournament/formats/round-robin.js';
import { hitPercentage, standings } from '../../../../core/wizards/tournament/standings.js';
import { replayBattle } from '../../../../core/wizards/tournament/tournament.js';
import { file, projectFile } from '../../../support/files.js';
import {
  competitor,
  playRoundRobin,
  REFERENCE_PAIRINGS,
  rosterText,
  times,
  valueOf,
} from '../../../support/rosters.js';

test('neighbours fight first, then those two apart', () => {
  expect(everyPair(4).map(({ a, b }) => `${a}-${b}`)).toEqual(['0-1', '1-2', '2-3', '0-2', '1-3', '0-3']);
});

test('a battle does not depend on the others: a new competitor leaves it as it was', () => {
  const play = (size) =>
    playRoundRobin(
      times(size, () => competitor()),
      'seed',
    ).battles;

  expect(play(5).filter(({ b }) => b < 4)).toEqual(play(4));
  expect(
    new Set(play(5).map(({ hits, rounds, winner }) => [...hits, rounds, winner].join())).size,
  ).toBeGreaterThan(3);
});

test.for(REFERENCE_PAIRINGS)(
  'over many seeds, $a against $b agrees with the reference odds',
  ({ pairing, winA, winB, meanRounds }) => {
    const seeds = meanRounds > 1000 ? 100 : 6000;
    const battles = times(seeds, (seed) => playRoundRobin(pairing, String(seed)).battles[0]);
    const mean = (of) => battles.reduce((sum, battle) => sum + of(battle), 0) / seeds;
    const played = mean(({ rounds }) => rounds);

    for (const [side, chance] of [winA, winB].entries()) {
      expect(Math.abs(mean(({ winner }) => Number(winner === side)) - chance)).toBeLessThanOrEqual(
        4 * Math.sqrt((chance * (1 - chance)) / seeds),
      );
    }
    expect(Math.abs(played - meanRounds)).toBeLessThanOrEqual(
      0.1 + 4 * Math.sqrt(mean(({ rounds }) => (rounds - played) ** 2) / seeds),
    );
  },
);

/** `results` holds "A>B" for a win and "A=B" for a draw. */
function places(...results) {
  const position = (letter) => letter.charCodeAt(0) - 65;
  const battles = everyPair(4).map(({ a, b }) => {
    const [first, sign] = results.find(
      (result) =>
        [result[0], result[2]]
          .map(position)
          .sort((x, y) => x - y)
          .join() === [a, b].join(),
    );
    return {
      a,
      b,
      winner: sign === '>' ? Number(position(first) === b) : null,
      attacks: [0, 0],
      hits: [0, 0],
    };
  });
  const competitors = ['A', 'B', 'C', 'D'].map((name) => competitor({ name }));
  return standings({ competitors, battles })
    .map(({ place, name }) => `${place}${name}`)
    .join(' ');
}

test('standings go by wins, then draws, then wins among those level, and equals share a place', () => {
  expect(places('B>A', 'B>C', 'D>B', 'A>C', 'A>D', 'C>D')).toBe('1B 2A 3C 4D');
  expect(places('A>B', 'C>A', 'D>A', 'B>C', 'B=D', 'C=D')).toBe('1D 2B 3C 4A');
  expect(places('A>B', 'B>C', 'C>A', 'A>D', 'B>D', 'C>D')).toBe('1A 1B 1C 4D');
});

test('hit percentage rounds down, and is n/a with no attack', () => {
  expect([hitPercentage(2, 3), hitPercentage(0, 4), hitPercentage(0, 0)]).toEqual(['66%', '0%', 'n/a']);
});

test('neither the log nor the summary shows a decimal point', () => {
  const record = valueOf(playTournament(projectFile('test/cases/odds/edges.txt'), { seed: 'x' }));

  expect([...narrate(record), summarise(record)].join('')).not.toMatch(/\d\.\d/);
});

test('2,000,000 rounds are played, and one more is refused by name', () => {
  // Each of 20 plays 10,000 rounds against each of 10 walls. All other battles are stalemates.
  const drips = rosterText(20, 'POW: 5\nDEF: 99\nHP: 1', (index) => `Drip ${index}`);
  const walls = rosterText(10, 'POW: 0\nDEF: 14\nHP: 1000000');
  const oneMore = 'Name: Quitter\nPOW: 0\nDEF: 99\nWIMPY_CHANCE: 100 99';

  expect(
    valueOf(playTournament(file(drips + walls), { seed: 's' })).battles.reduce(
      (sum, { rounds }) => sum + rounds,
      0,
    ),
  ).toBe(2_000_000);
  expect(playTournament(file(drips + walls + oneMore), { seed: 's' }).problems[0].message).toContain(
    'limit of 2,000,000 rounds',
  );
});

test('a seed may have 100 characters, and not 101', () => {
  const play = (length) => playTournament(file(rosterText(2)), { seed: '🎲'.repeat(length) });

  expect([play(100).ok, play(101).problems[0].message]).toEqual([
    true,
    expect.stringContaining('limit of 100 characters'),
  ]);
});

test('where a corrected rule gives another outcome, the stored one stands, and the log says why', () => {
  const record = valueOf(playTournament(file(rosterText(2)), { seed: 's' }));
  record.battles[0].winner = 1 - record.battles[0].winner;

  expect(replayBattle(record, 0)).toMatchObject({ rounds: [], rulesChanged: true });
  expect([...narrate(record)].join('')).toMatch(
    new RegExp(`A rule has been corrected.*\\nWizard ${record.battles[0].winner} has won`),
  );
});
