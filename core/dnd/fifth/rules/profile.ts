import type { Profile, ReadyTrait, TraitRule } from './combatant.js';
import { conditionBits } from './conditions.js';
import type { ActionCost, Statistics, Trait } from './creature.js';
import { defenceBits, typeBits, withMoreDice } from './damage-parts.js';
import type { Outcome } from './effects.js';
import { type ReadyEffect, type ReadyMove, readyMoves, readyOutcome } from './moves.js';
import { UsePools } from './use-pools.js';
import { TRAITS } from './traits.js';

const HIGHEST_SLOT = 9;
/** About how much of its damage anything does, after misses and saves. */
const USUAL_SHARE = 0.65;
const USUAL_TARGETS = 2;

function outcomesBySlot({ outcome, slot, upcastDice }: Trait): Outcome[] {
  if (!outcome) return [];
  if (!slot || !upcastDice) return [outcome];
  return Array.from({ length: HIGHEST_SLOT - slot + 1 }, (_, levels) => ({
    ...outcome,
    damage: outcome.damage?.map((part) => ({ ...part, dice: withMoreDice(part.dice, upcastDice, levels) })),
  }));
}

function readyTraits({ traits = [], hasMagicWeapons }: Statistics, pools: UsePools): ReadyTrait[] {
  const hit = { isAttack: true, isMagical: hasMagicWeapons === true };
  return traits.map((trait, position) => ({
    rule: TRAITS[trait.kind],
    name: trait.name,
    position,
    amount: trait.amount ?? 0,
    typeBits: typeBits(trait.types),
    conditionBits: conditionBits(trait.conditions),
    pool: pools.positionOf(trait.name, trait.limit),
    slot: trait.slot ?? 0,
    outcomes: outcomesBySlot(trait).map((outcome) => readyOutcome(outcome, hit)),
  }));
}

function meanOfEffect({ kind, damage, outcomes, targets }: ReadyEffect): number {
  if (kind === 'heal') return 0;
  const parts = [...damage, ...outcomes.flatMap((outcome) => outcome.damage)];
  return parts.reduce((sum, { mean }) => sum + mean, 0) * Math.min(targets, USUAL_TARGETS);
}

function meanOfMove({ effects, steps }: ReadyMove): number {
  const ofSteps = steps.map((choices) => Math.max(0, ...choices.map(meanOfMove)));
  return [...effects.map(meanOfEffect), ...ofSteps].reduce((sum, mean) => sum + mean, 0);
}

function isAtWill({ pool, slot }: ReadyMove): boolean {
  return pool === -1 && slot === 0;
}

/** Halfway between its best action and its best one without a limit. */
function usualDamageOf(actions: ReadyMove[], traits: ReadyTrait[]): number {
  const best = (moves: ReadyMove[]): number => Math.max(0, ...moves.map(meanOfMove));
  const added = traits.filter(({ rule }) => 'addToHit' in rule).flatMap(({ outcomes }) => outcomes[0].damage);
  const mean = (best(actions) + best(actions.filter(isAtWill))) / 2;
  return USUAL_SHARE * added.reduce((sum, part) => sum + part.mean, mean);
}

/** What costs least is tried first. */
const RESCUE_COSTS: ActionCost[] = ['free', 'bonus', 'action'];

export function profileOf(statistics: Statistics, index: number): Profile {
  const { defences = [], conditionImmunities } = statistics;
  const pools = new UsePools();
  const all = readyMoves(statistics, pools).flatMap((move) => (move.repeat ? [move, move.repeat] : move));
  const traits = readyTraits(statistics, pools);
  const having = (moment: keyof TraitRule): ReadyTrait[] => traits.filter(({ rule }) => rule[moment]);
  const isRescue = ({ effects }: ReadyMove): boolean => effects.some(({ healsFallen }) => healsFallen);
  const costing = (cost: ActionCost): ReadyMove[] =>
    all.filter((move) => move.cost === cost && !isRescue(move) && !move.isAlwaysUsed);
  const rescues = all.filter(isRescue).sort((x, y) => x.slot - y.slot);
  const action = costing('action');
  const inTurn = all.filter(({ cost }) => cost !== 'part');
  return {
    index,
    statistics,
    initiative: statistics.initiative,
    saves: statistics.saves,
    slots: statistics.slots ?? [],
    legendaryUses: statistics.legendaryUses ?? 0,
    isHero: statistics.level !== undefined,
    isMonster: statistics.isMonster === true,
    mundane: defenceBits(defences),
    magical: defenceBits(defences.filter(({ isMundaneOnly }) => !isMundaneOnly)),
    hasDefences: defences.length > 0,
    immuneBits: conditionBits(conditionImmunities),
    status: (statistics.traits ?? []).reduce(
      (status, trait) => status | (TRAITS[trait.kind].status?.(trait) ?? 0),
      0,
    ),
    limits: pools.limits,
    hasRecharges: pools.limits.some(({ recharge, isPerRound }) => recharge !== undefined || isPerRound),
    traits: {
      regain: having('regain'),
      givesAdvantage: having('givesAdvantage'),
      addToHit: having('addToHit'),
      raiseArmor: having('raiseArmor'),
      soften: having('soften'),
      strikeBack: having('strikeBack'),
      helpsSave: having('helpsSave'),
      turnSave: having('turnSave'),
      teamSaveBonus: having('teamSaveBonus'),
      keepUp: having('keepUp'),
      counter: having('counter'),
    },
    hasTraits: traits.some(({ rule }) => !rule.regain),
    moves: {
      action,
      bonus: costing('bonus'),
      free: costing('free'),
      legendary: costing('legendary'),
      death: costing('death'),
      rescue: RESCUE_COSTS.flatMap((cost) => rescues.filter((move) => move.cost === cost)),
      forced: all.filter(({ isAlwaysUsed }) => isAlwaysUsed),
    },
    onlyAction:
      inTurn.length === 1 && inTurn[0].cost === 'action' && inTurn[0].fixedAttacks ? inTurn[0] : undefined,
    fallback: action.find(
      (move) =>
        isAtWill(move) && !move.isRepeat && (move.steps.length > 0 || move.effects[0]?.kind === 'attack'),
    ),
    usualDamage: usualDamageOf(action, traits),
  };
}
