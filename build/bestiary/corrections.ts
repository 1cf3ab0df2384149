// Where Open5e's data differs from the books. Its 2024 data has no vulnerabilities and no resistances to weapons, has no
// immunities to conditions without one to damage, and drops the level at which a listed spell is cast.
import type { Edition } from '../../core/dnd/fifth/data/bestiary.js';
import type { Open5eCreature } from './open5e.js';

export interface Correction {
  fields?: Partial<Open5eCreature>;
  /** Lines to add to its numbers. */
  lines?: string[];
  spellLevels?: Record<string, number>;
  /** It is in the data twice. */
  isDropped?: true;
}

const RESISTS_WEAPONS = 'Damage Resistances bludgeoning, piercing, slashing';
const vulnerableTo = (type: string): string => `Damage Vulnerabilities ${type}`;
const never = (conditions: string): string => `Condition Immunities ${conditions}`;

const WITHOUT_BODY = { lines: [RESISTS_WEAPONS] };
const FLAMMABLE = { lines: [vulnerableTo('fire')] };
const BRITTLE = { lines: [vulnerableTo('bludgeoning')] };
const WOODEN = { lines: [vulnerableTo('fire'), 'Damage Resistances bludgeoning, piercing'] };
const MANY_HEADED = { lines: [never('blinded, charmed, frightened, stunned, unconscious')] };
const FUNGUS = { lines: [never('blinded, charmed, frightened')] };
const ANGEL = { lines: [never('charmed, frightened')] };
const SWARM = {
  lines: [
    RESISTS_WEAPONS,
    never('charmed, frightened, grappled, paralyzed, petrified, prone, restrained, stunned'),
  ],
};

const OF_2014: Record<string, Correction> = {
  'Chain Devil': { fields: { challenge_rating: '8' } },
  'Cult Fanatic': { fields: { hit_points: 33 } },
  'Deep Gnome (Svirfneblin)': { fields: { name: 'Deep Gnome' } },
  Donkey: {
    fields: {
      actions: [
        {
          name: 'Hooves',
          action_type: 'ACTION',
          desc: 'Melee Attack Roll: +2, reach 5 ft. 4 (1d4 + 2) bludgeoning',
        },
      ],
    },
  },
  'Elf, Drow': { isDropped: true },
  'Giant Rat (Diseased)': { fields: { name: 'Diseased Giant Rat' } },
  'Gnome, Deep (Svirfneblin)': { isDropped: true },
  'Succubus/Incubus': { fields: { name: 'Succubus' } },
  Wight: { lines: ['Damage Immunities poison'] },
  Zombie: { fields: { saving_throw_wisdom: 0 }, lines: ['Damage Immunities poison'] },
};

const OF_2024: Record<string, Correction> = {
  'Adult Black Dragon': { spellLevels: { 'Acid Arrow': 3 } },
  'Adult Bronze Dragon': { spellLevels: { 'Guiding Bolt': 2 } },
  'Adult Copper Dragon': { spellLevels: { 'Mind Spike': 4 } },
  'Adult Gold Dragon': { spellLevels: { 'Guiding Bolt': 2 } },
  'Adult Green Dragon': { spellLevels: { 'Mind Spike': 3 } },
  'Adult Red Dragon': { spellLevels: { Command: 2 } },
  'Air Elemental': WITHOUT_BODY,
  'Ancient Black Dragon': { spellLevels: { 'Acid Arrow': 4, 'Vitriolic Sphere': 5 } },
  'Ancient Blue Dragon': { spellLevels: { Shatter: 3 } },
  'Ancient Brass Dragon': { spellLevels: { 'Scorching Ray': 3 } },
  'Ancient Bronze Dragon': { spellLevels: { 'Guiding Bolt': 2 } },
  'Ancient Copper Dragon': { spellLevels: { 'Mind Spike': 5 } },
  'Ancient Gold Dragon': { spellLevels: { 'Guiding Bolt': 4, 'Flame Strike': 6 } },
  'Ancient Green Dragon': { spellLevels: { 'Mind Spike': 5 } },
  'Ancient Red Dragon': { spellLevels: { Command: 2, 'Scorching Ray': 3, Fireball: 6 } },
  'Ancient Silver Dragon': { spellLevels: { 'Ice Knife': 2, 'Ice Storm': 7 } },
  Archmage: { spellLevels: { 'Lightning Bolt': 7, 'Cone of Cold': 9 } },
  'Awakened Shrub': { lines: [vulnerableTo('fire'), 'Damage Resistances piercing'] },
  'Awakened Tree': WOODEN,
  'Black Pudding': { lines: ['Damage Immunities slashing'] },
  'Chain Devil': { lines: [RESISTS_WEAPONS] },
  'Clay Golem': { lines: [RESISTS_WEAPONS] },
  Cloaker: { lines: [never('frightened')] },
  Cockatrice: { lines: [never('petrified')] },
  Couatl: { lines: [RESISTS_WEAPONS] },
  'Death Dog': MANY_HEADED,
  Deva: ANGEL,
  Doppelganger: { lines: [never('charmed')] },
  'Dust Mephit': FLAMMABLE,
  'Earth Elemental': { lines: [vulnerableTo('thunder')] },
  Efreeti: { spellLevels: { 'Wall of Fire': 7 } },
  Ettin: MANY_HEADED,
  'Fire Elemental': WITHOUT_BODY,
  Ghost: WITHOUT_BODY,
  'Gibbering Mouther': { lines: [never('prone')] },
  Gorgon: { lines: [never('petrified')] },
  'Gray Ooze': { lines: [never('blinded, charmed, frightened, grappled, prone, restrained')] },
  'Green Hag': { spellLevels: { 'Ray of Sickness': 3 } },
  'Guardian Naga': { spellLevels: { 'Flame Strike': 6, 'Cure Wounds': 6 } },
  Homunculus: { fields: { saving_throw_charisma: 0 } },
  Hydra: MANY_HEADED,
  'Ice Mephit': FLAMMABLE,
  'Invisible Stalker': WITHOUT_BODY,
  Knight: { lines: [never('frightened')] },
  Lich: { spellLevels: { Fireball: 5, 'Lightning Bolt': 5 } },
  Mage: { spellLevels: { Fireball: 4 } },
  'Magma Mephit': { lines: [vulnerableTo('cold')] },
  'Minotaur Skeleton': BRITTLE,
  Mummy: FLAMMABLE,
  'Mummy Lord': { ...FLAMMABLE, spellLevels: { 'Insect Plague': 7 } },
  'Night Hag': { lines: [never('charmed')], spellLevels: { 'Magic Missile': 4 } },
  'Ochre Jelly': { lines: ['Damage Immunities slashing'] },
  'Ogre Zombie': { fields: { saving_throw_wisdom: 0 } },
  Planetar: ANGEL,
  Salamander: { lines: [vulnerableTo('cold')] },
  Shadow: { lines: [vulnerableTo('radiant')] },
  'Shrieker Fungus': FUNGUS,
  Skeleton: BRITTLE,
  Specter: WITHOUT_BODY,
  'Spirit Naga': { spellLevels: { 'Hold Person': 3, 'Lightning Bolt': 4 } },
  'Swarm of Bats': SWARM,
  'Swarm of Crawling Claws': { lines: [RESISTS_WEAPONS] },
  'Swarm of Insects': SWARM,
  'Swarm of Piranhas': SWARM,
  'Swarm of Rats': SWARM,
  'Swarm of Ravens': SWARM,
  'Swarm of Venomous Snakes': SWARM,
  Tarrasque: { lines: [RESISTS_WEAPONS] },
  Treant: WOODEN,
  'Violet Fungus': FUNGUS,
  'Warhorse Skeleton': BRITTLE,
  "Will-o'-Wisp": WITHOUT_BODY,
  Wraith: WITHOUT_BODY,
  Zombie: { fields: { saving_throw_wisdom: 0 } },
};

export const CORRECTIONS: Record<Edition, Partial<Record<string, Correction>>> = {
  2014: OF_2014,
  2024: OF_2024,
};
