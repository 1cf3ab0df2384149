// What each kind of trait and reaction does.
import { rollDamage } from '../../sheet/damage.js';
import type { Combatant, ReadyTrait, Swing, TraitRule } from './combatant.js';
import { Status, statusOf } from './conditions.js';
import { isUp, type TraitKind } from './creature.js';
import { typeBits } from './damage-parts.js';
import { ABILITIES } from './effects.js';
import type { ReadyOutcome } from './moves.js';

const RADIANT = typeBits(['radiant']);
const CONSTITUTION = ABILITIES.indexOf('con');
/** Nobody spends a reaction and a slot to stop less. */
const LEAST_LEVEL_TO_COUNTER = 3;

/** Spends a use, or the lowest slot that will do. False if there is none. */
function pay({ pool, slot }: ReadyTrait, owner: Combatant): boolean {
  if (pool >= 0) {
    if (owner.usesLeft[pool] === 0) return false;
    owner.usesLeft[pool]--;
    return true;
  }
  if (slot === 0) return true;
  for (let level = slot; level < owner.slotsLeft.length; level++) {
    if (owner.slotsLeft[level] === 0) continue;
    owner.slotsLeft[level]--;
    return true;
  }
  return false;
}

function react(own: ReadyTrait, owner: Combatant): boolean {
  if (!owner.hasReaction || owner.status & Status.LosesTurns || !pay(own, owner)) return false;
  owner.hasReaction = false;
  return true;
}

function onceATurn(own: ReadyTrait, { attacker, effect, turn }: Swing): ReadyOutcome | undefined {
  if (effect.spellLevel >= 0 || attacker.traitTurns[own.position] === turn || !pay(own, attacker))
    return undefined;
  attacker.traitTurns[own.position] = turn;
  return own.outcomes[0];
}

export const TRAITS: Record<TraitKind, TraitRule> = {
  /** `amount`, unless it has taken one of `types` since its last turn. */
  regeneration: { regain: (own, owner) => (owner.typesTaken & own.typeBits ? 0 : own.amount) },
  'constant condition': { status: ({ conditions }) => statusOf(conditions) },

  'pack tactics': { givesAdvantage: ({ hasAllyUp }) => hasAllyUp },
  'blood frenzy': { givesAdvantage: ({ target }) => target.hp < target.maxHp },
  'bloodied fury': { givesAdvantage: ({ attacker }) => attacker.isBloodied },
  'first strike': {
    givesAdvantage: ({ attacker, target }) => attacker.turnsTaken === 1 && target.turnsTaken === 0,
  },

  'once a turn': { addToHit: onceATurn },
  'sneak attack': {
    addToHit: (own, swing) =>
      swing.edge > 0 || (swing.edge === 0 && swing.hasAllyUp) ? onceATurn(own, swing) : undefined,
  },
  /** It takes the bonus action, and the highest slot that is left. */
  smite: {
    addToHit(own, { attacker, effect, isOwnTurn }) {
      if (
        !isOwnTurn ||
        !attacker.hasBonusAction ||
        attacker.hasSpentSlot ||
        effect.isRanged ||
        effect.spellLevel >= 0
      )
        return undefined;
      const level = attacker.slotsLeft.findLastIndex((left) => left > 0);
      if (level < own.slot) return undefined;
      attacker.slotsLeft[level]--;
      attacker.hasBonusAction = false;
      return own.outcomes[level - own.slot];
    },
  },

  /** `amount` more armor class against one melee attack. */
  parry: {
    raiseArmor: (own, { target, effect }, margin) =>
      !effect.isRanged && margin < own.amount && react(own, target),
  },
  /** `amount` more armor class until its next turn. */
  shield: {
    raiseArmor(own, { target }, margin) {
      if (margin >= own.amount || !react(own, target)) return false;
      target.armorBonus = own.amount;
      return true;
    },
  },
  'halves a hit': {
    soften: (own, { target }, damage) => (react(own, target) ? Math.floor(damage / 2) : damage),
  },
  /** It takes the dice of `outcome` off a hit of one of `types`. */
  'deflects a hit': {
    soften(own, { target, effect }, damage, dice) {
      const isOfType = effect.damage.some((part) => part.typeBits & own.typeBits);
      if (!isOfType || !react(own, target)) return damage;
      return Math.max(0, damage - rollDamage(own.outcomes[0].damage[0].dice, dice));
    },
  },
  'hurts attackers': { strikeBack: (own, { effect }) => (effect.isRanged ? undefined : own.outcomes[0]) },
  rebukes: {
    strikeBack: (own, { target }) => (isUp(target.hp) && react(own, target) ? own.outcomes[0] : undefined),
  },

  'magic resistance': { helpsSave: (_, { isSpell }) => isSpell },
  'resists conditions': { helpsSave: (own, { conditionBits }) => (conditionBits & own.conditionBits) !== 0 },
  evasion: { status: () => Status.Evades },
  'turns a failed save': { turnSave: (own, owner, { isSerious }) => isSerious && pay(own, owner) },
  'aura of protection': { teamSaveBonus: ({ amount }) => amount },

  'undead fortitude': {
    keepUp(_, owner, { damage, typeBits: types, isCritical }, dice) {
      if (isCritical || types & RADIANT) return 0;
      return Number(dice.roll(20) + owner.profile.statistics.saves[CONSTITUTION] >= 5 + damage);
    },
  },
  /** It survives a blow of at most `amount`, with 1 hit point or the dice of `outcome`. */
  relentless: {
    keepUp(own, owner, { damage }, dice) {
      if (damage > own.amount || !pay(own, owner)) return 0;
      return own.outcomes.length > 0 ? rollDamage(own.outcomes[0].damage[0].dice, dice) : 1;
    },
  },

  /** The caster must make the save of `outcome`. */
  'counters spells': {
    counter: (own, owner, level) =>
      level >= LEAST_LEVEL_TO_COUNTER && react(own, owner) ? own.outcomes[0].save : undefined,
  },
};
