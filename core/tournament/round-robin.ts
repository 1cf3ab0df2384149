import { type Fixture, placesBy, type Schedule, winnerOf } from './schedule.js';

/** Every pair once: neighbours first, then those two apart, and so on. */
export function everyPair(entrants: number): Fixture[] {
  const order: Fixture[] = [];
  for (let distance = 1; distance < entrants; distance++) {
    for (let a = 0; a + distance < entrants; a++) order.push({ a, b: a + distance });
  }
  return order;
}

/** Places go by wins, then draws, then wins in the battles among those still level. */
export function* roundRobin(entrants: number): ReturnType<Schedule> {
  const records = Array.from({ length: entrants }, () => ({ draws: 0, beaten: [] as number[] }));
  for (const fixture of everyPair(entrants)) {
    const winner = winnerOf(yield fixture);
    const { a, b } = fixture;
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
