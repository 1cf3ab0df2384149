import type { CreatureAction, Upcast } from './creature.js';
import { withMoreDice } from './damage-parts.js';
import type { Effect } from './effects.js';

function raised(effect: Effect, { dice, targets = 0 }: Upcast, levels: number): Effect {
  if (effect.kind === 'heal') return { ...effect, dice: withMoreDice(effect.dice, dice ?? '0', levels) };
  if (effect.kind === 'boon') return { ...effect, targets: effect.targets + targets * levels };
  const damage = effect.damage?.map((part, at) =>
    at === 0 && dice ? { ...part, dice: withMoreDice(part.dice, dice, levels) } : part,
  );
  return effect.kind === 'attack'
    ? { ...effect, damage: damage ?? [] }
    : { ...effect, damage, targets: effect.targets + targets * levels };
}

/** A spell as it is cast at a level at or above its own. Only its last effect grows, as the burst of an Ice Knife does. */
export function atLevel(action: CreatureAction, level: number): CreatureAction {
  const { spell, effects = [], repeat } = action;
  if (!spell || level <= spell.level) return action;
  const { upcast = {} } = spell;
  const levels = level - spell.level;
  const grown = (list: Effect[]): Effect[] =>
    list.map((effect, at) => (at === list.length - 1 ? raised(effect, upcast, levels) : effect));
  const more = Array.from({ length: (upcast.times ?? 0) * levels }, () => effects[0]);
  return {
    ...action,
    spell: { ...spell, level },
    effects: [...grown(effects), ...more],
    ...(repeat && { repeat: { ...repeat, effects: grown(repeat.effects) } }),
  };
}
