import { expect, test } from 'vitest';
import { readRoster } from '../../../core/api/read.js';
import { callOutsIn, narrateTurningPoint } from '../../../core/wizards/commentary/call-outs.js';
import { Commentary } from '../../../core/wizards/commentary/commentary.js';
import { Watcher } from '../../../core/wizards/commentary/happenings.js';
import { PHRASES } from '../../../core/wizards/commentary/phrases.js';
import { winChances } from '../../../core/wizards/odds/win-chances.js';
import { replayBattle } from '../../../core/wizards/tournament/tournament.js';
import { projectFile } from '../../support/files.js';
import { competitor, playRoundRobin, times, valueOf } from '../../support/rosters.js';

const FIRE = { chance: 30, mostDamage: 10, name: 'Fire' };
const FIELD = valueOf(readRoster(projectFile('test/cases/fair/field.txt'))).slice(0, 8);

function told(competitors, seed, index = 0) {
  const tournament = playRoundRobin(competitors, seed);
  const replay = replayBattle(tournament, index);
  return { tournament, replay, commentary: new Commentary(tournament, index, replay) };
}

const hit = (damage, spell = 'Fire', by = 0) => ({ kind: 'hit', by, spell, damage });
const MISS = { kind: 'miss', by: 0, spell: 'Magic Missile' };
const strike = (damage, again) => ({ kind: 'strike', by: 0, spell: 'Fog', damage, again });

test.for([
  ['graze', [hit(2)]],
  ['hit', [hit(6)]],
  ['most damage', [hit(10)]],
  ['heavy hit', [hit(30, 'Magic Missile')]],
  ['no damage', [hit(0)]],
  ['answer', [hit(6, 'Fire', 1), hit(6)]],
  ['nearly the last blow', [hit(38)]],
  ['last blow', [hit(39), hit(1)]],
  ['miss', [MISS, MISS]],
  ['misses in a row', [MISS, MISS, MISS]],
  ['miss', [MISS, MISS, hit(6), MISS]],
  ['hit at last', [MISS, MISS, MISS, hit(6)]],
  ['missed chance', [hit(38), MISS]],
  ['heal in time', [hit(38), { kind: 'heal', by: 1, healed: 8 }]],
  ['heal', [hit(20), { kind: 'heal', by: 1, healed: 8 }]],
  ['lasting spell', [strike(3, false)]],
  ['wears off', [strike(3, true)]],
  ['last strike', [strike(40, true)]],
])('the last line is "%s" after %j', ([kind, events]) => {
  const pairing = times(2, () => competitor({ pow: 16, def: 18, hp: 40, attacks: [FIRE] }));
  const state = times(2, () => ({ hp: 40, spellRounds: 0 }));

  expect(new Watcher(pairing).watch({ events, before: state, after: state }).at(-1).kind).toBe(kind);
});

test('each line names its caster, its spell and its amount, in few words, with no guess at a gender', () => {
  for (let index = 0; index < 28; index++) {
    const { replay, commentary } = told(FIELD, 'lines', index);
    for (const { number, events } of replay.rounds) {
      const lines = commentary.lines(number);
      events
        .filter(({ kind }) => kind !== 'environmental')
        .forEach(({ by, spell, damage, healed }, at) => {
          for (const fact of [replay.pairing[by].name, spell, damage, healed].filter(
            (one) => one !== undefined,
          ))
            expect(lines[at].text).toContain(String(fact));
        });
    }
  }
  const phrases = Object.values(PHRASES).flat();
  expect(phrases.filter((one) => one.length > 90 || /\b(he|she|his|her|him)\b/i.test(one))).toEqual([]);
});

test.for([
  ['only grazes', { pow: 16, def: 1, hp: 900 }, { pow: 16, def: 1, hp: 900 }],
  ['one side that never hits', { pow: 1, def: 1, hp: 400 }, { pow: 16, def: 50, hp: 400 }],
  ['no damage on one side', { pow: 0, def: 0, hp: 300 }, { pow: 16, def: 0, hp: 300 }],
])('in a long battle of %s, no wording is a fifth of the lines', ([, ...stats]) => {
  const { replay, commentary } = told(stats.map(competitor), 'long');

  const wordings = replay.rounds.flatMap(({ number }) =>
    commentary.lines(number, () => '').map(({ text }) => text.replace(/\d+/g, '')),
  );

  const most = Math.max(...wordings.map((one) => wordings.filter((other) => other === one).length));
  expect(most).toBeLessThan(wordings.length / 5);
});

test('a round is told the same in whatever order it is asked for, and whatever comes after it', () => {
  const { tournament, replay, commentary } = told(FIELD, 'order');
  const chances = winChances(replay);
  const all = (one, rounds) => rounds.map(({ number }) => [one.lines(number), one.callOut(number, chances)]);
  const whole = all(commentary, replay.rounds);

  for (let shown = 1; shown < replay.rounds.length; shown++) {
    const rounds = replay.rounds.slice(0, shown);
    const cut = new Commentary(tournament, 0, { pairing: replay.pairing, rounds: [...rounds, {}] });

    expect(all(cut, rounds.toReversed()).toReversed()).toEqual(whole.slice(0, shown));
  }
});

function scripted(ownChances, hps = ownChances.map(() => 40)) {
  const rounds = hps.slice(1).map((hp, at) => ({ number: at + 1, after: [{ hp }, { hp: 40 }] }));
  const pairing = ['Ann', 'Bo'].map((name) => competitor({ name, hp: 40 }));
  return [{ pairing, rounds, outcome: { winner: 0 } }, ownChances.map((chance) => [chance, 1 - chance])];
}

test('call-outs are for a new favourite, a large swing and the last hit points, and need the chances', () => {
  const battle = scripted(
    [0.4, 0.52, 0.6, 0.6, 0.85, 0.8, 0.8, 0.7, 0.7, 1],
    [40, 40, 40, 40, 40, 40, 40, 3, 3, 3],
  );
  const { replay, commentary } = told(FIELD, 'none');

  expect([...callOutsIn(...battle)].map(([round, { kind }]) => `${round} ${kind}`)).toEqual([
    '2 takes the lead',
    '4 swing',
    '7 last hit points',
  ]);
  expect(replay.rounds.flatMap(({ number }) => commentary.callOut(number, undefined) ?? [])).toEqual([]);
});

test.for([
  [[0.5, 0.3, 0.8, 1], "The turning point was round 2: Ann's chance went from 30% to 80%."],
  [[0.5, 0.4, 1], "The last round decided it: before that, Ann's chance was 40%."],
  [[0.8, 0.9, 1], 'No turning point: Ann was always the favourite, and never under 80%.'],
])('the chances %j end in: %s', ([chances, line]) => {
  expect(narrateTurningPoint(...scripted(chances))).toBe(line);
});
