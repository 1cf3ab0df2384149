import { otherSide, type Side } from '../duel/competitor.js';
import type { Battle, Fixture, Schedule } from './schedule.js';

export const MAX_BATTLES_IN_A_MATCH = 3;

/** The bracket from the top down: a position in the roster, or null for a bye. Neighbours meet. */
export type Seats = (number | null)[];

/** Seeded in file order: eight seats hold the 1st, 8th, 4th, 5th, 2nd, 7th, 3rd and 6th. */
export function firstSeats(entrants: number): Seats {
  let seats = [0];
  while (seats.length < entrants)
    seats = seats.flatMap((seat, _, { length }) => [seat, 2 * length - 1 - seat]);
  return seats.map((position) => (position < entrants ? position : null));
}

export function inPairs<T>(items: T[]): [T, T][] {
  return Array.from({ length: items.length / 2 }, (_, pair) => [items[2 * pair], items[2 * pair + 1]]);
}

function* match(fixture: Fixture, toss: Parameters<Schedule>[1]): Generator<Fixture, Side, Battle> {
  for (let refight = 0; ; refight++) {
    const battle = yield refight === 0 ? fixture : { ...fixture, refight };
    if (battle.winner !== null) return battle.winner;
    if (battle.ending === 'stalemate' || refight + 1 === MAX_BATTLES_IN_A_MATCH) return toss(battle);
  }
}

/** Single elimination. Those who go out in one stage share a place. */
export function* knockout(entrants: number, toss: Parameters<Schedule>[1]): ReturnType<Schedule> {
  const places = Array.from({ length: entrants }, () => 1);
  let seats = firstSeats(entrants);
  for (let stage = 1; seats.length > 1; stage++) {
    const through: Seats = [];
    for (const [upper, lower] of inPairs(seats)) {
      if (upper === null || lower === null) {
        through.push(upper ?? lower);
        continue;
      }
      const pair = [Math.min(upper, lower), Math.max(upper, lower)];
      const side = yield* match({ a: pair[0], b: pair[1], stage }, toss);
      through.push(pair[side]);
      places[pair[otherSide(side)]] = seats.length / 2 + 1;
    }
    seats = through;
  }
  return places;
}

/** Whether two entrants met in a knockout, worked out from where each finished. Entrants are given by position in the roster. */
export function haveMet(places: number[], one: number, other: number): boolean {
  const seats = firstSeats(places.length);
  // Their paths join in the stage that this many seats are left for. Whoever gets that far finishes at least so high.
  const seatsLeft = seats.length >> Math.floor(Math.log2(seats.indexOf(one) ^ seats.indexOf(other)));
  return Math.max(places[one], places[other]) <= seatsLeft;
}
