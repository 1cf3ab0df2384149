import type { CreatureAction } from '../rules/creature.js';
import type { ClassBuild, FromLevel, Weapon } from './class-build.js';
import { castableSpell } from './spells.js';

const dagger = (): Weapon => ({ name: 'Dagger', damage: '1d4 piercing', ability: 'dex' });

const MYSTIC_ARCANA: FromLevel<string>[] = [
  [11, 'Circle of Death'],
  [13, 'Finger of Death'],
  [15, 'Power Word Stun'],
  [17, 'Power Word Kill'],
];

// oxfmt-ignore
export const CASTER_CLASSES = {
  Cleric: {
    hitDie: 8,
    saves: ['wis', 'cha'],
    abilities: ['wis', 'con', 'str', 'dex', 'cha', 'int'],
    armorClass: ({ reached }) => 18 + reached(8),
    weapon: () => ({ name: 'Mace', damage: '1d6 bludgeoning', ability: 'str' }),
    casting: {
      ability: 'wis',
      slots: 'full',
      spells: [
        'Sacred Flame', 'Bless', 'Guiding Bolt', 'Healing Word', 'Hold Person', 'Spiritual Weapon', 'Spirit Guardians', 'Flame Strike',
        'Harm', 'Fire Storm', 'Sunburst',
      ],
      bonuses: ({ main, reached }) => ({ cantripDamage: main * reached(7), healing: 3 * reached(3) }),
    },
    leftOut: [[2, 'Turn Undead'], [2, 'Divine Spark'], [3, 'Preserve Life'], [6, 'Blessed Healer'], [10, 'Divine Intervention'], [17, 'Supreme Healing']],
  },

  Wizard: {
    hitDie: 6,
    saves: ['int', 'wis'],
    abilities: ['int', 'con', 'dex', 'wis', 'cha', 'str'],
    armorClass: ({ modifiers }) => 13 + modifiers.dex,
    weapon: dagger,
    casting: {
      ability: 'int',
      slots: 'full',
      spells: [
        'Fire Bolt', 'Ray of Frost', 'Burning Hands', 'Magic Missile', 'Shield', 'Scorching Ray', 'Shatter', 'Counterspell', 'Fireball',
        'Lightning Bolt', 'Cone of Cold', 'Hold Monster', 'Chain Lightning', 'Disintegrate', 'Finger of Death', 'Meteor Swarm',
      ],
      wearsMageArmor: () => true,
      bonuses: ({ main, reached }) => ({ cantripDamage: main * reached(10), spellDamage: main * reached(10) }),
    },
    leftOut: [[3, 'Potent Cantrip'], [14, 'Overchannel'], [18, 'Spell Mastery'], [20, 'Signature Spells']],
  },

  Bard: {
    hitDie: 8,
    saves: ['dex', 'cha'],
    abilities: ['cha', 'dex', 'con', 'wis', 'int', 'str'],
    armorClass: ({ modifiers, reached }) => 11 + reached(2) + modifiers.dex,
    weapon: dagger,
    casting: {
      ability: 'cha',
      slots: 'full',
      spells: [
        'Starry Wisp', 'Vicious Mockery', 'Dissonant Whispers', 'Healing Word', 'Hold Person', 'Shatter', 'Hypnotic Pattern', 'Hold Monster',
        'Cone of Cold', 'Disintegrate', 'Power Word Stun', 'Power Word Kill',
      ],
    },
    actions: (_, caster) => [[6, castableSpell('Fireball', caster, 'slot')]],
    leftOut: [[1, 'Bardic Inspiration'], [3, 'Cutting Words'], [7, 'Countercharm']],
  },

  Druid: {
    hitDie: 8,
    saves: ['int', 'wis'],
    abilities: ['wis', 'con', 'dex', 'int', 'cha', 'str'],
    armorClass: ({ modifiers, reached }) => 13 + reached(2) + modifiers.dex,
    weapon: () => ({ name: 'Shillelagh', damage: '1d8 force' }),
    casting: {
      ability: 'wis',
      slots: 'full',
      spells: [
        'Produce Flame', 'Entangle', 'Healing Word', 'Thunderwave', 'Moonbeam', 'Call Lightning', 'Fireball', 'Blight', 'Ice Storm',
        'Cone of Cold', 'Sunbeam', 'Fire Storm', 'Sunburst',
      ],
      bonuses: ({ main, reached }) => ({ cantripDamage: main * reached(7) }),
    },
    immunities: [[10, 'poisoned']],
    leftOut: [[2, 'Wild Shape'], [3, "Land's Aid"], [14, "Nature's Sanctuary"]],
  },

  Sorcerer: {
    hitDie: 6,
    saves: ['con', 'cha'],
    abilities: ['cha', 'con', 'dex', 'wis', 'int', 'str'],
    armorClass: ({ modifiers, main }) => 10 + main + modifiers.dex,
    moreHp: ({ level, reached }) => level * reached(3),
    weapon: dagger,
    casting: {
      ability: 'cha',
      slots: 'full',
      spells: [
        'Fire Bolt', 'Sorcerous Burst', 'Burning Hands', 'Chromatic Orb', 'Shield', 'Scorching Ray', 'Counterspell', 'Fireball', 'Blight',
        'Cone of Cold', 'Chain Lightning', 'Disintegrate', 'Finger of Death', 'Meteor Swarm',
      ],
      wearsMageArmor: ({ level }) => level < 3,
    },
    leftOut: [[1, 'Innate Sorcery'], [2, 'Metamagic'], [6, 'Elemental Affinity'], [18, 'Dragon Companion']],
  },

  Warlock: {
    hitDie: 8,
    saves: ['wis', 'cha'],
    abilities: ['cha', 'con', 'dex', 'wis', 'int', 'str'],
    armorClass: ({ modifiers }) => 13 + modifiers.dex,
    weapon: dagger,
    casting: {
      ability: 'cha',
      slots: 'pact',
      spells: ['Eldritch Blast', 'Burning Hands', 'Hex', 'Hold Person', 'Fireball', 'Blight', 'Hold Monster'],
      bonuses: ({ main, reached }) => ({ cantripDamage: main * reached(2) }),
    },
    actions: (_, caster) => MYSTIC_ARCANA.map(([level, name]): FromLevel<CreatureAction> => [level, castableSpell(name, caster, { uses: 1 })]),
    leftOut: [[3, "Dark One's Blessing"], [6, "Dark One's Own Luck"], [10, 'Fiendish Resilience'], [14, 'Hurl Through Hell']],
  },
} satisfies Record<string, ClassBuild>;
