import { expect, test } from 'vitest';
import { odds } from '../../../../core/api/odds.js';
import { playTournament } from '../../../../core/api/play.js';
import { league } from '../../../../core/wizards/tournament/formats/league.js';
import { everyPair, placesInTable } from '../../../../core/wizards/tournament/formats/round-robin.js';
import { narrateChampions } from '../../../../core/wizards/tournament/narrate.js';
import { narrateStakes } from '../../../../core/wizards/tournament/table-so-far.js';
import { placesIn, replayBattle } from '../../../../core/wizards/tournament/tournament.js';
import { DRAWERS } from '../../../support/draws.js';
import { file, projectFile } from '../../../support/files.js';
import { rosterText, times, valueOf } from '../../../support/rosters.js';

const WIZARDS = projectFile('examples/wizards.txt');
const played = (roster, seed, format = 'league') => valueOf(playTournament(roster, { seed, format }));

test("a league's table has a round robin's battles, and its final has dice of its own", () => {
  const leagues = times(20, (seed) => played(WIZARDS, `${seed}`));

  for (const [seed, record] of leagues.entries()) {
    const final = record.battles.at(-1);
    expect(record).toMatchObject({ format: 5, schedule: 'league' });
    expect(record.battles.slice(0, 6)).toMatchObject(played(WIZARDS, `${seed}`, 'round-robin').battles);
    expect([final.a, final.b].map((position) => placesIn(record)[position])).toEqual(
      final.winner ? [2, 1] : [1, 2],
    );
    expect(placesIn(record).toSorted((x, y) => x - y)).toEqual([1, 2, 3, 4]);
    expect(replayBattle(record, 6).rulesChanged).toBe(false);
  }
  const repeatsTable = ({ battles }) => {
    const { a, b, hits, rounds } = battles[6];
    const earlier = battles.find((one) => one.a === a && one.b === b);
    return earlier.rounds === rounds && earlier.hits.join() === hits.join();
  };
  expect(leagues.filter(repeatsTable).length).toBeLessThan(4);
});

test.for([
  [
    [0.1, 0.5, 0.3],
    [3, 1, 2],
  ],
  [
    [0.2, 0.2, 0.3],
    [2, 3, 1],
  ],
])('three who beat each other with %j of their hit points left are placed %j', ([left, places]) => {
  const battles = [
    { a: 0, b: 1, winner: 0, sharesLeft: [left[0], 0] },
    { a: 1, b: 2, winner: 0, sharesLeft: [left[1], 0] },
    { a: 0, b: 2, winner: 1, sharesLeft: [0, left[2]] },
  ];

  expect(league.tablePlaces(3, battles)).toEqual(places);
});

test('the share left is what the replay ends with', () => {
  const record = played(WIZARDS, 'left');
  const { rounds, pairing } = replayBattle(record, 0);

  expect(record.battles[0].sharesLeft).toEqual(
    rounds.at(-1).after.map(({ hp }, side) => Math.max(0, hp) / pairing[side].hp),
  );
});

test('two fight only the final, and a title by a coin or a drawn duel is called so', () => {
  const twins = file(rosterText(2, DRAWERS['both fled']));

  expect(played(twins, 's').battles.map(({ refight = 0 }) => refight)).toEqual([0, 1, 2]);
  expect(narrateChampions(played(twins, 's'))).toMatch(/wins the duel on the toss of a coin$/);
  expect(narrateChampions(played(twins, 's', 'round-robin'))).toBe('Wizard 0 and Wizard 1 draw the duel');
});

test('sampled title chances agree with played leagues', () => {
  const { title, method } = valueOf(odds(WIZARDS, { format: 'league', sample: 4000 }));

  const champions = times(1500, (seed) => placesIn(played(WIZARDS, `${seed}`)).indexOf(1));

  expect(method).toBe('sampled');
  for (const [position, { chance }] of title.entries())
    expect(Math.abs(chance - champions.filter((one) => one === position).length / 1500)).toBeLessThan(0.045);
});

test('what is said to be at stake is so, and gives no later result away', () => {
  let told = 0;
  for (let seed = 0; seed < 40; seed++) {
    const record = played(WIZARDS, `${seed}`, 'round-robin');
    for (let shown = 1; shown < 6; shown++) {
      const stakes = narrateStakes(record, shown);
      const unplayed = [...record.battles.slice(0, shown), ...everyPair(4).slice(shown)];
      expect(narrateStakes({ ...record, battles: unplayed }, shown)).toBe(stakes);
      const { a, b, winner } = record.battles[shown];
      if (winner === null) continue;
      const position = [a, b][winner];
      if (!stakes?.includes(record.competitors[position].name) && !stakes?.startsWith('The winner')) continue;
      told++;
      expect(placesInTable(4, record.battles).map((place) => place === 1)).toEqual(
        times(4, (at) => at === position),
      );
    }
  }
  expect(told).toBeGreaterThan(10);
});
