// A creature's actions, in the shape that the loop reads fastest: every field is set, and names have become bits and positions.
import { type DamageDice, diceIn } from '../../sheet/damage.js';
import { conditionBits, statusOf } from './conditions.js';
import type { ActionCost, CreatureAction, Statistics } from './creature.js';
import { diceOf, type ReadyPart, readyParts } from './damage-parts.js';
import type { Affliction, Effect, Outcome, SavingThrow } from './effects.js';
import { atLevel } from './upcast.js';
import { UsePools } from './use-pools.js';

export interface ReadyAffliction {
  stored: Affliction;
  conditionBits: number;
  /** Of its first condition alone. */
  firstBit: number;
  status: number;
  until: Affliction['until'];
  endsOnDamage: boolean;
  damage: ReadyPart[];
  hitDamage: ReadyPart[];
  worsens: ReadyAffliction | undefined;
}

export interface ReadyOutcome {
  save: SavingThrow | undefined;
  damage: ReadyPart[];
  afflictions: ReadyAffliction[];
  conditionBits: number;
  drops: Outcome['drops'];
  /** Infinity if it has no such limit. */
  hpAtMost: number;
  when: Outcome['when'];
}

/** What an effect can be expected to do to one kind of foe, in hit points. */
export interface Expectation {
  damage: number;
  /** The damage that its conditions keep the foe from doing. */
  control: number;
  chanceToDrop: number;
}

export interface ReadyEffect {
  kind: Effect['kind'];
  bonus: number;
  critsFrom: number;
  isRanged: boolean;
  /** -1 unless it is a spell's. */
  spellLevel: number;
  /** An attack's damage, or a healing's dice. */
  damage: ReadyPart[];
  bloodiedDamage: ReadyPart[] | undefined;
  /** What a hit adds, or the one outcome of a harm or a boon. */
  outcomes: ReadyOutcome[];
  targets: number;
  spread: 'area' | 'random' | undefined;
  healsFallen: boolean;
  needsBits: number;
  onlyHumanoids: boolean;
  drains: boolean;
  /** Whether what it is worth depends on how the target is doing. */
  isSituational: boolean;
  /** A save stops all of its damage, so a foe who can choose to save will. */
  isAllOrNothing: boolean;
  /** About how many steps of work it is. */
  work: number;
  /** By the foe's kind, filled in when it is first asked for. */
  expectations: (Expectation | undefined)[];
}

export interface ReadyMove {
  name: string;
  cost: ActionCost;
  legendaryCost: number;
  /** A position among its owner's limits, or -1. */
  pool: number;
  /** The slot that it spends, or 0. */
  slot: number;
  spellLevel: number;
  isUpcast: boolean;
  needsConcentration: boolean;
  /** One attack, which is always ready and needs no line before it. */
  isPlainAttack: boolean;
  needsBloodied: boolean;
  isAlwaysUsed: boolean;
  effects: ReadyEffect[];
  steps: ReadyMove[][];
  stepDice: DamageDice | undefined;
  /** Set if it does nothing but these attacks, and has nothing to pay or to choose. Most turns are such. */
  fixedAttacks: ReadyMove[] | undefined;
  /** What a lasting spell lets its caster do again. */
  repeat: ReadyMove | undefined;
  isRepeat: boolean;
  /** The most that it can be worth in this encounter. Moves are tried in this order, so most need not be weighed. */
  bestCase: number;
}

const NO_ATTACK = { isAttack: false, isMagical: true };

function readyAffliction(stored: Affliction): ReadyAffliction {
  return {
    stored,
    conditionBits: conditionBits(stored.conditions),
    firstBit: conditionBits(stored.conditions.slice(0, 1)),
    status: statusOf(stored.conditions),
    until: stored.until,
    endsOnDamage: stored.endsOnDamage === true,
    damage: readyParts(stored.damage, NO_ATTACK),
    hitDamage: readyParts(stored.hitDamage && [stored.hitDamage], { isAttack: true, isMagical: true }),
    worsens: stored.worsens && readyAffliction(stored.worsens),
  };
}

export function readyOutcome(outcome: Outcome, hit = NO_ATTACK): ReadyOutcome {
  const { save, damage, afflictions = [], drops, hpAtMost = Infinity, when } = outcome;
  return {
    save: save && {
      ability: save.ability,
      dc: save.dc,
      halves: save.halves,
      grantsImmunity: save.grantsImmunity,
    },
    damage: readyParts(damage, save ? NO_ATTACK : hit),
    afflictions: afflictions.map(readyAffliction),
    conditionBits: conditionBits(afflictions.flatMap(({ conditions }) => conditions)),
    drops,
    hpAtMost,
    when,
  };
}

function damageOf(effect: Effect): Outcome['damage'] {
  if (effect.kind === 'heal') return [{ dice: effect.dice }];
  return effect.kind === 'attack' ? effect.damage : [];
}

function outcomesOf(effect: Effect): Outcome[] {
  switch (effect.kind) {
    case 'attack':
      return effect.onHit ?? [];
    case 'harm':
      return [effect];
    case 'boon':
      return [{ afflictions: [effect.affliction] }];
    case 'heal':
      return [];
  }
}

function readyEffect(effect: Effect, spellLevel: number, hasMagicWeapons: boolean): ReadyEffect {
  const attack = effect.kind === 'attack' ? effect : undefined;
  const harm = effect.kind === 'harm' ? effect : undefined;
  const aimed = attack ?? harm;
  const isMagical = hasMagicWeapons || spellLevel >= 0 || attack?.isMagical === true;
  const hit = { isAttack: attack !== undefined, isMagical };
  const damage = readyParts(damageOf(effect), hit);
  const outcomes = outcomesOf(effect).map((outcome) => readyOutcome(outcome, hit));
  const parts = [...damage, ...outcomes.flatMap((outcome) => outcome.damage)];
  return {
    kind: effect.kind,
    bonus: attack?.bonus ?? 0,
    critsFrom: attack?.critsFrom ?? 20,
    isRanged: attack?.isRanged === true,
    spellLevel,
    damage,
    bloodiedDamage: attack?.bloodiedDamage && readyParts(attack.bloodiedDamage, hit),
    outcomes,
    targets: 'targets' in effect ? effect.targets : 1,
    spread: harm?.spread,
    healsFallen: effect.kind === 'heal' && effect.who === 'fallen',
    needsBits: conditionBits(aimed?.needs),
    onlyHumanoids: aimed?.onlyHumanoids === true,
    drains: aimed?.drains === true,
    isSituational:
      aimed?.needs !== undefined ||
      outcomes.some(
        ({ afflictions, drops, save }) => afflictions.length > 0 || drops || save?.grantsImmunity,
      ),
    isAllOrNothing: harm?.save !== undefined && !harm.save.halves,
    work: parts.reduce((work, { dice }) => work + 3 * diceIn(dice), 10),
    expectations: [],
  };
}

function readyMove(action: CreatureAction, statistics: Statistics, pools: UsePools): ReadyMove {
  const { name, cost, spell, effects = [], repeat } = action;
  const spellLevel = spell?.level ?? -1;
  const isOneAttack = effects.length === 1 && effects[0].kind === 'attack';
  const again = repeat && readyMove({ name, ...repeat, spell: { level: spellLevel } }, statistics, pools);
  if (again) again.isRepeat = true;
  return {
    name,
    cost,
    legendaryCost: action.legendaryCost ?? 1,
    pool: pools.positionOf(name, action.limit),
    slot: spell?.needsSlot ? spellLevel : 0,
    spellLevel,
    isUpcast: false,
    needsConcentration: spell?.needsConcentration === true,
    isPlainAttack: isOneAttack && !spell && !action.limit && !action.needsBloodied && cost !== 'legendary',
    needsBloodied: action.needsBloodied === true,
    isAlwaysUsed: action.isAlwaysUsed === true,
    effects: effects.map((effect) => readyEffect(effect, spellLevel, statistics.hasMagicWeapons === true)),
    steps: [],
    stepDice: action.stepDice === undefined ? undefined : diceOf(action.stepDice),
    fixedAttacks: undefined,
    repeat: again,
    isRepeat: false,
    bestCase: Infinity,
  };
}

/** A spell that needs a slot is one move for each level of slot that can cast it, the lowest first. */
function movesOf(action: CreatureAction, statistics: Statistics, pools: UsePools): ReadyMove[] {
  const { spell } = action;
  if (!spell?.needsSlot) return [readyMove(action, statistics, pools)];
  return (statistics.slots ?? []).flatMap((slots, below) => {
    if (slots === 0 || below + 1 < spell.level) return [];
    const move = readyMove(atLevel(action, below + 1), statistics, pools);
    move.isUpcast = below + 1 > spell.level;
    return move;
  });
}

/** An action that is always ready, and only makes the same attacks each time. */
function fixedAttacksOf(move: ReadyMove): ReadyMove[] | undefined {
  const { isPlainAttack, steps, stepDice, pool, cost } = move;
  if (isPlainAttack) return [move];
  const isFixed =
    steps.length > 0 && steps.every((choices) => choices.length === 1 && choices[0].isPlainAttack);
  return isFixed && !stepDice && pool === -1 && cost !== 'legendary' ? steps.flat() : undefined;
}

export function readyMoves(statistics: Statistics, pools: UsePools): ReadyMove[] {
  const moves = statistics.actions.map((action) => movesOf(action, statistics, pools));
  statistics.actions.forEach(({ steps = [] }, at) => {
    // Equal steps share one list, so that it is weighed once.
    const lists = new Map(steps.map((choices) => [choices.join(), choices.flatMap((other) => moves[other])]));
    for (const move of moves[at]) move.steps = steps.map((choices) => lists.get(choices.join()) ?? []);
  });
  for (const move of moves.flat()) move.fixedAttacks = fixedAttacksOf(move);
  return moves.flat();
}
