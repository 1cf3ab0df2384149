import type { CreatureAction } from '../rules/creature.js';
import { DAMAGE_TYPES, WEAPON_DAMAGE_TYPES } from '../rules/effects.js';
import type { ClassBuild, HeroNumbers } from './class-build.js';
import { partsIn, plus } from './spell.js';
import { castableSpell } from './spells.js';

/** Chain mail, splint and then plate, with a shield. */
const heavyArmor = ({ reached }: HeroNumbers): number => 18 + reached(5, 8);
const rageDamage = ({ reached }: HeroNumbers): number => 2 + reached(9, 16);
const martialArtsDie = ({ reached }: HeroNumbers): string => `1d${6 + 2 * reached(5, 11, 17)}`;
const focus = ({ level }: HeroNumbers): CreatureAction['limit'] => ({ uses: level, pool: 'Focus' });

// oxfmt-ignore
export const MARTIAL_CLASSES = {
  Fighter: {
    hitDie: 10,
    saves: ['str', 'con'],
    abilities: ['str', 'con', 'dex', 'wis', 'cha', 'int'],
    armorClass: heavyArmor,
    weapon: ({ reached }) => ({ name: 'Longsword', damage: '1d8 slashing', moreDamage: 2, attacks: 1 + reached(5, 11, 20), critsFrom: 20 - reached(3, 15) }),
    traits: ({ reached }) => [[9, { kind: 'turns a failed save', name: 'Indomitable', limit: { uses: reached(9, 13, 17) } }]],
    actions: ({ level, reached, attackSteps }) => [
      [1, { name: 'Second Wind', cost: 'bonus', limit: { uses: 2 + reached(4, 10) }, effects: [{ kind: 'heal', who: 'self', dice: `1d10+${level}` }] }],
      [2, { name: 'Action Surge', cost: 'free', limit: { uses: reached(2, 17) }, steps: attackSteps }],
    ],
    leftOut: [[1, 'Weapon Mastery'], [10, 'Heroic Warrior'], [13, 'Studied Attacks'], [18, 'Survivor']],
  },

  Rogue: {
    hitDie: 8,
    saves: ['dex', 'int'],
    abilities: ['dex', 'con', 'wis', 'int', 'cha', 'str'],
    armorClass: ({ main, reached }) => 11 + reached(2) + main,
    weapon: () => ({ name: 'Shortsword', damage: '1d6 piercing' }),
    traits: ({ level }) => [
      [1, { kind: 'sneak attack', name: 'Sneak Attack', outcome: { damage: partsIn(`${Math.ceil(level / 2)}d6 piercing`) } }],
      [5, { kind: 'halves a hit', name: 'Uncanny Dodge' }],
      [7, { kind: 'evasion', name: 'Evasion' }],
    ],
    actions: ({ main, proficiency }) => [
      [1, { name: 'Dagger', cost: 'bonus', effects: [{ kind: 'attack', bonus: main + proficiency, damage: partsIn('1d4 piercing') }] }],
    ],
    leftOut: [[1, 'Weapon Mastery'], [2, 'Cunning Action'], [3, 'Steady Aim'], [5, 'Cunning Strike'], [15, 'Slippery Mind'], [17, "Thief's Reflexes"], [18, 'Elusive'], [20, 'Stroke of Luck']],
  },

  Barbarian: {
    hitDie: 12,
    saves: ['str', 'con'],
    abilities: ['str', 'con', 'dex', 'wis', 'cha', 'int'],
    armorClass: ({ modifiers }) => 10 + modifiers.dex + modifiers.con,
    // It rages before its first attack, so the damage of its rage is in the weapon.
    weapon: (hero) => ({ name: 'Greataxe', damage: '1d12 slashing', moreDamage: rageDamage(hero), attacks: 1 + hero.reached(5) }),
    traits: (hero) => [
      [2, { kind: 'constant condition', name: 'Reckless Attack', conditions: ['reckless'] }],
      [3, { kind: 'once a turn', name: 'Frenzy', outcome: { damage: partsIn(`${rageDamage(hero)}d6 slashing`) } }],
      [11, { kind: 'relentless', name: 'Relentless Rage', amount: 1000, limit: { uses: 1 }, outcome: { damage: partsIn(`${2 * hero.level}`) } }],
    ],
    actions: ({ reached }) => [
      [1, { name: 'Rage', cost: 'bonus', limit: { uses: 2 + reached(3, 6, 12, 17) }, effects: [{ kind: 'boon', targets: 1, affliction: { conditions: ['raging'] } }] }],
    ],
    immunities: [[6, 'charmed'], [6, 'frightened']],
    leftOut: [[1, 'Weapon Mastery'], [2, 'Danger Sense'], [7, 'Feral Instinct'], [9, 'Brutal Strike'], [10, 'Retaliation'], [14, 'Intimidating Presence'], [20, 'Primal Champion']],
  },

  Paladin: {
    hitDie: 10,
    saves: ['wis', 'cha'],
    abilities: ['str', 'cha', 'con', 'wis', 'dex', 'int'],
    armorClass: heavyArmor,
    weapon: ({ reached }) => ({ name: 'Longsword', damage: reached(11) ? '1d8 slashing, 1d8 radiant' : '1d8 slashing', moreDamage: 2 * reached(2), attacks: 1 + reached(5) }),
    traits: ({ modifiers }) => [
      [2, { kind: 'smite', name: 'Divine Smite', slot: 1, upcastDice: '1d8', outcome: { damage: partsIn('2d8 radiant') } }],
      [6, { kind: 'aura of protection', name: 'Aura of Protection', amount: modifiers.cha }],
    ],
    actions: ({ level }) => [
      [1, { name: 'Lay On Hands', cost: 'bonus', limit: { uses: 2 }, effects: [{ kind: 'heal', who: 'fallen', dice: `${Math.floor(2.5 * level)}` }] }],
    ],
    immunities: [[7, 'charmed'], [10, 'frightened']],
    casting: { ability: 'cha', slots: 'half', spells: ['Cure Wounds'] },
    leftOut: [[1, 'Weapon Mastery'], [3, 'Sacred Weapon'], [7, 'its auras against charm and fear, for others'], [9, 'Abjure Foes'], [20, 'Holy Nimbus']],
  },

  Ranger: {
    hitDie: 10,
    saves: ['str', 'dex'],
    abilities: ['dex', 'con', 'wis', 'str', 'int', 'cha'],
    armorClass: ({ main }) => 12 + main,
    weapon: ({ reached }) => ({ name: 'Longbow', damage: '1d8 piercing', isRanged: true, moreBonus: 2 * reached(2), attacks: 1 + reached(5) }),
    traits: () => [[3, { kind: 'once a turn', name: 'Colossus Slayer', outcome: { damage: partsIn('1d8 piercing') } }]],
    actions: ({ proficiency }, caster) => [[1, castableSpell("Hunter's Mark", caster, { uses: proficiency })]],
    casting: { ability: 'wis', slots: 'half', spells: ['Cure Wounds', 'Entangle'] },
    leftOut: [[1, 'Weapon Mastery'], [7, 'Defensive Tactics'], [10, 'Tireless'], [14, "Nature's Veil"], [17, 'Precise Hunter'], [20, 'Foe Slayer']],
  },

  Monk: {
    hitDie: 8,
    saves: ['str', 'dex'],
    abilities: ['dex', 'wis', 'con', 'str', 'int', 'cha'],
    armorClass: ({ modifiers }) => 10 + modifiers.dex + modifiers.wis,
    weapon: (hero) => ({ name: 'Unarmed Strike', damage: `${martialArtsDie(hero)} ${hero.reached(6) ? 'force' : 'bludgeoning'}`, attacks: 1 + hero.reached(5) }),
    traits: (hero) => [
      [3, {
        kind: 'deflects a hit', name: 'Deflect Attacks', types: [...(hero.reached(13) ? DAMAGE_TYPES : WEAPON_DAMAGE_TYPES)],
        outcome: { damage: partsIn(plus('1d10', hero.main + hero.level)) },
      }],
      [5, {
        kind: 'once a turn', name: 'Stunning Strike', limit: focus(hero),
        outcome: { save: { ability: 'con', dc: 8 + hero.proficiency + hero.modifiers.wis }, afflictions: [{ conditions: ['stunned'], until: 'source starts' }] },
      }],
      [7, { kind: 'evasion', name: 'Evasion' }],
    ],
    actions: (hero) => [
      [1, { name: 'Martial Arts', cost: 'bonus', steps: hero.attackSteps.slice(0, 1) }],
      [2, { name: 'Flurry of Blows', cost: 'bonus', limit: focus(hero), steps: Array.from({ length: 2 + hero.reached(10) }, () => hero.attackSteps[0]) }],
    ],
    leftOut: [[2, 'Uncanny Metabolism'], [3, 'Open Hand Technique'], [6, 'Wholeness of Body'], [10, 'Self-Restoration'], [14, 'Disciplined Survivor'], [17, 'Quivering Palm'], [18, 'Superior Defense']],
  },
} satisfies Record<string, ClassBuild>;
