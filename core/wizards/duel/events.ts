import type { Pairing, Side } from './competitor.js';

export type DuelEvent =
  | { kind: 'hit'; by: Side; spell: string; damage: number }
  | { kind: 'miss'; by: Side; spell: string }
  | { kind: 'heal'; by: Side; healed: number }
  | { kind: 'environmental'; by: Side; spell: string }
  | { kind: 'strike'; by: Side; spell: string; damage: number; again: boolean }
  | { kind: 'flee'; by: Side };

/** All of one side that the rest of a battle depends on. */
export interface SideState {
  hp: number;
  spellDamage: number;
  /** Strikes that this side's environmental spell has left; 0 when none is acting. */
  spellRounds: number;
}

export type DuelState = readonly [SideState, SideState];

export interface DuelRound {
  /** From 1. */
  number: number;
  before: DuelState;
  events: DuelEvent[];
  after: DuelState;
}

export interface BattleOutcome {
  /** Null for a draw. */
  winner: Side | null;
  ending: 'knockout' | 'fled' | 'both fled' | 'stalemate' | 'round cap';
  rounds: number;
  /** Magic Missiles and special attacks, for each side. */
  attacks: [number, number];
  hits: [number, number];
}

export interface BattleReplay {
  pairing: Pairing;
  outcome: BattleOutcome;
  rounds: DuelRound[];
  /** A corrected rule gives another outcome than the stored one, which stands. There are no rounds then. */
  rulesChanged: boolean;
}
