import type { Side } from '../duel/competitor.js';
import type { Outcome } from '../duel/events.js';

/** Two positions in the roster, from 0. `a` is the earlier. */
export interface Fixture {
  a: number;
  b: number;
  /** In a knockout, from 1. */
  stage?: number;
  /** 1 or 2, for a battle that is fought again after a draw. */
  refight?: number;
}

export interface Battle extends Fixture, Outcome {
  /** Whom a coin sent through, after this draw. */
  toss?: Side;
}

/** Each competitor's place, from 1, in the roster's order. Equals share one. */
export type Places = number[];

/**
 * A tournament's format. It yields the battles to fight, is told how each went, and returns the places. It may ask
 * for a coin to be tossed after a draw.
 */
export type Schedule = (
  entrants: number,
  toss: (drawn: Battle) => Side,
) => Generator<Fixture, Places, Battle>;

/** The winner's position in the roster, or null for a draw. */
export function winnerOf({ a, b, winner }: Battle): number | null {
  return winner === null ? null : [a, b][winner];
}

/** Places for the positions from 0 to `entrants`, where `compare` is negative if its first is the better. */
export function placesBy(entrants: number, compare: (x: number, y: number) => number): Places {
  const positions = Array.from({ length: entrants }, (_, position) => position);
  return positions.map((own) => 1 + positions.filter((other) => compare(other, own) < 0).length);
}

/** How a battle went for the competitor at that position. */
export function resultFor(position: number, battle: Battle): 'won' | 'lost' | 'drew' {
  const winner = winnerOf(battle);
  return winner === null ? 'drew' : winner === position ? 'won' : 'lost';
}
