import type { Dice } from '../../../dice.js';
import type { Statistics, Trait, UseLimit } from './creature.js';
import type { DefenceBits, ReadyPart } from './damage-parts.js';
import type { SavingThrow } from './effects.js';
import type { ReadyEffect, ReadyMove, ReadyOutcome } from './moves.js';

/** An attack roll, as traits see it. */
export interface Swing {
  attacker: Combatant;
  target: Combatant;
  effect: ReadyEffect;
  hasAllyUp: boolean;
  /** 1 for advantage, and -1 for disadvantage. It is 0 until that is settled. */
  edge: number;
  /** Counts every turn of the fight. */
  turn: number;
  isOwnTurn: boolean;
}

/** What a saving throw is made against. */
export interface Danger {
  save: SavingThrow;
  isSpell: boolean;
  conditionBits: number;
  /** Worth spending something on. */
  isSerious: boolean;
}

/** The blow that would put a creature down. */
export interface FinalBlow {
  damage: number;
  typeBits: number;
  isCritical: boolean;
}

/** The moments at which a trait can act. `own` has its numbers. */
export interface TraitRule {
  /** What its owner always has. */
  status?(trait: Trait): number;
  /** The hit points regained at the start of a turn. */
  regain?(own: ReadyTrait, owner: Combatant): number;
  givesAdvantage?(swing: Swing): boolean;
  addToHit?(own: ReadyTrait, swing: Swing): ReadyOutcome | undefined;
  /** Whether it turns a hit into a miss. `margin` is how far the roll is above the armor class. */
  raiseArmor?(own: ReadyTrait, swing: Swing, margin: number): boolean;
  /** The damage that is left of a hit. */
  soften?(own: ReadyTrait, swing: Swing, damage: number, dice: Dice): number;
  strikeBack?(own: ReadyTrait, swing: Swing): ReadyOutcome | undefined;
  helpsSave?(own: ReadyTrait, danger: Danger): boolean;
  turnSave?(own: ReadyTrait, owner: Combatant, danger: Danger): boolean;
  /** Added to the saves of its owner's team. */
  teamSaveBonus?(own: ReadyTrait): number;
  /** The hit points that its owner is left with, or 0. */
  keepUp?(own: ReadyTrait, owner: Combatant, blow: FinalBlow, dice: Dice): number;
  /** The save that a foe must make to cast a spell of that level. */
  counter?(own: ReadyTrait, owner: Combatant, spellLevel: number): SavingThrow | undefined;
}

export interface ReadyTrait {
  rule: TraitRule;
  name: string;
  /** Among its owner's traits. */
  position: number;
  amount: number;
  typeBits: number;
  conditionBits: number;
  pool: number;
  slot: number;
  /** By the level of the slot that pays for it, less `slot`. */
  outcomes: ReadyOutcome[];
}

/** One kind of creature, set up for any number of fights. */
export interface Profile {
  index: number;
  statistics: Statistics;
  /** Copies of what the loop reads most. Statistics come in many shapes, which makes reading them slow. */
  initiative: number;
  saves: number[];
  slots: number[];
  legendaryUses: number;
  isHero: boolean;
  isMonster: boolean;
  /** Against damage that is not magical, and against damage that is. */
  mundane: DefenceBits;
  magical: DefenceBits;
  hasDefences: boolean;
  immuneBits: number;
  status: number;
  limits: (UseLimit & { name: string })[];
  hasRecharges: boolean;
  /** By the moment at which they act. */
  traits: Record<Exclude<keyof TraitRule, 'status'>, ReadyTrait[]>;
  hasTraits: boolean;
  moves: Record<'action' | 'bonus' | 'free' | 'legendary' | 'death' | 'rescue' | 'forced', ReadyMove[]>;
  /** Set if it has one thing to do in a turn, and so nothing to decide. */
  onlyAction: ReadyMove | undefined;
  /** What it does if nothing is worth anything. */
  fallback: ReadyMove | undefined;
  /** About what it does in a turn, in hit points. */
  usualDamage: number;
}

/** A creature, with what changes during a fight. */
export class Combatant {
  readonly maxHp: number;
  readonly armorClass: number;
  hp = 0;
  rolledInitiative = 0;
  readonly usesLeft: number[];
  readonly slotsLeft: number[];
  /** The turn in which each trait last acted. */
  readonly traitTurns: number[];
  legendaryLeft = 0;
  conditionBits = 0;
  status = 0;
  hitDamage: ReadyPart[] | undefined = undefined;
  armorBonus = 0;
  concentration: ReadyMove | undefined = undefined;
  /** The saves that it need not make again. */
  readonly immuneTo: SavingThrow[] = [];
  /** Since the start of its last turn. */
  typesTaken = 0;
  /** The trait that has just kept it up. */
  keptUpBy: string | undefined = undefined;
  turnsTaken = 0;
  hasReaction = true;
  hasBonusAction = true;
  hasSpentSlot = false;
  deathSuccesses = 0;
  deathFailures = 0;
  isDead = false;
  /** How often it has gone down. */
  falls = 0;

  constructor(
    readonly profile: Profile,
    readonly position: number,
    readonly team: number,
    readonly startHp: number,
  ) {
    const { maxHp, armorClass, slots = [], traits = [] } = profile.statistics;
    this.maxHp = maxHp;
    this.armorClass = armorClass;
    this.usesLeft = profile.limits.map(() => 0);
    this.slotsLeft = [0, ...slots];
    this.traitTurns = traits.map(() => 0);
  }

  reset(): void {
    const { limits, status, slots, legendaryUses } = this.profile;
    for (let pool = 0; pool < limits.length; pool++) this.usesLeft[pool] = limits[pool].uses;
    for (let level = 1; level <= slots.length; level++) this.slotsLeft[level] = slots[level - 1];
    for (let trait = 0; trait < this.traitTurns.length; trait++) this.traitTurns[trait] = 0;
    if (this.immuneTo.length > 0) this.immuneTo.length = 0;
    this.hp = this.startHp;
    this.legendaryLeft = legendaryUses;
    this.conditionBits = 0;
    this.status = status;
    this.hitDamage = undefined;
    this.armorBonus = 0;
    this.concentration = undefined;
    this.typesTaken = 0;
    this.turnsTaken = 0;
    this.hasReaction = true;
    this.hasSpentSlot = false;
    this.isDead = false;
    this.falls = 0;
  }

  get isBloodied(): boolean {
    return 2 * this.hp <= this.maxHp;
  }
}
