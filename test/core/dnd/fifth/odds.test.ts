import { expect, test } from 'vitest';
import { odds, partyOdds, writeOdds } from '../../../../core/api/odds.js';
import { verdictOf } from '../../../../core/dnd/fifth/narrate-odds.js';
import { file, projectFile, read } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';

const casePath = (name) => `test/cases/fifth-edition/${name}`;

test.for(['dragon', 'owlbears', 'trolls'])(
  'the odds of %s.csv are the reference values, within sampling error',
  (name) => {
    const expected = JSON.parse(read(casePath(`${name}.odds.json`)));
    const answer = valueOf(partyOdds(projectFile(casePath(`${name}.csv`))));
    // Four standard errors of the difference, for a chance of a half.
    const error = 4 * Math.sqrt(0.25 / answer.samples + 0.25 / expected.samples);
    const figures = ({ teams, characters }) => [
      ...teams.flatMap(({ win, anyDown, hpLeft }) => [win, anyDown, hpLeft]),
      ...characters.map(({ survives }) => survives),
    ];

    for (const [got, want] of [
      [answer, expected],
      [answer.weakest, expected.weakest],
    ]) {
      expect(
        Math.max(...figures(want).map((figure, at) => Math.abs(figure - figures(got)[at]))),
      ).toBeLessThan(error);
      expect(Math.abs(got.meanRounds - want.meanRounds)).toBeLessThan(0.05);
    }
    expect([answer.rules, answer.samples]).toEqual(['5e', 50_000]);
  },
);

test('the sampler agrees with one against one, solved exactly', () => {
  // Ann hits on 8 to 19 for a d4, and on a 20 for two. Bo hits on 12 or more for 3, which a critical hit does not double.
  const faces = [1, 2, 3, 4];
  const annsHits = [
    ...faces.map((face) => [face, 12 / 20 / 4]),
    ...faces.flatMap((one) => faces.map((other) => [one + other, 1 / 20 / 16])),
  ];
  const [annHits, boHits] = [13 / 20, 9 / 20];
  const annWins = (ann, bo, isAnnsTurn) => {
    if (ann <= 0 || bo <= 0) return Number(bo <= 0);
    const afterAnn = annsHits.reduce(
      (sum, [damage, chance]) => sum + chance * annWins(ann, bo - damage, false),
      0,
    );
    const afterBo = boHits * annWins(ann - 3, bo, true);
    return (
      (isAnnsTurn ? afterAnn + (1 - annHits) * afterBo : afterBo + (1 - boHits) * afterAnn) /
      (1 - (1 - annHits) * (1 - boHits))
    );
  };
  const exact = (210 * annWins(6, 7, true) + 190 * annWins(6, 7, false)) / 400;
  const sample = 500_000;

  const { teams } = valueOf(
    partyOdds(file('Name,HP,AC,Damage,Bonus\nAnn,6,12,d4,+2\nBo,7,10,3,0'), { rules: '5e', sample }),
  );

  expect(Math.abs(teams[0].win - exact)).toBeLessThan(4 * Math.sqrt((exact * (1 - exact)) / sample));
});

test('one fewer and one more have the odds of those files', () => {
  const text = read(casePath('owlbears.csv'));
  const oddsWith = (amount) =>
    valueOf(partyOdds(file(text.replace('Monsters,3', `Monsters,${amount}`)), { sample: 20_000 }));

  const { variations } = oddsWith(3);

  expect(variations).toMatchObject([
    { name: 'Owlbear', count: 2 },
    { name: 'Owlbear', count: 4 },
  ]);
  for (const { count, win } of variations)
    expect(Math.abs(win - oddsWith(count).teams[0].win)).toBeLessThan(0.02);
});

const answerFor = (text) => writeOdds(valueOf(odds(file(text), { sample: 400 })));

test('the answer leads with a verdict and three figures, and names its bestiary and what was left out', () => {
  expect(answerFor('4 at level 5 vs 2 Owlbears, Orc')).toMatch(
    /^AN? \w+ FIGHT\nParty wins: .*\nSomeone goes down: .*\nSomeone dies: [^]*By XP it is Low[^]*With one Owlbear[^]*With no Orc[^]*Orc fights without Aggressive[^]*2024 SRD: Owlbear[^]*2014 SRD: Orc[^]*Margin of error/,
  );
});

test('with a threat left out, the chance is "at most", the threat is named, and no margin is given', () => {
  const answer = answerFor('4 at level 5 vs Treant');

  expect(answer).toMatch(/Party wins: at most [^]*leaves out Animate Trees/);
  expect(answer).not.toMatch(/±|% to \d/);
});

test('no sampled chance is 0% or 100%', () => {
  expect(['4 at level 20 vs Rat', 'Wizard 1 vs Tarrasque'].map(answerFor).join()).not.toMatch(/\b(0|100)%/);
});

test('where a defence depends on magic weapons, the chance is given with and without', () => {
  const { magicWeapons } = valueOf(partyOdds(file('Fighter 4, Rogue 4 vs Werewolf (2014)'), { sample: 400 }));

  expect([magicWeapons.with.win > 0.9, magicWeapons.without.win]).toEqual([true, 0]);
});

test('the party is found by its name when the monsters are listed first', () => {
  const text = 'Name,HP,AC,Damage,Attacks,Team\nOgre,59,11,2d8,1,Monsters\nAnn,44,18,1d8,2,Party';

  expect(answerFor(text)).toContain('Party wins');
});

test('under the simple rules, only a table with teams is told of 5e', () => {
  const said = (name) => writeOdds(valueOf(partyOdds(projectFile(name), { sample: 10 })));

  expect(
    ['examples/encounter.csv', 'examples/characters.txt'].map((name) => said(name).includes('5e')),
  ).toEqual([true, false]);
});

test("one fewer or more never varies a row of the party's own team", () => {
  const text = 'Name,HP,AC,Damage,Attacks,Count,Team\nGuard,11,16,1d6,1,3,Party\nWolf,11,13,1d6,1,2,Monsters';

  const { variations } = valueOf(odds(file(text), { sample: 10 }));

  expect(variations.map(({ name, count }) => `${count} ${name}`)).toEqual(['1 Wolf', '3 Wolf']);
});

test.for([
  [0.09, 1, 1, 'A hopeless fight'],
  [0.1, 1, 1, 'A likely defeat'],
  [0.4, 1, 1, 'An even fight'],
  [0.6, 0, 0, 'A deadly fight'],
  [0.85, 0.05, 0.05, 'A dangerous fight'],
  [0.85, 0.5, 0.04, 'A hard fight'],
  [1, 0.15, 0, 'A moderate fight'],
  [1, 0.14, 0, 'An easy fight'],
])('with a win in %d, someone down in %d and dead in %d, it is "%s"', ([win, anyDown, anyDead, verdict]) => {
  expect(verdictOf({ win, anyDown, anyDead })).toBe(verdict);
});
