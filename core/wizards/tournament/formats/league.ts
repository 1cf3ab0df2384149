// A round robin, and then a final between the top two.
import { count } from '../../../text/words.js';
import { otherSide, SIDES } from '../../duel/competitor.js';
import {
  type Battle,
  type Fixtures,
  type Places,
  placesBy,
  type Seats,
  type Toss,
  type TournamentFormat,
} from './format.js';
import { match } from './knockout.js';
import { everyPair, pairsAmong, placesInTable } from './round-robin.js';

/** Sums of shares that differ by less than this differ only by rounding. */
const SAME_SHARE = 1e-13;

/** Two competitors fight only the final. */
function tableBattles(entrants: number): number {
  return entrants > 2 ? pairsAmong(entrants) : 0;
}

/** Those who are level in the round robin go by the hit points that they had left, and then by file order. So nobody shares a place. */
function tablePlaces(entrants: number, battles: Battle[]): Places {
  const places = placesInTable(entrants, battles);
  const left = places.map(() => 0);
  for (const { a, b, sharesLeft = [0, 0] } of battles)
    for (const side of SIDES) left[[a, b][side]] += sharesLeft[side];
  const byShare = (x: number, y: number): number =>
    Math.abs(left[y] - left[x]) < SAME_SHARE ? 0 : left[y] - left[x];
  return placesBy(entrants, (x, y) => places[x] - places[y] || byShare(x, y) || x - y);
}

/** In file order. */
function finalists(places: Places): number[] {
  return [...places.keys()].filter((position) => places[position] <= 2);
}

function* fixtures(entrants: number, toss: Toss): Fixtures {
  const battles: Battle[] = [];
  for (const fixture of entrants > 2 ? everyPair(entrants) : []) battles.push(yield { ...fixture, stage: 1 });
  const places = tablePlaces(entrants, battles);
  const pair = finalists(places);
  const side = yield* match({ a: pair[0], b: pair[1], stage: entrants > 2 ? 2 : 1, stream: 'final' }, toss);
  places[pair[side]] = 1;
  places[pair[otherSide(side)]] = 2;
  return places;
}

export const league: TournamentFormat = {
  label: 'League',
  noun: 'league',
  recordVersion: 5,
  odds: 'played',
  needsSharesLeft: true,
  fixtures,
  tableBattles,
  tablePlaces,
  bracketSeats: (entrants, battles): Seats =>
    finalists(tablePlaces(entrants, battles.slice(0, tableBattles(entrants)))),
  describeSize: (entrants) =>
    entrants > 2 ? `a league of ${count(pairsAmong(entrants), 'battle')} and a final` : 'only a final',
};
