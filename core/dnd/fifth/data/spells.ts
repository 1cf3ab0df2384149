import type { CreatureAction, Trait, UseLimit } from '../rules/creature.js';
import { DAMAGE_SPELLS } from './damage-spells.js';
import { OTHER_SPELLS } from './other-spells.js';
import { type Caster, partsIn, spellAction } from './spell.js';

export const SPELLS = { ...DAMAGE_SPELLS, ...OTHER_SPELLS };

/** The spells that are cast as reactions. */
export const REACTION_SPELLS: Record<string, (caster: Caster) => Omit<Trait, 'name'> & { slot: number }> = {
  Shield: () => ({ kind: 'shield', amount: 5, slot: 1 }),
  'Hellish Rebuke': ({ dc }) => ({
    kind: 'rebukes',
    outcome: { save: { ability: 'dex', dc, halves: true }, damage: partsIn('2d10 fire') },
    slot: 1,
  }),
  Counterspell: ({ dc }) => ({ kind: 'counters spells', outcome: { save: { ability: 'con', dc } }, slot: 3 }),
};

/** How a spell is paid for: with a slot, with limited uses, or not at all. */
export type SpellPayment = 'slot' | UseLimit | undefined;

/** `name` is a key of `SPELLS`. */
export function castableSpell(name: string, caster: Caster, payment: SpellPayment): CreatureAction {
  const action = spellAction(name, SPELLS[name], caster);
  if (payment !== 'slot') return { ...action, ...(payment && { limit: payment }) };
  return action.spell?.level ? { ...action, spell: { ...action.spell, needsSlot: true } } : action;
}

/** `name` is a key of `REACTION_SPELLS`. */
export function reactionSpell(name: string, caster: Caster, payment: SpellPayment): Trait {
  const { slot, ...trait } = REACTION_SPELLS[name](caster);
  return { ...trait, name, ...(payment === 'slot' ? { slot } : payment && { limit: payment }) };
}
