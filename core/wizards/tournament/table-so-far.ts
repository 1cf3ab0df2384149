// A table between two of its battles. Nothing here looks at the outcome of a battle that has not been shown.
import { listInWords } from '../../text/words.js';
import { type Side, SIDES } from '../duel/competitor.js';
import type { Fixture, Result } from './formats/format.js';
import { placesInTable } from './formats/round-robin.js';
import { type Standing, standingsOf } from './standings.js';
import { formatOf, hasBracket, tableBattlesIn, type Tournament } from './tournament.js';

/** With more battles left than this, or a larger field, only the number of wins is looked at. */
const MAX_TRIED = { battles: 4, entrants: 12 };
const OUTCOMES: (Side | null)[] = [0, 1, null];

/** After `played` battles of the table. Once all are played, the format has settled who is above whom. */
export function tableSoFar(tournament: Tournament, played: number): Standing[] {
  const { competitors } = tournament;
  const battles = tournament.battles.slice(0, played);
  const isWhole = played === tableBattlesIn(tournament);
  const placesOf = (isWhole && formatOf(tournament).tablePlaces) || placesInTable;
  return standingsOf(competitors, battles, placesOf(competitors.length, battles));
}

interface Race {
  entrants: number;
  /** How many places win the prize. */
  places: number;
}

/** Whether that competitor wins the prize, with no tie, however the open battles go. */
function isSure(race: Race, position: number, known: Result[], open: Fixture[]): boolean {
  if (open.length > MAX_TRIED.battles || (open.length > 0 && race.entrants > MAX_TRIED.entrants)) {
    const most = Array.from({ length: race.entrants }, () => 0);
    for (const { a, b, winner } of known) if (winner !== null) most[[a, b][winner]]++;
    const own = most[position];
    for (const { a, b } of open) for (const other of [a, b]) most[other]++;
    return most.filter((wins, other) => other !== position && wins >= own).length < race.places;
  }
  if (open.length > 0)
    return OUTCOMES.every((winner) =>
      isSure(race, position, [...known, { ...open[0], winner }], open.slice(1)),
    );
  const places = placesInTable(race.entrants, known);
  return places.filter((place) => place <= places[position]).length <= race.places;
}

/** What a win in the table's next battle would settle, if anything. */
export function narrateStakes(tournament: Tournament, played: number): string | undefined {
  const { competitors, battles } = tournament;
  const [next, ...later] = battles.slice(played, tableBattlesIn(tournament)).map(({ a, b }) => ({ a, b }));
  if (played >= tableBattlesIn(tournament)) return undefined;
  const known = battles.slice(0, played);
  const race = { entrants: competitors.length, places: hasBracket(tournament) ? 2 : 1 };
  const hopefuls = SIDES.flatMap((winner) => {
    const position = [next.a, next.b][winner];
    const isAtStake =
      isSure(race, position, [...known, { ...next, winner }], later) &&
      !isSure(race, position, known, [next, ...later]);
    return isAtStake ? competitors[position].name : [];
  });
  const prize = hasBracket(tournament) ? 'a place in the final' : 'first place';
  if (hopefuls.length === 0) return undefined;
  return hopefuls.length === 2
    ? `The winner takes ${prize}.`
    : `A win gives ${listInWords(hopefuls)} ${prize}.`;
}
