// The spells that hinder, help and heal, with the numbers of SRD 5.2.
import { caughtIn } from './areas.js';
import type { SpellEntry } from './spell.js';

const HELD = { concentration: true, repeatsSave: true } as const;
const CHARM = { save: 'wis', conditions: ['charmed'], endsOnDamage: true } satisfies Partial<SpellEntry>;
const DOMINATION = {
  ...CHARM,
  concentration: true,
  lacks: 'the control of its victim',
} satisfies Partial<SpellEntry>;
const ONE_MORE = { targets: 1 };

// oxfmt-ignore
export const OTHER_SPELLS: Record<string, SpellEntry> = {
  Bane: { level: 1, concentration: true, save: 'cha', targets: 3, conditions: ['hindered'], up: ONE_MORE },
  Bless: { level: 1, concentration: true, boon: 'blessed', targets: 3 },
  'Charm Person': { level: 1, ...CHARM, humanoids: true },
  'Color Spray': { level: 1, save: 'con', area: caughtIn('cone', 15), conditions: ['blinded'], until: 'source ends' },
  Command: { level: 1, save: 'wis', conditions: ['incapacitated'], until: 'target ends', up: ONE_MORE },
  'Cure Wounds': { level: 1, heals: '2d8', addsModifier: true, up: '2d8' },
  'Divine Favor': { level: 1, isBonus: true, boon: 'hunting', onHits: '1d4 radiant' },
  Entangle: { level: 1, ...HELD, save: 'str', area: caughtIn('cube', 20), conditions: ['restrained'] },
  'Faerie Fire': { level: 1, concentration: true, save: 'dex', area: caughtIn('cube', 20), conditions: ['exposed'] },
  Grease: { level: 1, save: 'dex', area: caughtIn('cube', 10), conditions: ['prone'], until: 'target starts' },
  'Healing Word': { level: 1, isBonus: true, heals: '2d4', addsModifier: true, up: '2d4' },
  Hex: { level: 1, isBonus: true, concentration: true, boon: 'hunting', onHits: '1d6 necrotic' },
  'Hideous Laughter': { level: 1, ...HELD, save: 'wis', conditions: ['incapacitated', 'prone'], endsOnDamage: true },
  "Hunter's Mark": { level: 1, isBonus: true, concentration: true, boon: 'hunting', onHits: '1d6 force' },
  Sleep: { level: 1, ...HELD, save: 'wis', conditions: ['incapacitated'], endsOnDamage: true, worsens: ['unconscious'] },

  'Blindness/Deafness': { level: 2, save: 'con', conditions: ['blinded'], repeatsSave: true, up: ONE_MORE },
  Blur: { level: 2, concentration: true, boon: 'blurred' },
  'Hold Person': { level: 2, ...HELD, save: 'wis', conditions: ['paralyzed'], humanoids: true, up: ONE_MORE },
  'Phantasmal Force': { level: 2, ...HELD, save: 'int', conditions: ['wounded'], lasting: '2d8 psychic' },
  'Ray of Enfeeblement': { level: 2, ...HELD, save: 'con', conditions: ['hindered'] },
  Suggestion: { level: 2, ...CHARM, concentration: true },
  Web: { level: 2, ...HELD, save: 'dex', area: caughtIn('cube', 20), conditions: ['restrained'] },

  'Bestow Curse': { level: 3, concentration: true, save: 'wis', conditions: ['hindered'] },
  Fear: { level: 3, ...HELD, save: 'wis', area: caughtIn('cone', 30), conditions: ['frightened', 'fleeing'] },
  'Hypnotic Pattern': { level: 3, ...CHARM, concentration: true, area: caughtIn('cube', 30) },
  'Mass Healing Word': { level: 3, isBonus: true, heals: '2d4', addsModifier: true, up: '1d4' },
  'Sleet Storm': { level: 3, save: 'dex', area: caughtIn('radius', 20), conditions: ['prone'], until: 'target starts' },
  Slow: { level: 3, ...HELD, save: 'wis', area: 6, conditions: ['slowed'] },
  'Stinking Cloud': { level: 3, save: 'con', area: caughtIn('radius', 20), conditions: ['poisoned', 'incapacitated'], until: 'target ends' },

  Banishment: { level: 4, concentration: true, save: 'cha', conditions: ['banished'], until: 'minute', up: ONE_MORE },
  'Black Tentacles': { level: 4, ...HELD, save: 'str', damage: '3d6 bludgeoning', area: caughtIn('cube', 20), conditions: ['restrained'] },
  'Charm Monster': { level: 4, ...CHARM },
  Confusion: { level: 4, ...HELD, save: 'wis', area: caughtIn('radius', 10), conditions: ['incapacitated'] },
  'Greater Invisibility': { level: 4, concentration: true, boon: 'invisible' },
  Polymorph: { level: 4, concentration: true, save: 'wis', conditions: ['incapacitated'], endsOnDamage: true },

  'Dominate Person': { level: 5, ...DOMINATION, humanoids: true },
  'Hold Monster': { level: 5, ...HELD, save: 'wis', conditions: ['paralyzed'], up: ONE_MORE },
  'Mass Cure Wounds': { level: 5, heals: '5d8', addsModifier: true, up: '1d8' },
  Telekinesis: { level: 5, save: 'str', conditions: ['restrained'], until: 'source ends', repeat: 'action' },

  Eyebite: { level: 6, save: 'wis', conditions: ['unconscious'], endsOnDamage: true, repeat: 'action' },
  'Flesh to Stone': { level: 6, ...HELD, save: 'con', conditions: ['restrained'] },
  'Irresistible Dance': { level: 6, ...HELD, save: 'wis', conditions: ['hindered', 'exposed'] },
  Heal: { level: 6, heals: '70', up: '10' },
  'Mass Suggestion': { level: 6, ...CHARM, area: 12 },
  'Dominate Monster': { level: 8, ...DOMINATION },
  'Power Word Stun': { level: 8, hpAtMost: 150, conditions: ['stunned'], repeatsSave: true },
};
