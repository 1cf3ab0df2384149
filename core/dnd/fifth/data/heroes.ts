// A standard hero, from its class and level.
import type { CreatureAction, Statistics, Trait } from '../rules/creature.js';
import { ABILITIES, type Ability } from '../rules/effects.js';
import { attackActions } from '../rules/plain-row.js';
import { CASTER_CLASSES } from './caster-classes.js';
import type { ClassBuild, FromLevel, HeroNumbers, Weapon } from './class-build.js';
import { MARTIAL_CLASSES } from './martial-classes.js';
import { type Caster, partsIn, plus } from './spell.js';
import { castableSpell, REACTION_SPELLS, reactionSpell, SPELLS } from './spells.js';

const CLASSES = { ...MARTIAL_CLASSES, ...CASTER_CLASSES };
export type ClassName = keyof typeof CLASSES;

/** In the order in which a party of a given size is filled. */
export const CLASS_NAMES: ClassName[] = [
  'Fighter',
  'Cleric',
  'Rogue',
  'Wizard',
  'Barbarian',
  'Bard',
  'Paladin',
  'Ranger',
  'Druid',
  'Sorcerer',
  'Monk',
  'Warlock',
];

export const MAX_LEVEL = 20;
export const MAGIC_WEAPONS_LEVEL = 5;

/** The standard array, with a background's +2 and +1. */
const STARTING_MODIFIERS = [3, 2, 2, 1, 0, -1];

/** For each level of slot, the caster levels that each bring one. */
const SLOT_LEVELS = [
  [1, 1, 2, 3],
  [3, 3, 4],
  [5, 5, 6],
  [7, 8, 9],
  [9, 10, 18],
  [11, 19],
  [13, 20],
  [15],
  [17],
];

function numbersOf({ abilities }: ClassBuild, level: number): HeroNumbers {
  const reached = (...levels: number[]): number => levels.filter((least) => level >= least).length;
  const raises = [reached(4, 8), reached(12, 16)];
  const entries = abilities.map((ability, at) => [ability, STARTING_MODIFIERS[at] + (raises[at] ?? 0)]);
  const modifiers = Object.fromEntries(entries) as Record<Ability, number>;
  return {
    level,
    reached,
    modifiers,
    main: modifiers[abilities[0]],
    proficiency: 2 + reached(5, 9, 13, 17),
    attackSteps: [],
  };
}

function slotsOf({ casting }: ClassBuild, hero: HeroNumbers): number[] {
  if (!casting) return [];
  if (casting.slots === 'pact') {
    const below = Array.from({ length: hero.reached(3, 5, 7, 9) }, () => 0);
    return [...below, 1 + hero.reached(2, 11, 17)];
  }
  const level = casting.slots === 'full' ? hero.level : Math.ceil(hero.level / 2);
  const slots = SLOT_LEVELS.map((levels) => levels.filter((least) => level >= least).length).filter(Boolean);
  return casting.wearsMageArmor?.(hero) ? slots.with(0, slots[0] - 1) : slots;
}

function strikesWith(weapon: Weapon, hero: HeroNumbers): CreatureAction[] {
  const { name, ability, isRanged, critsFrom = 20, moreDamage = 0, moreBonus = 0, attacks = 1 } = weapon;
  const modifier = ability ? hero.modifiers[ability] : hero.main;
  const [first, ...others] = partsIn(weapon.damage);
  const damage = [{ ...first, dice: plus(first.dice, modifier + moreDamage) }, ...others];
  const bonus = modifier + hero.proficiency + moreBonus;
  const effect = {
    kind: 'attack' as const,
    bonus,
    damage,
    ...(isRanged && { isRanged }),
    ...(critsFrom < 20 && { critsFrom }),
  };
  return Array.from({ length: attacks }, () => ({ name, cost: 'part', effects: [effect] }));
}

function spellsOf(
  { casting }: ClassBuild,
  caster: Caster,
  slots: number[],
): { actions: CreatureAction[]; traits: Trait[] } {
  const names = casting?.spells ?? [];
  const actions = names.filter((name) => name in SPELLS && SPELLS[name].level <= slots.length);
  const traits = names
    .filter((name) => name in REACTION_SPELLS)
    .map((name) => reactionSpell(name, caster, 'slot'));
  return {
    actions: actions.map((name) => castableSpell(name, caster, 'slot')),
    traits: traits.filter(({ slot = 0 }) => slot <= slots.length),
  };
}

/** `changeStrikes` lets a row put its own attacks in place of the class's. */
export function standardHero(
  className: ClassName,
  level: number,
  changeStrikes = (strikes: CreatureAction[]): CreatureAction[] => strikes,
): Statistics {
  const build: ClassBuild = CLASSES[className];
  const numbers = numbersOf(build, level);
  const attacks = attackActions(changeStrikes(strikesWith(build.weapon(numbers), numbers)));
  const hero = { ...numbers, attackSteps: attacks.at(-1)?.steps ?? [] };
  const { modifiers, proficiency } = hero;
  const gained = <T>(features: FromLevel<T>[] = []): T[] =>
    features.flatMap(([least, feature]) => (level >= least ? [feature] : []));

  const modifier = modifiers[build.casting?.ability ?? build.abilities[0]];
  const caster = {
    level,
    modifier,
    dc: 8 + proficiency + modifier,
    bonus: proficiency + modifier,
    ...build.casting?.bonuses?.(hero),
  };
  const slots = slotsOf(build, hero);
  const spells = spellsOf(build, caster, slots);
  const immunities = gained(build.immunities);
  return {
    maxHp:
      build.hitDie +
      (level - 1) * (build.hitDie / 2 + 1) +
      level * modifiers.con +
      (build.moreHp?.(hero) ?? 0),
    armorClass: build.armorClass(hero),
    initiative: modifiers.dex,
    saves: ABILITIES.map((ability) => modifiers[ability] + (build.saves.includes(ability) ? proficiency : 0)),
    isHumanoid: true,
    level,
    ...(level >= MAGIC_WEAPONS_LEVEL && { hasMagicWeapons: true }),
    ...(immunities.length > 0 && { conditionImmunities: immunities }),
    traits: [...gained(build.traits?.(hero)), ...spells.traits],
    actions: [...attacks, ...gained(build.actions?.(hero, caster)), ...spells.actions],
    ...(slots.length > 0 && { slots }),
    leftOut: gained(build.leftOut).map((name) => ({ name })),
  };
}
