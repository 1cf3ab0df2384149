import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { odds, writeOdds } from '../../../../core/api/odds.js';
import { playTournament } from '../../../../core/api/play.js';
import { readRoster } from '../../../../core/api/read.js';
import { summarise } from '../../../../core/api/summarise.js';
import { stagesOf } from '../../../../core/wizards/tournament/bracket.js';
import { firstSeats } from '../../../../core/wizards/tournament/formats/knockout.js';
import { narrateSequel } from '../../../../core/wizards/tournament/narrate.js';
import { standings } from '../../../../core/wizards/tournament/standings.js';
import { placesIn, playBattles } from '../../../../core/wizards/tournament/tournament.js';
import { runs } from '../../../support/arbitraries.js';
import { DRAWERS, SIX, SIX_SEED } from '../../../support/draws.js';
import { file, read, ROOT } from '../../../support/files.js';
import { localFunctions } from '../../../support/functions.js';
import { runCli } from '../../../support/processes.js';
import { competitor, rosterText, times, valueOf } from '../../../support/rosters.js';

const knockoutOf = (roster, seed = 's') =>
  valueOf(playTournament(typeof roster === 'string' ? file(roster) : roster, { seed, format: 'knockout' }));

test('eight seats are 1 8 4 5 2 7 3 6, and the first in the file get the byes', () => {
  const seats = (entrants) =>
    firstSeats(entrants)
      .map((seat) => (seat === null ? '-' : seat + 1))
      .join(' ');

  expect([seats(8), seats(5), seats(2)]).toEqual(['1 8 4 5 2 7 3 6', '1 - 4 5 2 - 3 -', '1 2']);
});

test.for(times(99, (index) => index + 2))(
  'a knockout of %i has byes only in its first stage, one champion, and a place for everyone',
  (size) => {
    fc.assert(
      fc.property(fc.string(), fc.nat(60), (seed, wimpy) => {
        const competitors = times(size, (index) =>
          competitor({ name: `W${index}`, hp: 5, wimpyChances: [{ chance: wimpy, threshold: 9 }] }),
        );
        const tournament = playBattles({ schedule: 'knockout', seed, competitors });
        const stages = stagesOf(tournament);
        const places = placesIn(tournament);
        const depth = Math.ceil(Math.log2(size));

        expect(stages.map(({ byes }) => byes.toSorted((x, y) => x - y))).toEqual(
          times(depth, (stage) => (stage === 0 ? times(2 ** depth - size, Number) : [])),
        );
        expect(stages.flatMap(({ matches }) => matches.flatMap(({ battles }) => battles))).toEqual([
          ...tournament.battles.keys(),
        ]);
        let left = [...competitors.keys()];
        stages.forEach(({ matches, byes }, index) => {
          const losers = matches.map(({ a, b, winner }) => (winner === a ? b : a));
          expect([...byes, ...matches.flatMap(({ a, b }) => [a, b])].sort((x, y) => x - y)).toEqual(left);
          expect(losers.map((loser) => places[loser])).toEqual(
            losers.map(() => 2 ** (depth - index - 1) + 1),
          );
          expect(
            matches
              .flatMap(({ battles }) => battles)
              .every(
                (at) =>
                  tournament.battles[at].stage === index + 1 &&
                  tournament.battles[at].a < tournament.battles[at].b,
              ),
          ).toBe(true);
          left = left.filter((position) => !losers.includes(position));
        });
        expect(left.map((position) => places[position])).toEqual([1]);
      }),
      runs(3),
    );
  },
);

test.for([
  { ending: 'stalemate', battles: 1, why: 'Another battle would go the same way' },
  { ending: 'both fled', battles: 3, why: 'That is three draws' },
  { ending: 'round cap', battles: 3, why: 'That is three draws' },
])(
  'a draw by $ending, in a semi-final and in a final, takes $battles battles and then a coin',
  ({ ending, battles, why }) => {
    const record = knockoutOf(rosterText(4, DRAWERS[ending]));
    const match = (prize) => [
      ...times(battles - 1, () => 'They fight again, from full hit points.'),
      expect.stringMatching(`^${why}, so a coin is tossed: Wizard \\d ${prize}\\.$`),
    ];

    expect(record.battles.map((_, index) => narrateSequel(record, index))).toEqual([
      ...match('goes through'),
      ...match('goes through'),
      ...match('takes the title'),
    ]);
    expect(record.battles.every((battle) => battle.ending === ending)).toBe(true);
    expect(summarise(record)).toContain(`${standings(record)[0].name} takes the title`);
  },
);

test("a pair's first battle has the dice of the round robin, and a refight has new ones", () => {
  const refought = [];
  for (const seed of times(60, String)) {
    const all = valueOf(playTournament(SIX, { seed })).battles;
    for (const { stage: _, toss: __, refight, ...battle } of knockoutOf(SIX, seed).battles) {
      const first = all.find(({ a, b }) => a === battle.a && b === battle.b);
      if (refight) refought.push(battle.winner);
      expect(JSON.stringify(battle) === JSON.stringify(first)).toBe(!refight);
    }
  }
  expect(refought.some((winner) => winner !== null)).toBe(true);
});

test('title chances agree with the reference to 1e-8', () => {
  const { title } = JSON.parse(read('test/cases/knockout/six.title.json'));

  expect(valueOf(odds(SIX, { format: 'knockout' }))).toEqual({
    title: title.map(({ name, chance }) => ({ name, chance: expect.closeTo(chance, 8) })),
    method: 'exact',
    sampledPairings: 0,
  });
});

test('and with how often each wins over many seeds, tosses and all', () => {
  const competitors = valueOf(readRoster(SIX));
  const champions = times(4000, (seed) =>
    placesIn(playBattles({ schedule: 'knockout', seed: String(seed), competitors })).indexOf(1),
  );

  valueOf(odds(SIX, { format: 'knockout' })).title.forEach(({ chance }, position) => {
    const share = champions.filter((champion) => champion === position).length / champions.length;
    expect(Math.abs(share - chance)).toBeLessThan(4 * Math.sqrt((chance * (1 - chance)) / champions.length));
  });
});

test('title chances say so when a pairing had to be sampled', () => {
  const result = valueOf(odds(SIX, { format: 'knockout', sample: 100 }));

  expect([result.method, writeOdds(result)]).toEqual([
    'sampled',
    expect.stringContaining('15 of the 15 pairings had to be sampled'),
  ]);
});

test('a knockout is format 2, a round robin is still format 1, and an unknown format is refused', () => {
  const play = (format) => playTournament(SIX, { seed: 's', format });

  expect([
    play('knockout').value.format,
    play('round-robin').value.format,
    play('swiss').problems[0].message,
  ]).toEqual([2, 1, expect.stringContaining('round-robin, knockout')]);
  expect(play('round-robin')).toEqual(play(undefined));
});

test('the terminal and HTTP play the same knockout, and give the same title chances', async () => {
  const args = [join(ROOT, 'test/cases/knockout/six.txt'), '--format', 'knockout'];
  const [played, summary, chances] = await Promise.all(
    [
      ['battle', '--json', '--seed', SIX_SEED],
      ['battle', '--quiet', '--seed', SIX_SEED],
      ['odds', '--json'],
    ].map(([command, ...flags]) => runCli([command, ...args, ...flags])),
  );
  const { create, results } = localFunctions();
  const { files } = await create('/battles', { roster: SIX, format: 'knockout', seed: SIX_SEED });

  const { battles, standings: table } = JSON.parse(played.stdout);
  expect([battles.at(-1).stage, table.map(({ place }) => place), battles[0].toss]).toEqual([
    3,
    [1, 2, 3, 3, 5, 5],
    expect.stringMatching(/Flint|Slate/),
  ]);
  expect(await (await results.request(files['summary.txt'])).text()).toBe(summary.stdout);
  expect(await create('/odds', { roster: SIX, format: 'knockout' })).toEqual(JSON.parse(chances.stdout));
});
