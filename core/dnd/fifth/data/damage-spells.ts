// The spells whose point is damage, with the numbers of SRD 5.2.
import { caughtIn } from './areas.js';
import type { SpellEntry } from './spell.js';

const radius = (feet: number): number => caughtIn('radius', feet);
const cone = (feet: number): number => caughtIn('cone', feet);
const line = (feet: number): number => caughtIn('line', feet);
const STAYS = { repeat: 'free', staysPut: true } as const;

// oxfmt-ignore
export const DAMAGE_SPELLS: Record<string, SpellEntry> = {
  'Acid Splash': { level: 0, save: 'dex', damage: '1d6 acid', area: radius(5) },
  'Chill Touch': { level: 0, attack: 'melee', damage: '1d10 necrotic' },
  'Eldritch Blast': { level: 0, attack: 'ranged', damage: '1d10 force', times: 1 },
  'Fire Bolt': { level: 0, attack: 'ranged', damage: '1d10 fire' },
  'Poison Spray': { level: 0, attack: 'ranged', damage: '1d12 poison' },
  'Produce Flame': { level: 0, attack: 'ranged', damage: '1d8 fire' },
  'Ray of Frost': { level: 0, attack: 'ranged', damage: '1d8 cold' },
  'Sacred Flame': { level: 0, save: 'dex', damage: '1d8 radiant' },
  'Shocking Grasp': { level: 0, attack: 'melee', damage: '1d8 lightning' },
  'Sorcerous Burst': { level: 0, attack: 'ranged', damage: '1d8 thunder' },
  'Starry Wisp': { level: 0, attack: 'ranged', damage: '1d8 radiant' },
  'Vicious Mockery': { level: 0, save: 'wis', damage: '1d6 psychic', conditions: ['hindered'], until: 'target ends' },

  'Burning Hands': { level: 1, half: 'dex', damage: '3d6 fire', area: cone(15), up: '1d6' },
  'Chromatic Orb': { level: 1, attack: 'ranged', damage: '3d8 thunder', up: '1d8' },
  'Dissonant Whispers': { level: 1, half: 'wis', damage: '3d6 psychic', up: '1d6' },
  'Guiding Bolt': { level: 1, attack: 'ranged', damage: '4d6 radiant', up: '1d6' },
  'Ice Knife': { level: 1, attack: 'ranged', damage: '1d10 piercing', up: '1d6', after: { save: 'dex', damage: '2d6 cold', area: radius(5) } },
  'Inflict Wounds': { level: 1, half: 'con', damage: '2d10 necrotic', up: '1d10' },
  'Magic Missile': { level: 1, damage: '3d4+3 force', up: '1d4+1' },
  'Ray of Sickness': { level: 1, attack: 'ranged', damage: '2d8 poison', conditions: ['poisoned'], until: 'source ends', up: '1d8' },
  Thunderwave: { level: 1, half: 'con', damage: '2d8 thunder', area: caughtIn('cube', 15), up: '1d8' },

  'Acid Arrow': { level: 2, attack: 'ranged', damage: '6d4 acid', up: '2d4' },
  'Flame Blade': { level: 2, attack: 'melee', damage: '3d6 fire', addsModifier: true, repeat: 'action', up: '1d6' },
  'Flaming Sphere': { level: 2, half: 'dex', damage: '2d6 fire', repeat: 'bonus', up: '1d6' },
  'Heat Metal': { level: 2, damage: '2d8 fire', humanoids: true, repeat: 'bonus', up: '1d8' },
  'Mind Spike': { level: 2, half: 'wis', damage: '3d8 psychic', up: '1d8' },
  Moonbeam: { level: 2, half: 'con', damage: '2d10 radiant', area: radius(5), up: '1d10', ...STAYS },
  'Scorching Ray': { level: 2, attack: 'ranged', damage: '2d6 fire', times: 3, up: { times: 1 } },
  Shatter: { level: 2, half: 'con', damage: '3d8 thunder', area: radius(10), up: '1d8' },
  'Spike Growth': { level: 2, damage: '4d4 piercing', area: radius(20), ...STAYS },
  'Spiritual Weapon': { level: 2, isBonus: true, attack: 'melee', damage: '1d8 force', addsModifier: true, repeat: 'bonus', up: '1d8' },

  'Call Lightning': { level: 3, half: 'dex', damage: '3d10 lightning', area: radius(5), repeat: 'action', up: '1d10' },
  Fireball: { level: 3, half: 'dex', damage: '8d6 fire', area: radius(20), up: '1d6' },
  'Lightning Bolt': { level: 3, half: 'dex', damage: '8d6 lightning', area: line(100), up: '1d6' },
  'Spirit Guardians': { level: 3, half: 'wis', damage: '3d8 radiant', area: radius(15), repeat: 'free', up: '1d8' },
  'Vampiric Touch': { level: 3, attack: 'melee', damage: '3d6 necrotic', repeat: 'action', up: '1d6' },
  'Wind Wall': { level: 3, half: 'str', damage: '4d8 bludgeoning', area: line(50) },

  Blight: { level: 4, half: 'con', damage: '8d8 necrotic', up: '1d8' },
  'Guardian of Faith': { level: 4, half: 'dex', damage: '20 radiant', area: radius(15) },
  'Ice Storm': { level: 4, half: 'dex', damage: '2d10 bludgeoning, 4d6 cold', area: radius(20), up: '1d10' },
  'Phantasmal Killer': { level: 4, concentration: true, half: 'wis', damage: '4d10 psychic', conditions: ['hindered'], repeatsSave: true, up: '1d10' },
  'Vitriolic Sphere': { level: 4, half: 'dex', damage: '10d4 acid', area: radius(20), conditions: ['burning'], lasting: '5d4 acid', until: 'target ends', up: '2d4' },
  'Wall of Fire': { level: 4, half: 'dex', damage: '5d8 fire', area: line(60), up: '1d8', ...STAYS },

  Cloudkill: { level: 5, half: 'con', damage: '5d8 poison', area: radius(20), up: '1d8', ...STAYS },
  'Cone of Cold': { level: 5, half: 'con', damage: '8d8 cold', area: cone(60), up: '1d8' },
  Contagion: { level: 5, save: 'con', damage: '11d8 necrotic', conditions: ['poisoned'] },
  'Flame Strike': { level: 5, half: 'dex', damage: '5d6 fire, 5d6 radiant', area: radius(10), up: '2d6' },
  'Insect Plague': { level: 5, half: 'con', damage: '4d10 piercing', area: radius(20), up: '1d10', ...STAYS },

  'Blade Barrier': { level: 6, half: 'dex', damage: '6d10 force', area: line(100), ...STAYS },
  'Chain Lightning': { level: 6, half: 'dex', damage: '10d8 lightning', targets: 4, up: { targets: 1 } },
  'Circle of Death': { level: 6, half: 'con', damage: '8d8 necrotic', area: radius(60), up: '2d8' },
  Disintegrate: { level: 6, save: 'dex', damage: '10d6+40 force', up: '3d6' },
  'Freezing Sphere': { level: 6, half: 'con', damage: '10d6 cold', area: radius(60), up: '1d6' },
  Harm: { level: 6, half: 'con', damage: '14d6 necrotic' },
  Sunbeam: { level: 6, half: 'con', damage: '6d8 radiant', area: line(60), conditions: ['blinded'], until: 'source starts', repeat: 'action' },
  'Wall of Ice': { level: 6, concentration: true, half: 'dex', damage: '10d6 cold', area: line(60), up: '2d6' },
  'Wall of Thorns': { level: 6, half: 'dex', damage: '7d8 piercing', area: line(60), up: '1d8', ...STAYS },

  'Arcane Sword': { level: 7, attack: 'melee', damage: '4d12 force', addsModifier: true, repeat: 'bonus' },
  'Delayed Blast Fireball': { level: 7, half: 'dex', damage: '12d6 fire', area: radius(20), up: '1d6' },
  'Finger of Death': { level: 7, half: 'con', damage: '7d8+30 necrotic' },
  'Fire Storm': { level: 7, half: 'dex', damage: '7d10 fire', area: 10 },
  'Prismatic Spray': { level: 7, half: 'dex', damage: '12d6', area: cone(60) },

  Befuddlement: { level: 8, half: 'int', damage: '10d12 psychic', lacks: 'the loss of spells' },
  'Incendiary Cloud': { level: 8, half: 'dex', damage: '10d8 fire', area: radius(20), ...STAYS },
  Sunburst: { level: 8, half: 'con', damage: '12d6 radiant', area: radius(60), conditions: ['blinded'], repeatsSave: true },

  'Meteor Swarm': { level: 9, half: 'dex', damage: '20d6 fire, 20d6 bludgeoning', area: 4 * radius(40) },
  'Power Word Kill': { level: 9, kills: true, hpAtMost: 100, damage: '12d12 psychic' },
  Weird: { level: 9, concentration: true, half: 'wis', damage: '10d10 psychic', area: radius(30), conditions: ['frightened'], repeatsSave: true },
};
