import { expect, test } from 'vitest';
import { seededDice } from '../../../../core/dice.js';
import { Arena } from '../../../../core/wizards/duel/battle.js';
import { narrateBattle } from '../../../../core/wizards/duel/narrate.js';
import { isStalemate } from '../../../../core/wizards/duel/stalemate.js';
import { competitor } from '../../../support/rosters.js';
import {
  A_FIRST,
  attackDice,
  B_FIRST,
  d100,
  die,
  missileDice,
  scriptedDice,
} from '../../../support/scripted-dice.js';

const [HIT_FOR_3, MISS] = [missileDice(10, 2), missileDice(1, 1)];

function fight(a, b, ...script) {
  const pairing = [competitor({ name: 'Ann', def: 15, ...a }), competitor({ name: 'Bo', def: 15, ...b })];
  const dice = scriptedDice(...script);
  const rounds = [];
  const outcome = new Arena(pairing).play(dice, rounds);
  expect(dice.unused()).toEqual([]);
  return { ...outcome, log: narrateBattle({ pairing, outcome, rounds }).join('') };
}

test('the coin picks who goes first, and the fallen do not strike back', () => {
  expect(fight({ hp: 3 }, { hp: 3 }, A_FIRST, HIT_FOR_3)).toMatchObject({
    winner: 0,
    ending: 'knockout',
    rounds: 1,
  });
  expect(fight({ hp: 3 }, { hp: 3 }, B_FIRST, HIT_FOR_3)).toMatchObject({
    winner: 1,
    attacks: [0, 1],
    hits: [0, 1],
  });
});

test('a competitor on 1 hit point fights on, and the coin is thrown anew', () => {
  expect(fight({ hp: 3 }, { hp: 4 }, A_FIRST, HIT_FOR_3, MISS, B_FIRST, HIT_FOR_3)).toMatchObject({
    winner: 1,
    rounds: 2,
  });
});

test('fleeing comes after both turns: one who flees loses, and two make a draw', () => {
  const timid = { wimpyChances: [{ chance: 50, threshold: 40 }] };
  const round = [B_FIRST, HIT_FOR_3, HIT_FOR_3];

  expect(fight(timid, timid, ...round, d100(50), d100(51))).toMatchObject({ winner: 1, ending: 'fled' });
  expect(fight(timid, timid, ...round, d100(51), d100(50))).toMatchObject({ winner: 0, ending: 'fled' });
  expect(fight(timid, timid, ...round, d100(1), d100(1))).toMatchObject({
    winner: null,
    ending: 'both fled',
  });
});

test('a battle that cannot end is a draw before round 1, and says why', () => {
  expect(fight({ def: 20 }, { def: 20 })).toMatchObject({
    winner: null,
    rounds: 0,
    log: 'Ann vs. Bo\nThe battle is a draw: neither can hurt the other, and neither will flee\n',
  });
});

const spell = (chance, damage, rounds) => ({ chance, damage, rounds, name: 'Fog' });
const attack = (chance) => ({ chance, mostDamage: 5, name: 'Fire' });

test.for([
  { who: 'hits only on a 10', stats: { pow: 11 }, stalemate: false },
  { who: 'cannot hit, but has an attack', stats: { attacks: [attack(50)] }, stalemate: true },
  { who: 'cannot hit, but has a spell', stats: { environmentals: [spell(1, 1, 1)] }, stalemate: false },
  { who: 'has a spell with no chance', stats: { environmentals: [spell(0, 9, 9)] }, stalemate: true },
  {
    who: 'has a spell behind a certain attack',
    stats: { attacks: [attack(100)], environmentals: [spell(50, 9, 9)] },
    stalemate: true,
  },
  {
    who: 'has a spell behind a certain harmless one',
    stats: { environmentals: [spell(100, 0, 2), spell(50, 9, 9)] },
    stalemate: true,
  },
  {
    who: 'casts a harmless spell every turn',
    stats: { pow: 30, environmentals: [spell(100, 0, 1)] },
    stalemate: true,
  },
  {
    who: 'casts one every other turn',
    stats: { pow: 30, environmentals: [spell(100, 0, 2)] },
    stalemate: false,
  },
  {
    who: 'always heals',
    stats: { pow: 30, heals: [{ chance: 100, mostHealed: 1, threshold: 41 }] },
    stalemate: true,
  },
  {
    who: 'always heals once hurt',
    stats: { pow: 30, heals: [{ chance: 100, mostHealed: 1, threshold: 40 }] },
    stalemate: false,
  },
  {
    who: 'may flee at full health',
    stats: { wimpyChances: [{ chance: 1, threshold: 41 }] },
    stalemate: false,
  },
  { who: 'may flee once hurt', stats: { wimpyChances: [{ chance: 100, threshold: 40 }] }, stalemate: true },
])('against a harmless wall, one who $who: stalemate is $stalemate', ({ stats, stalemate }) => {
  const pairing = [competitor({ def: 20, ...stats }), competitor({ def: 20 })];

  expect([isStalemate(pairing), isStalemate(pairing.toReversed())]).toEqual([stalemate, stalemate]);
});

test('round 10,000 can still be won, and after it the battle is a draw', () => {
  const drip = competitor({ def: 99, environmentals: [spell(100, 1, 1)] });
  const against = (hp) => new Arena([drip, competitor({ hp })]).play(seededDice('cap'));

  expect(against(10_000)).toMatchObject({ winner: 0, rounds: 10_000 });
  expect(against(10_001)).toMatchObject({ winner: null, ending: 'round cap', rounds: 10_000 });
});

test('the log has the shape of the rules', () => {
  const ann = { hp: 100, pow: 18, attacks: [{ chance: 30, mostDamage: 14, name: 'Cinder Lance' }], def: 21 };
  const bo = {
    hp: 80,
    pow: 19,
    def: 20,
    environmentals: [{ chance: 12, damage: 7, rounds: 2, name: 'Leech Swarm' }],
  };
  const hurt = {
    heals: [{ chance: 50, mostHealed: 4, threshold: 90 }],
    wimpyChances: [{ chance: 50, threshold: 90 }],
  };
  const round1 = [B_FIRST, d100(1), d100(99), MISS];
  const round2 = [A_FIRST, d100(1), attackDice(9, 14, 11), missileDice(9, 1), d100(99)];
  const round3 = [A_FIRST, d100(1), die(4, 1), d100(99), MISS, d100(1)];

  expect(fight({ ...ann, ...hurt }, bo, ...round1, ...round2, ...round3).log).toBe(`Ann vs. Bo
Round 1
Current Hit Points:   Ann: 100   Bo: 80
Bo casts Leech Swarm first.
Bo's Leech Swarm spell inflicts 7 points of damage
Ann casts Magic Missile, and misses.
Round 2
Current Hit Points:   Ann: 93   Bo: 80
Ann casts Cinder Lance first, and hits for 11 points of damage
Bo casts Magic Missile, and hits for 5 points of damage
Bo's Leech Swarm spell inflicts another 7 points of damage
Round 3
Current Hit Points:   Ann: 81   Bo: 69
Ann casts a healing spell first, and regains 1 hit point
Bo casts Magic Missile, and misses.
Ann flees the battle.
Bo has won the battle
`);
});
