// Everyone attacks the weakest here, so that no die picks a target.
import { describe, expect, test } from 'vitest';
import { castableSpell, reactionSpell } from '../../../../core/dnd/fifth/data/spells.js';
import { die } from '../../../support/scripted-dice.js';
import {
  attack,
  attackEffect,
  creature,
  d20,
  damage,
  encounterOf,
  harm,
  inOrder,
  ONCE,
  playScript,
} from './scripted-fight.js';

const play = (creatures, script, rounds = 1) =>
  playScript(encounterOf(...creatures), [...inOrder(creatures.length), ...script], {
    targets: 'weakest',
    rounds,
  });
const duel = (one, other, script, rounds) =>
  play([creature('Us', one), creature('Them', other)], script, rounds);
const ofKind = (events, ...kinds) => events.filter(({ kind }) => kinds.includes(kind));
const trait = (kind, own = {}) => ({ traits: [{ kind, name: kind, ...own }] });
const inflicts = (conditions, own = {}) =>
  harm({ damage: damage(1), afflictions: [{ conditions, ...own }] }, ONCE);
const CASTER = { dc: 15, bonus: 5, modifier: 0, level: 1 };
const WEAPONS = ['bludgeoning', 'piercing', 'slashing'];

describe('defences', () => {
  test.for([
    { kind: 'resistance', types: ['fire'], type: 'fire', taken: 4 },
    { kind: 'immunity', types: ['fire'], type: 'fire', taken: 0 },
    { kind: 'vulnerability', types: ['fire'], type: 'fire', taken: 18 },
    { kind: 'immunity', types: ['cold'], type: 'fire', taken: 9 },
    { kind: 'resistance', types: WEAPONS, type: undefined, taken: 4 },
    { kind: 'resistance', types: ['piercing', 'slashing'], type: undefined, taken: 9 },
  ])('$kind to $types leaves $taken of a hit for 9 $type', ({ kind, types, type, taken }) => {
    const events = duel({ actions: [attack({ damage: damage(9, type) })] }, { defences: [{ kind, types }] }, [
      d20(15),
    ]);

    expect(events).toMatchObject([{ damage: taken }]);
  });

  test.for([
    [undefined, 4],
    [true, 8],
  ])(
    'with magic weapons %s, a defence against what is not magical leaves %d of 8',
    ([hasMagicWeapons, taken]) => {
      const defences = [{ kind: 'resistance', types: WEAPONS, isMundaneOnly: true }];

      expect(duel({ actions: [attack()], hasMagicWeapons }, { defences }, [d20(15)])).toMatchObject([
        { damage: taken },
      ]);
    },
  );

  test('each part of a damage meets its own defence', () => {
    const parts = [...damage(8, 'slashing'), ...damage(6, 'fire')];
    const defences = [{ kind: 'immunity', types: ['fire'] }];

    expect(duel({ actions: [attack({ damage: parts })] }, { defences }, [d20(15)])).toMatchObject([
      { damage: 8 },
    ]);
  });

  test('nobody uses what its foe is immune to, while it has anything else', () => {
    const actions = [harm({ damage: damage(50, 'fire') }), attack()];

    expect(duel({ actions }, { defences: [{ kind: 'immunity', types: ['fire'] }] }, [d20(2)])).toMatchObject([
      { kind: 'attack' },
    ]);
  });
});

describe('saving throws', () => {
  const blast = (save) => ({ actions: [harm({ damage: damage(21), save: { dc: 13, ...save } })] });

  test.for([
    { save: { ability: 'wis', halves: true }, roll: 10, taken: 10 },
    { save: { ability: 'wis', halves: true }, roll: 9, taken: 21 },
    { save: { ability: 'wis' }, roll: 10, taken: 0 },
    { save: { ability: 'con' }, roll: 12, taken: 21 },
  ])('with +3 in Wisdom alone, a $roll against $save takes $taken of 21', ({ save, roll, taken }) => {
    expect(duel(blast(save), { saves: [0, 0, 0, 0, 3, 0] }, [d20(roll)])[1]).toMatchObject({ damage: taken });
  });

  test.for([
    ['dex', 13, 0],
    ['dex', 12, 10],
    ['con', 13, 10],
  ])('with Evasion, a %s save of %d takes %d of 21', ([ability, roll, taken]) => {
    expect(duel(blast({ ability, halves: true }), trait('evasion'), [d20(roll)])[1]).toMatchObject({
      damage: taken,
    });
  });

  test('Magic Resistance gives advantage against a spell, and against nothing else', () => {
    const effect = { damage: damage(21), save: { ability: 'wis', dc: 13 } };
    const spell = { actions: [harm(effect, { spell: { level: 0 } })] };

    expect([
      duel(spell, trait('magic resistance'), [d20(2), d20(13)])[1].isSaved,
      duel({ actions: [harm(effect)] }, trait('magic resistance'), [d20(2)])[1].isSaved,
    ]).toEqual([true, false]);
  });

  test('Legendary Resistance turns a failed save until it is spent, and is kept from a scratch', () => {
    const legend = trait('turns a failed save', ONCE);
    const saves = (amount) =>
      ofKind(
        duel({ actions: [harm({ damage: damage(amount), save: { dc: 13 } })] }, legend, [d20(2), d20(2)], 2),
        'save',
      );

    expect([30, 3].map((amount) => saves(amount).map(({ isSaved }) => isSaved))).toEqual([
      [true, false],
      [false, false],
    ]);
  });

  test('a hit forces its save, and a critical hit does not double the poison', () => {
    const onHit = [{ save: { ability: 'con', dc: 13, halves: true }, damage: damage('1d6', 'poison') }];

    expect(duel({ actions: [attack({ onHit })] }, {}, [d20(20), die(6, 5), d20(13)])).toMatchObject([
      { result: 'critical hit', damage: 8 },
      { kind: 'save', damage: 2, targetHp: 90 },
    ]);
  });

  test.for([
    [4, 3],
    [5, 4],
    [1, 1],
  ])('a huge area catches three quarters of %d foes, rounded up, and no teammate', ([foes, caught]) => {
    const blaster = creature('Us', { actions: [harm({ damage: damage(5), targets: 20, spread: 'area' })] });
    const picks = Array.from({ length: caught }, (_, at) => die(foes - at, 1));
    const everyone = [blaster, ...Array.from({ length: foes }, () => creature('Them'))];

    expect(ofKind(play(everyone, picks), 'damage').map(({ target }) => target)).toEqual(
      picks.map((_, at) => at + 1),
    );
  });
});

describe('conditions', () => {
  test.for(['paralyzed', 'stunned', 'unconscious', 'incapacitated', 'petrified'])(
    '%s costs the turn',
    (condition) => {
      expect(duel({ actions: [inflicts([condition])] }, { actions: [attack()] }, []).at(-1)).toMatchObject({
        kind: 'loses turn',
        condition,
      });
    },
  );

  test.for(['restrained', 'frightened', 'poisoned', 'blinded', 'prone'])(
    '%s gives disadvantage',
    (condition) => {
      const events = duel({ actions: [inflicts([condition])] }, { actions: [attack()] }, [d20(18), d20(3)]);

      expect(events.at(-1)).toMatchObject({ roll: 3, edge: 'disadvantage' });
    },
  );

  test.for([
    { condition: 'prone', isRanged: undefined, roll: 18, result: 'hit' },
    { condition: 'prone', isRanged: true, roll: 3, result: 'miss' },
    { condition: 'restrained', isRanged: true, roll: 18, result: 'hit' },
    { condition: 'paralyzed', isRanged: undefined, roll: 18, result: 'critical hit' },
    { condition: 'paralyzed', isRanged: true, roll: 18, result: 'hit' },
  ])(
    'a 3 and an 18 at a foe who is $condition, ranged $isRanged, is a $result',
    ({ condition, isRanged, ...expected }) => {
      const us = [
        creature('Us', { actions: [inflicts([condition])] }),
        creature('Us', { actions: [attack({ isRanged })] }),
      ];

      expect(ofKind(play([...us, creature('Them')], [d20(3), d20(18)]), 'attack')).toMatchObject([expected]);
    },
  );

  test('advantage and disadvantage cancel out', () => {
    const reckless = { actions: [attack()], ...trait('constant condition', { conditions: ['reckless'] }) };

    expect(duel({ actions: [inflicts(['poisoned'])] }, reckless, [d20(7)]).at(-1)).not.toHaveProperty('edge');
  });

  test('an immunity keeps a condition off', () => {
    expect(
      ofKind(
        duel({ actions: [inflicts(['stunned'])] }, { conditionImmunities: ['stunned'] }, []),
        'condition',
      ),
    ).toEqual([]);
  });

  test.for([
    { ending: { until: 'target starts' }, script: [], lost: 0 },
    { ending: { until: 'target ends' }, script: [], lost: 1 },
    { ending: { until: 'source starts' }, script: [], lost: 1 },
    { ending: { until: 'minute' }, script: [], lost: 10 },
    { ending: { repeatSave: { ability: 'con', dc: 13 } }, script: [d20(12), d20(12), d20(13)], lost: 3 },
  ])('a stun that ends by $ending costs $lost turns', ({ ending, script, lost }) => {
    expect(
      ofKind(duel({ actions: [inflicts(['stunned'], ending)] }, {}, script, 20), 'loses turn'),
    ).toHaveLength(lost);
  });

  test('a second failed save makes it worse', () => {
    const ending = { repeatSave: { ability: 'con', dc: 13 }, worsens: { conditions: ['petrified'] } };
    const events = duel({ actions: [inflicts(['restrained'], ending)] }, {}, [d20(2)]);

    expect(ofKind(events, 'condition').map(({ conditions }) => conditions)).toEqual([
      ['restrained'],
      ['petrified'],
    ]);
  });

  test('whoever is swallowed takes damage each turn, and is free once the swallower is down', () => {
    const swallower = {
      maxHp: 8,
      actions: [inflicts(['swallowed'], { until: 'released', damage: damage(7) })],
    };
    const events = play(
      [creature('Them', swallower), creature('Them'), creature('Us', { actions: [attack()] })],
      [d20(15)],
    );

    expect(events.slice(3)).toMatchObject([
      { kind: 'damage', damage: 7 },
      { targetHp: 0 },
      { kind: 'condition ends' },
    ]);
  });
});

describe('legendary actions', () => {
  const legend = (legendaryCost) =>
    creature('Them', {
      legendaryUses: 3,
      actions: [harm({ damage: damage(1) }, { cost: 'legendary', legendaryCost })],
    });
  const usesIn = (creatures, rounds) => ofKind(play(creatures, [], rounds), 'uses').length;
  const heroes = (size) => Array.from({ length: size }, () => creature('Us'));

  test("one follows each foe's turn until they are spent, and they come back on its own", () => {
    expect([usesIn([legend(1), ...heroes(2)], 1), usesIn([legend(1), ...heroes(5)], 2)]).toEqual([2, 6]);
  });

  test("one may cost two, and none follows a teammate's turn", () => {
    expect([
      usesIn([legend(2), ...heroes(3)], 1),
      usesIn([legend(1), creature('Them'), ...heroes(1)], 1),
    ]).toEqual([1, 1]);
  });
});

describe('traits and reactions', () => {
  test('Pack Tactics and Sneak Attack need a teammate who is up, and Sneak Attack comes once a turn', () => {
    const twice = { ...attack(), effects: [attackEffect(), attackEffect()] };
    const rogue = { actions: [twice], ...trait('sneak attack', { outcome: { damage: damage(10) } }) };
    const wolf = { actions: [attack()], ...trait('pack tactics') };
    const withAlly = (own, script) => play([creature('Us', own), creature('Us'), creature('Them')], script);

    expect(withAlly(rogue, [d20(15), d20(15)])).toMatchObject([{ damage: 18 }, { damage: 8 }]);
    expect(duel(rogue, {}, [d20(15), d20(15)])).toMatchObject([{ damage: 8 }, { damage: 8 }]);
    expect([withAlly(wolf, [d20(2), d20(15)])[0].roll, duel(wolf, {}, [d20(2)])[0].roll]).toEqual([15, 2]);
  });

  test.for([
    ['fire', 0],
    ['cold', 1],
  ])('after %s damage, a troll regenerates %d times', ([type, count]) => {
    const troll = trait('regeneration', { amount: 5, types: ['fire'] });

    expect(
      ofKind(duel({ actions: [attack({ damage: damage(8, type) })] }, troll, [d20(15)]), 'regenerates'),
    ).toHaveLength(count);
  });

  test.for([
    { type: 'slashing', script: [d20(15), d20(13)], hp: 1 },
    { type: 'slashing', script: [d20(15), d20(12)], hp: 0 },
    { type: 'radiant', script: [d20(15)], hp: 0 },
    { type: 'slashing', script: [d20(20)], hp: 0 },
  ])('Undead Fortitude against 8 $type leaves $hp', ({ type, script, hp }) => {
    const zombie = { maxHp: 5, ...trait('undead fortitude') };

    expect(duel({ actions: [attack({ damage: damage(8, type) })] }, zombie, script)[0].targetHp).toBe(hp);
  });

  test.for([
    { reaction: trait('halves a hit'), taken: [4, 8] },
    { reaction: trait('parry', { amount: 3 }), taken: [0, 8] },
    { reaction: { traits: [reactionSpell('Shield', CASTER, 'slot')], slots: [1] }, taken: [0, 0] },
    { reaction: { traits: [reactionSpell('Shield', CASTER, 'slot')], slots: [0] }, taken: [8, 8] },
  ])('there is one reaction a round, so two hits do $taken', ({ reaction, taken }) => {
    const twice = { ...attack(), effects: [attackEffect(), attackEffect()] };

    expect(
      ofKind(duel({ actions: [twice] }, reaction, [d20(12), d20(12)]), 'attack').map((hit) => hit.damage),
    ).toEqual(taken);
  });

  test('a burning body hurts whoever hits it in melee', () => {
    const burns = trait('hurts attackers', { outcome: { damage: damage(5) } });

    expect(
      [undefined, true].map((isRanged) => duel({ actions: [attack({ isRanged })] }, burns, [d20(15)]).length),
    ).toEqual([2, 1]);
  });

  test('what bursts on going down can take the last foe with it', () => {
    const mephit = { maxHp: 8, actions: [harm({ damage: damage(100) }, { cost: 'death' })] };

    expect(duel({ actions: [attack()] }, mephit, [d20(15)]).at(-1)).toMatchObject({ target: 0, targetHp: 0 });
  });

  test('a bonus action comes on top of the action, and one for the bloodied waits until then', () => {
    const actions = [attack(), attack({}, { cost: 'bonus', needsBloodied: true })];

    expect([
      duel({ actions }, {}, [d20(2)]).length,
      duel({ actions, hp: 50 }, {}, [d20(2), d20(2)]).length,
    ]).toEqual([1, 2]);
  });
});

describe('spells', () => {
  const knows = (name, slots) => ({ actions: [castableSpell(name, CASTER, 'slot')], slots });
  const d4s = (count) => Array.from({ length: count }, () => die(4, 1));

  test('the highest slot is spent first, for more dice, and a spent one is gone', () => {
    const events = duel(knows('Magic Missile', [1, 1]), {}, d4s(7), 5);

    expect(events).toMatchObject([{ slot: 2 }, { damage: 8 }, { kind: 'uses' }, { damage: 6 }]);
  });

  test.for([
    [9, 1],
    [10, 0],
  ])('a hit and a Constitution save of %d end Hold Person %d times', ([roll, ends]) => {
    const held = creature('Them', { maxHp: 9, isHumanoid: true, actions: [attack()] });
    const everyone = [
      creature('Us', knows('Hold Person', [0, 1])),
      creature('Them', { actions: [attack()] }),
      held,
    ];

    expect(ofKind(play(everyone, [d20(2), d20(15), d20(roll)]), 'loses concentration')).toHaveLength(ends);
  });

  test('Counterspell stops a spell whose caster fails its save', () => {
    const mage = { traits: [reactionSpell('Counterspell', CASTER, 'slot')], slots: [0, 0, 1] };

    expect(duel(knows('Fireball', [0, 0, 1]), mage, [d20(14)])).toMatchObject([
      { source: 'Fireball' },
      { does: 'counters' },
    ]);
  });

  test('Power Word Kill kills at 100 hit points, and only hurts at 101', () => {
    const d12s = Array.from({ length: 12 }, () => die(12, 1));
    const cast = (maxHp) =>
      duel({ actions: [castableSpell('Power Word Kill', CASTER, { uses: 1 })] }, { maxHp }, d12s);

    expect([100, 101].map((maxHp) => cast(maxHp).at(-1).targetHp)).toEqual([0, 89]);
  });
});

describe('foes who are no danger', () => {
  const afterPuttingAway = (condition, foes, script) =>
    play(
      [
        creature('Us', { actions: [inflicts([condition])] }),
        creature('Us', { actions: [attack()] }),
        ...foes.map((maxHp) => creature('Them', { maxHp })),
      ],
      script,
    );
  const attacked = (events) => ofKind(events, 'attack').map(({ target }) => target);

  test.for(['petrified', 'banished'])('one who is %s is passed over for a stronger one', (condition) => {
    expect(attacked(afterPuttingAway(condition, [20, 90], [d20(15)]))).toEqual([3]);
  });

  test('the last foe is attacked if it is petrified, and not if it is banished', () => {
    expect(attacked(afterPuttingAway('petrified', [20], [d20(15), d20(15)]))).toEqual([2]);
    expect(attacked(afterPuttingAway('banished', [20], []))).toEqual([]);
  });
});

test('the same fire from two creatures burns once a turn', () => {
  const burner = creature('Us', { actions: [inflicts(['burning'], { damage: damage(7) })] });
  const encounter = encounterOf(burner, creature('Them', { actions: [harm({ damage: damage(1) }, ONCE)] }));
  encounter.characters.unshift(encounter.characters[0]);

  const events = playScript(encounter, inOrder(3), { targets: 'weakest', rounds: 1 });

  expect([ofKind(events, 'condition').length, events.filter((event) => event.damage === 7).length]).toEqual([
    2, 1,
  ]);
});

describe('dying', () => {
  const fallOf = (amount, script, ally = {}) =>
    play(
      [
        creature('Them', { actions: [harm({ damage: damage(amount) }, ONCE)] }),
        creature('Us', { maxHp: 10, level: 1 }),
        creature('Us', ally),
      ],
      script,
      9,
    ).slice(2);

  test.for([
    { rolls: [10, 9, 10, 9, 10], last: 'stable' },
    { rolls: [9, 9, 9], last: 'dies' },
    { rolls: [1, 9], last: 'dies' },
    { rolls: [9, 20], last: 'gets up' },
  ])('death saves of $rolls end in "$last"', ({ rolls, last }) => {
    const events = fallOf(19, rolls.map(d20));

    expect([events.length, events.at(-1).result]).toEqual([rolls.length, last]);
  });

  test('damage past 0 of its whole maximum kills outright, and the dead are not healed', () => {
    const healer = {
      actions: [{ name: 'Cure', cost: 'action', effects: [{ kind: 'heal', who: 'fallen', dice: '5' }] }],
    };

    expect([fallOf(20, [], healer), fallOf(19, [d20(9)], healer)]).toMatchObject([
      [{ kind: 'killed' }],
      [
        { kind: 'death save' },
        { kind: 'heals', getsUp: true, targetHp: 5 },
        { kind: 'condition', conditions: ['prone'] },
        { kind: 'condition ends' },
      ],
    ]);
  });
});
