import { count } from '../../../text/words.js';
import {
  type Battle,
  type Fixture,
  type Fixtures,
  type Places,
  placesBy,
  type Result,
  type TournamentFormat,
  winnerOf,
} from './format.js';

/** Every pair once: neighbours first, then those two apart, and so on. */
export function everyPair(entrants: number): Fixture[] {
  const order: Fixture[] = [];
  for (let distance = 1; distance < entrants; distance++) {
    for (let a = 0; a + distance < entrants; a++) order.push({ a, b: a + distance });
  }
  return order;
}

/** Places go by wins, then draws, then wins in the battles among those still level. */
export function placesInTable(entrants: number, battles: Result[]): Places {
  const records = Array.from({ length: entrants }, () => ({ draws: 0, beaten: [] as number[] }));
  for (const battle of battles) {
    const winner = winnerOf(battle);
    const { a, b } = battle;
    if (winner === null) for (const position of [a, b]) records[position].draws++;
    else records[winner].beaten.push(winner === a ? b : a);
  }

  const byRecord = (x: number, y: number): number =>
    records[y].beaten.length - records[x].beaten.length || records[y].draws - records[x].draws;
  const winsAmongLevel = records.map(
    ({ beaten }, own) => beaten.filter((other) => byRecord(own, other) === 0).length,
  );
  return placesBy(entrants, (x, y) => byRecord(x, y) || winsAmongLevel[y] - winsAmongLevel[x]);
}

function* fixtures(entrants: number): Fixtures {
  const battles: Battle[] = [];
  for (const fixture of everyPair(entrants)) battles.push(yield fixture);
  return placesInTable(entrants, battles);
}

export function pairsAmong(entrants: number): number {
  return (entrants * (entrants - 1)) / 2;
}

export const roundRobin: TournamentFormat = {
  label: 'Round robin',
  noun: 'tournament',
  recordVersion: 1,
  odds: 'pairings',
  fixtures,
  tableBattles: pairsAmong,
  bracketSeats: () => [],
  describeSize: (entrants, rounds) =>
    `${count(pairsAmong(entrants), 'battle')}, about ${count(rounds, 'round')}`,
};
