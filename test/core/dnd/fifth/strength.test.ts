// The loop against arithmetic, against itself, and against a second simulator.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partyOdds } from '../../../../core/api/odds.js';
import { playSession } from '../../../../core/api/play.js';
import { openRecord } from '../../../../core/api/record.js';
import { replayParty } from '../../../../core/api/rulesets.js';
import { seededDice } from '../../../../core/dice.js';
import { bestiary, findMonster, statisticsOf } from '../../../../core/dnd/fifth/data/bestiary.js';
import { CLASS_NAMES, standardHero } from '../../../../core/dnd/fifth/data/heroes.js';
import { castableSpell, SPELLS } from '../../../../core/dnd/fifth/data/spells.js';
import { Fight, MAX_FIGHT_ROUNDS } from '../../../../core/dnd/fifth/rules/fight.js';
import { FightSampler } from '../../../../core/dnd/fifth/sampler.js';
import { runs } from '../../../support/arbitraries.js';
import { file } from '../../../support/files.js';
import { valueOf } from '../../../support/rosters.js';
import { attack, creature, damage, encounterOf, harm } from './scripted-fight.js';

const ENDLESS = 1e9;
const FIGHTS = 400;

/** What the first creature's team does in a round to a foe who cannot fall. */
function meanDamage(own, foe, others = []) {
  const fight = new Fight(
    encounterOf(creature('Us', own), creature('Them', { ...foe, maxHp: ENDLESS }), ...others),
    'random',
  );
  const dice = seededDice('arithmetic');
  let lost = 0;
  for (let played = 0; played < FIGHTS; played++) {
    fight.play(dice);
    lost += ENDLESS - fight.fighters[1].hp;
  }
  return lost / FIGHTS / MAX_FIGHT_ROUNDS;
}

const SWORD = attack({ bonus: 5, damage: damage('2d6+3', 'slashing') });
const BLAST = { damage: damage(20, 'fire'), save: { ability: 'dex', dc: 15, halves: true } };
const POISON = [{ save: { ability: 'con', dc: 11 }, damage: damage(10) }];
const traits = (kind, own = {}) => [{ kind, name: kind, ...own }];
// Against armor class 15, the sword hits on 10 or more, and the dice of a 20 count twice.
const HITS = 11 / 20;
const SWORD_MEAN = HITS * 10 + 7 / 20;

test.for([
  { rule: 'an attack', own: { actions: [SWORD] }, mean: SWORD_MEAN },
  {
    rule: 'advantage',
    own: { actions: [SWORD], traits: traits('pack tactics') },
    mean: (1 - 0.45 ** 2) * 10 + (1 - 0.95 ** 2) * 7,
  },
  {
    rule: 'disadvantage',
    own: { actions: [SWORD] },
    foe: { traits: traits('constant condition', { conditions: ['blurred'] }) },
    mean: HITS ** 2 * 10 + 7 / 400,
  },
  {
    rule: 'Sneak Attack',
    own: { actions: [SWORD], traits: traits('sneak attack', { outcome: { damage: damage('2d6') } }) },
    mean: HITS * 17 + 14 / 20,
  },
  {
    rule: 'a parry',
    own: { actions: [SWORD] },
    foe: { traits: traits('parry', { amount: 3 }) },
    mean: 0.4 * 10 + 7 / 20,
  },
  { rule: 'poison on a hit', own: { actions: [attack({ bonus: 5, onHit: POISON })] }, mean: HITS * (8 + 5) },
  { rule: 'half on a save', own: { actions: [harm(BLAST)] }, mean: 0.7 * 20 + 0.3 * 10 },
  { rule: 'Evasion', own: { actions: [harm(BLAST)] }, foe: { traits: traits('evasion') }, mean: 0.7 * 10 },
  {
    rule: 'resistance',
    own: { actions: [harm(BLAST)] },
    foe: { defences: [{ kind: 'resistance', types: ['fire'] }] },
    mean: 8.5,
  },
  {
    rule: 'Magic Resistance',
    own: { actions: [harm(BLAST, { spell: { level: 0 } })] },
    foe: { traits: traits('magic resistance') },
    mean: 0.49 * 20 + 0.51 * 10,
  },
  {
    rule: 'a recharge on 5 or 6',
    own: { actions: [SWORD, harm(BLAST, { limit: { uses: 1, recharge: 5 } })] },
    mean: 0.34 * 17 + 0.66 * SWORD_MEAN,
  },
  {
    rule: 'a legendary action',
    own: { legendaryUses: 3, actions: [SWORD, { ...SWORD, cost: 'legendary' }] },
    mean: 2 * SWORD_MEAN,
  },
])("with $rule, a round's mean damage is what arithmetic gives", ({ own, foe, mean }) => {
  const found = meanDamage(own, { armorClass: 15, ...foe }, [creature('Us')]);

  expect(Math.abs(found / mean - 1)).toBeLessThan(0.02);
});

const partyAt = (level, classes = CLASS_NAMES.slice(0, 4)) =>
  classes.map((name) => ({ team: 'Party', ...standardHero(name, level) }));

function partyWins(party, monster) {
  const sampler = new FightSampler(
    encounterOf(...party, { team: 'Monsters', ...monster }),
    'usual',
    seededDice('wins'),
  );
  for (let played = 0; played < FIGHTS; played++) sampler.playOne(Infinity);
  return sampler.odds().teams[0].win;
}

/** Four standard errors of a difference between two chances of a half. */
const CLEARLY = 4 * Math.sqrt(0.5 / FIGHTS);
const strongMonster = fc.constantFrom(
  ...bestiary()
    .map(statisticsOf)
    .filter(({ challenge }) => challenge >= 6),
);
const levelFor = ({ challenge }) => Math.min(18, challenge - 4);

test('an extra spell never makes a monster clearly weaker', () => {
  const spell = fc.constantFrom(...Object.keys(SPELLS));

  fc.assert(
    fc.property(strongMonster, spell, (monster, name) => {
      const party = partyAt(levelFor(monster));
      const more = castableSpell(name, { dc: 14, bonus: 6, modifier: 3, level: 5 }, undefined);

      expect(partyWins(party, { ...monster, actions: [...monster.actions, more] })).toBeLessThan(
        partyWins(party, monster) + CLEARLY,
      );
    }),
    runs(40),
  );
});

test('one more level never makes a party clearly weaker', () => {
  const classes = fc.array(fc.constantFrom(...CLASS_NAMES), { minLength: 4, maxLength: 4 });

  fc.assert(
    fc.property(strongMonster, classes, (monster, names) => {
      const level = levelFor(monster);

      expect(partyWins(partyAt(level + 1, names), monster)).toBeGreaterThan(
        partyWins(partyAt(level, names), monster) - CLEARLY,
      );
    }),
    runs(40),
  );
});

test('a weak spit that recharges does not take the place of better attacks', () => {
  const giant = statisticsOf(findMonster('Hill Giant'));
  const spit = harm({ damage: damage('1d6'), save: { dc: 12 } }, { limit: { uses: 1, recharge: 5 } });

  expect(partyWins(partyAt(2), { ...giant, actions: [...giant.actions, spit] })).toBeLessThan(
    partyWins(partyAt(2), giant) + 0.05,
  );
});

test('any monster against any heroes replays from its record, and keeps hit points in range', () => {
  const hero = fc
    .tuple(fc.constantFrom(...CLASS_NAMES), fc.integer({ min: 1, max: 20 }))
    .map((parts) => parts.join(' '));
  const monster = fc.constantFrom(...bestiary().map(({ name, edition }) => `${name} (${edition})`));
  const side = (one) => fc.array(one, { minLength: 1, maxLength: 4 }).map((all) => all.join(', '));

  fc.assert(
    fc.property(side(hero), side(monster), fc.string(), (heroes, monsters, seed) => {
      const record = valueOf(playSession({ characters: file(`${heroes} vs ${monsters}`) }, { seed }));
      const replay = replayParty(openRecord(JSON.stringify(record)));
      const isWrong = ({ target, targetHp }) =>
        !Number.isInteger(targetHp) || targetHp < 0 || targetHp > replay.characters[target].hp;

      expect([replay.rulesChanged, replay.rounds.flat().filter(isWrong)]).toEqual([false, []]);
      expect([...replay.log()].join()).not.toMatch(/undefined|NaN|\[object/);
    }),
    runs(400),
  );
});

// The ranges are a second simulator's, with heroes and tactics of its own.
test.for([
  { level: 1, foes: '4 Wolves (2014)', wins: [0.75, 0.99], down: [0.3, 0.85] },
  { level: 5, foes: 'Mage (2014), 4 Guards (2014)', wins: [0.6, 0.99], down: [0.2, 0.85] },
  { level: 5, foes: 'Assassin (2014)', wins: [0.9, 1], down: [0.1, 0.7] },
  { level: 5, foes: '20 Goblins (2014)', wins: [0.9, 1], down: [0, 0.5] },
  { level: 11, foes: 'Adult Red Dragon (2014)', wins: [0.05, 0.75], down: [0.7, 1] },
  { level: 11, foes: 'Lich (2014)', wins: [0.1, 0.85], down: [0.8, 1] },
])('four heroes of level $level against $foes are within the ranges', ({ level, foes, wins, down }) => {
  const [{ win, anyDown }] = valueOf(partyOdds(file(`4 at level ${level} vs ${foes}`), { sample: 2000 }))
    .usual.teams;
  const within = (chance, [least, most]) => Math.min(most, Math.max(least, chance));

  expect([win, anyDown]).toEqual([within(win, wins), within(anyDown, down)]);
});

test('at least 85% of the bestiary has no threat left out, and it holds no sentences', () => {
  const monsters = bestiary().map(statisticsOf);
  const whole = monsters.filter(({ leftOut = [] }) => !leftOut.some(({ isThreat }) => isThreat));
  const texts = bestiary().flatMap(({ json }) => json.match(/"[^"]*"/g));

  expect(whole.length / monsters.length).toBeGreaterThan(0.85);
  expect(texts.filter((text) => text.length > 70 || text.includes('. '))).toEqual([]);
});
