import { otherSide, type Side } from '../../duel/competitor.js';
import { count } from '../../../text/words.js';
import type { Battle, Fixture, Fixtures, Seats, Toss, TournamentFormat } from './format.js';

export const MAX_BATTLES_IN_A_MATCH = 3;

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

/** Returns the side that goes through. */
export function* match(fixture: Fixture, toss: Toss): Generator<Fixture, Side, Battle> {
  for (let refight = 0; ; refight++) {
    const battle = yield refight === 0 ? fixture : { ...fixture, refight };
    if (battle.winner !== null) return battle.winner;
    if (battle.ending === 'stalemate' || refight + 1 === MAX_BATTLES_IN_A_MATCH) return toss(battle);
  }
}

/** Those who go out in one stage share a place. */
function* fixtures(entrants: number, toss: Toss): Fixtures {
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

export const knockout: TournamentFormat = {
  label: 'Knockout',
  noun: 'knockout',
  recordVersion: 2,
  odds: 'bracket',
  fixtures,
  tableBattles: () => 0,
  bracketSeats: firstSeats,
  describeSize: (entrants) => `a knockout of ${count(entrants - 1, 'match', 'matches')}`,
};
