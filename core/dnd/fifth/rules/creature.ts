// The one description of a creature. Stat blocks, rows, the bestiary and the classes all produce it, and a record stores it whole.
import type { Participant } from '../../replay.js';
import type { Copies } from '../../sheet/teams.js';
import type { Condition } from './conditions.js';
import type { DamageType, Effect, Outcome } from './effects.js';

export interface UseLimit {
  uses: number;
  /** The least roll of a d6 that brings it back. */
  recharge?: number;
  /** It comes back at the start of each of its owner's turns. */
  isPerRound?: true;
  /** Those with one pool share their uses. It is otherwise the name. */
  pool?: string;
}

/** A `part` is used only as a step of another action, and `death` when its owner goes down. */
export type ActionCost = 'action' | 'bonus' | 'free' | 'legendary' | 'part' | 'death';

/** What a spell gains for each level of a higher slot. */
export interface Upcast {
  dice?: string;
  targets?: number;
  /** More of its first effect, such as rays. */
  times?: number;
}

export interface CreatureAction {
  name: string;
  cost: ActionCost;
  /** How many legendary uses it takes, if not 1. */
  legendaryCost?: number;
  limit?: UseLimit;
  effects?: Effect[];
  /** Other actions, by position, that are used in turn. Each step is a choice among its own. */
  steps?: number[][];
  /** How many of the steps are taken, if dice decide that. */
  stepDice?: string;
  /** Its level is 0 for a cantrip. */
  spell?: { level: number; needsSlot?: true; needsConcentration?: true; upcast?: Upcast };
  /** What its caster may do on each later turn, while concentrating on it. */
  repeat?: { cost: ActionCost; effects: Effect[] };
  /** Its user must have half its hit points or fewer. */
  needsBloodied?: true;
  /** A row's own Area is used whenever it is ready. */
  isAlwaysUsed?: true;
}

export type TraitKind =
  | 'regeneration'
  | 'constant condition'
  | 'pack tactics'
  | 'blood frenzy'
  | 'bloodied fury'
  | 'first strike'
  | 'sneak attack'
  | 'once a turn'
  | 'smite'
  | 'parry'
  | 'shield'
  | 'halves a hit'
  | 'deflects a hit'
  | 'hurts attackers'
  | 'rebukes'
  | 'magic resistance'
  | 'resists conditions'
  | 'evasion'
  | 'turns a failed save'
  | 'aura of protection'
  | 'undead fortitude'
  | 'relentless'
  | 'counters spells';

/** A trait or a reaction. Its entry in the table of traits says which of these numbers it reads. */
export interface Trait {
  kind: TraitKind;
  name: string;
  amount?: number;
  types?: DamageType[];
  conditions?: Condition[];
  outcome?: Outcome;
  limit?: UseLimit;
  /** The lowest spell slot that pays for it. */
  slot?: number;
  /** Added for each level of the slot above that. */
  upcastDice?: string;
}

export interface Defence {
  kind: 'resistance' | 'immunity' | 'vulnerability';
  types: DamageType[];
  /** It holds only against attacks that are not magical. */
  isMundaneOnly?: true;
}

/** Something that a creature has, and that a fight does not use. */
export interface LeftOut {
  name: string;
  /** It attacks, does damage or forces a saving throw, and the creature would use it. */
  isThreat?: true;
}

/** All that copies of one creature share. */
export interface Statistics {
  maxHp: number;
  armorClass: number;
  initiative: number;
  /** In the order of `ABILITIES`. */
  saves: number[];
  isHumanoid?: true;
  /** Only a standard hero has one, and makes death saves. */
  level?: number;
  /** A stat block's monster dies at 0 hit points. */
  isMonster?: true;
  challenge?: number;
  /** The bestiary that it is from. */
  source?: '2014' | '2024';
  hasMagicWeapons?: true;
  defences?: Defence[];
  conditionImmunities?: Condition[];
  /** No spell of this level or lower affects it. */
  ignoresSpellsUpTo?: number;
  traits?: Trait[];
  actions: CreatureAction[];
  /** How many of each level, from the first. */
  slots?: number[];
  legendaryUses?: number;
  leftOut?: LeftOut[];
}

export interface Creature extends Participant {
  className: string;
  armorClass: number;
  /** A position in the encounter's `statistics`. */
  kind: number;
}

export interface Encounter {
  rules: '5e';
  characters: Creature[];
  statistics: Statistics[];
  /** The rows that gave a count, and every monster. */
  counted: Copies[];
  /** For each kind of monster, a sentence on what the fight does not use. */
  leftOut: string[];
}

/** At 0 hit points a creature is down. */
export function isUp(hp: number): boolean {
  return hp > 0;
}

/** A plain row is neither a standard hero nor a monster from a stat block. */
export function isPlainRow({ level, isMonster }: Statistics): boolean {
  return level === undefined && !isMonster;
}
