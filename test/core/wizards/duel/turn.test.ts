import { expect, test } from 'vitest';
import { newFighter } from '../../../../core/wizards/duel/fighter.js';
import { flees, takeTurn } from '../../../../core/wizards/duel/turn.js';
import { competitor } from '../../../support/rosters.js';
import { attackDice, d100, die, missileDice, scriptedDice } from '../../../support/scripted-dice.js';

const HEAL = { chance: 30, mostHealed: 8, threshold: 20 };
const FIRE = { chance: 40, mostDamage: 12, name: 'Fire' };
const FOG = { chance: 50, damage: 3, rounds: 2, name: 'Fog' };
const MISS = missileDice(1, 1);

/** Takes turns until the script is used up. `now` sets the caster's hit points, and `foe` the other's stats. */
function turns({ now, foe: foeStats = { def: 15 }, ...stats }, ...script) {
  const [caster, foe] = [0, 1].map((side) => newFighter([competitor(stats), competitor(foeStats)], side));
  caster.hp = now ?? caster.hp;
  const dice = scriptedDice(...script);
  const events = [];
  while (dice.unused().length > 0) takeTurn(caster, foe, dice, events);
  return { caster, foe, events, kinds: events.map(({ kind }) => kind) };
}

test('an attack misses when POW + d10 only equals DEF, and hits with one more', () => {
  const stats = { pow: 18, foe: { def: 21 } };

  expect(turns(stats, missileDice(3, 5))).toMatchObject({
    kinds: ['miss'],
    foe: { hp: 40 },
    caster: { attacks: 1, hits: 0 },
  });
  expect(turns(stats, missileDice(4, 5))).toMatchObject({
    kinds: ['hit'],
    foe: { hp: 35 },
    caster: { attacks: 1, hits: 1 },
  });
});

test.for([
  { pow: 14, d5: 1, damage: 3 },
  { pow: 14, d5: 2, damage: 4 },
  { pow: 0, d5: 3, damage: 0 },
  { pow: 1_000_000, d5: 5, damage: 250_001 },
])('Magic Missile with POW $pow and a d5 of $d5 hits for $damage', ({ pow, d5, damage }) => {
  const { events, foe } = turns({ pow, foe: { def: 0 } }, missileDice(1, d5));

  expect([events, foe.hp]).toEqual([[{ kind: 'hit', by: 0, spell: 'Magic Missile', damage }], 40 - damage]);
});

test('a chance passes when the d100 equals it, and fails one above', () => {
  expect(turns({ attacks: [FIRE] }, d100(40), attackDice(10, 12, 7)).events).toEqual([
    { kind: 'hit', by: 0, spell: 'Fire', damage: 7 },
  ]);
  expect(turns({ attacks: [FIRE] }, d100(41), MISS).events).toEqual([
    { kind: 'miss', by: 0, spell: 'Magic Missile' },
  ]);
});

test('a special attack rolls to hit, and after a miss no other spell is tried', () => {
  const { events } = turns({ attacks: [FIRE, FIRE], environmentals: [FOG] }, d100(1), attackDice(5, 12, 12));

  expect(events).toEqual([{ kind: 'miss', by: 0, spell: 'Fire' }]);
});

test('healing is tried first, then attacks in file order, then the environmental spell', () => {
  const stats = {
    now: 5,
    heals: [HEAL],
    attacks: [FIRE, { ...FIRE, chance: 60, name: 'Ice' }],
    environmentals: [FOG],
  };

  expect(turns(stats, d100(30), die(8, 2)).kinds).toEqual(['heal']);
  expect(turns(stats, d100(31), d100(60), d100(60), attackDice(1, 12, 1)).events[0].spell).toBe('Ice');
  expect(turns(stats, d100(31), d100(41), d100(61), d100(50)).kinds).toEqual(['environmental', 'strike']);
});

test('healing needs hit points below the threshold, not at it, and is no attack', () => {
  expect(turns({ now: 20, heals: [HEAL] }, MISS).kinds).toEqual(['miss']);
  expect(turns({ now: 19, heals: [HEAL] }, d100(1), die(8, 6)).caster).toMatchObject({ hp: 25, attacks: 0 });
});

test('healing never goes above the starting hit points', () => {
  const { caster, events } = turns({ hp: 21, now: 19, heals: [HEAL] }, d100(1), die(8, 8));

  expect([caster.hp, events]).toEqual([21, [{ kind: 'heal', by: 0, healed: 2 }]]);
});

test('a 2-round spell strikes twice, from the turn of casting, and only then can be cast again', () => {
  const { events, foe, caster } = turns({ environmentals: [FOG] }, d100(1), MISS, d100(51), MISS);

  expect(events.map(({ kind, again }) => (kind === 'strike' ? `strike again: ${again}` : kind))).toEqual([
    'environmental',
    'strike again: false',
    'miss',
    'strike again: true',
    'miss',
  ]);
  expect([foe.hp, caster.attacks]).toEqual([34, 2]);
});

test('a spell strikes on a turn spent healing', () => {
  expect(
    turns({ now: 5, heals: [HEAL], environmentals: [FOG] }, d100(99), d100(1), d100(1), die(8, 1)).kinds,
  ).toEqual(['environmental', 'strike', 'heal', 'strike']);
});

test('a spell strikes a foe on 1 hit point, but not one who has fallen', () => {
  const script = [d100(1), missileDice(10, 2)];

  expect(turns({ environmentals: [FOG], foe: { hp: 7 } }, ...script).kinds.at(-1)).toBe('strike');
  expect(turns({ environmentals: [FOG], foe: { hp: 6 } }, ...script).kinds.at(-1)).toBe('hit');
});

test('fleeing tries each line whose threshold is above the hit points', () => {
  const wimpyChances = [
    { chance: 100, threshold: 10 },
    { chance: 20, threshold: 11 },
    { chance: 50, threshold: 30 },
  ];
  const fighter = { ...newFighter([competitor({ wimpyChances }), competitor()], 0), hp: 10 };

  expect(flees(fighter, scriptedDice(d100(21), d100(50)))).toBe(true);
  expect(flees(fighter, scriptedDice(d100(21), d100(51)))).toBe(false);
});
