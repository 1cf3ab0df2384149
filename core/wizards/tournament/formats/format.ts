import type { Side } from '../../duel/competitor.js';
import type { BattleOutcome } from '../../duel/events.js';

/** Two positions in the roster, from 0. `a` is the earlier. */
export interface Fixture {
  a: number;
  b: number;
  /** From 1, in a format that has stages. */
  stage?: number;
  /** 1 or 2, for a battle that is fought again after a draw. */
  refight?: number;
  /** Gives other dice to two who have met before. */
  stream?: string;
}

export interface Battle extends Fixture, BattleOutcome {
  /** Whom a coin sent through, after this draw. */
  toss?: Side;
  /** The share of its hit points that each side had left, in a format that needs it. */
  sharesLeft?: number[];
}

/** Who met, and which side won. */
export type Result = Pick<Battle, 'a' | 'b' | 'winner'>;

/** Each competitor's place, from 1, in the roster's order. Equals share one. */
export type Places = number[];

/** The bracket from the top down: a position in the roster, or null for a bye. Neighbours meet. */
export type Seats = (number | null)[];

/** Tosses a coin after a draw. */
export type Toss = (drawn: Battle) => Side;

/** Yields the battles to fight, is told how each went, and returns the places. */
export type Fixtures = Generator<Fixture, Places, Battle>;

/**
 * How a tournament is played. It has battles for a table, or a bracket of matches, or the one and then the other.
 * Titles, chapters, the summary and the page all follow from these answers.
 */
export interface TournamentFormat {
  /** For a menu: "Round robin". */
  label: string;
  /** What one is called, as in "A knockout of 8 wizards". */
  noun: string;
  /** The lowest version of record.json whose readers know this format. */
  recordVersion: number;
  /** What `odds` answers with: every pairing, or each competitor's title chance, solved for the bracket or sampled by playing. */
  odds: 'pairings' | 'bracket' | 'played';
  needsSharesLeft?: true;
  fixtures(entrants: number, toss: Toss): Fixtures;
  /** How many battles are fought for the table, before any bracket. */
  tableBattles(entrants: number): number;
  /** The order of its finished table, if that is not a round robin's. */
  tablePlaces?: (entrants: number, battles: Battle[]) => Places;
  /** Who opens the bracket. Empty if there is none. */
  bracketSeats(entrants: number, battles: Battle[]): Seats;
  /** For the introduction, so it must not give a refight away. `rounds` is a rough total. */
  describeSize(entrants: number, rounds: number): string;
}

/** The winner's position in the roster, or null for a draw. */
export function winnerOf({ a, b, winner }: Result): number | null {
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
