import { MAX_NUMBER } from '../../limits.js';
import { type Competitor, otherSide, type Pairing, type Side } from './competitor.js';
import type { SideState } from './events.js';
import { facesThatMiss, MISSILE_DIE, missileDamages } from './rules.js';

/** Anything that a turn can be spent on. One shape for all keeps the loop that tries them fast. */
export interface Action {
  kind: 'heal' | 'attack' | 'environmental';
  name: string;
  chance: number;
  /** It is tried only below these hit points. */
  threshold: number;
  /** The sides of the die for damage or healing, or an environmental spell's fixed damage. */
  amount: number;
  /** An attack's damage for each face of its die, from the lowest. Null if the damage is the face itself. */
  damageByFace: number[] | null;
  rounds: number;
  /** What to try if this does not come up. */
  next: Action | null;
}

function action(kind: Action['kind'], parts: Partial<Action>): Action {
  const {
    name = '',
    chance = 100,
    threshold = MAX_NUMBER + 1,
    amount = 0,
    damageByFace = null,
    rounds = 0,
  } = parts;
  return { kind, name, chance, threshold, amount, damageByFace, rounds, next: null };
}

function chainActions({ pow, heals, attacks, environmentals }: Competitor): Action {
  const actions = [
    ...heals.map((spell) => action('heal', { ...spell, amount: spell.mostHealed })),
    ...attacks.map((spell) => action('attack', { ...spell, amount: spell.mostDamage })),
    ...environmentals.map((spell) => action('environmental', { ...spell, amount: spell.damage })),
    action('attack', { name: 'Magic Missile', amount: MISSILE_DIE, damageByFace: missileDamages(pow) }),
  ];
  for (let line = 1; line < actions.length; line++) actions[line - 1].next = actions[line];
  return actions[0];
}

function highestThreshold(lines: { threshold: number }[]): number {
  return Math.max(0, ...lines.map(({ threshold }) => threshold));
}

/** A competitor in the middle of a battle. */
export interface Fighter extends SideState {
  readonly competitor: Competitor;
  readonly side: Side;
  /** The highest face of the hit die on which its attacks miss this foe. */
  readonly missesUpTo: number;
  /** The chain of what a turn tries, which ends in Magic Missile, and the same without its healing. */
  readonly actions: Action;
  readonly actionsWhenWell: Action;
  /** The highest thresholds for healing and for fleeing. */
  readonly healsBelow: number;
  readonly waversBelow: number;
  /** The environmental spell that was cast last. */
  spellName: string;
  attacks: number;
  hits: number;
}

export function newFighter(pairing: Pairing, side: Side): Fighter {
  const competitor = pairing[side];
  const { pow, hp, heals, wimpyChances } = competitor;
  return {
    competitor,
    side,
    missesUpTo: facesThatMiss(pow, pairing[otherSide(side)].def),
    actions: chainActions(competitor),
    actionsWhenWell: chainActions({ ...competitor, heals: [] }),
    healsBelow: highestThreshold(heals),
    waversBelow: highestThreshold(wimpyChances),
    hp,
    spellName: '',
    spellDamage: 0,
    spellRounds: 0,
    attacks: 0,
    hits: 0,
  };
}

export function refresh(fighter: Fighter): void {
  fighter.hp = fighter.competitor.hp;
  fighter.spellDamage = 0;
  fighter.spellRounds = 0;
  fighter.attacks = 0;
  fighter.hits = 0;
}
