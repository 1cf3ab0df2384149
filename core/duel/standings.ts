import { SIDES } from './competitor.js';
import { type Tournament, winnerOf } from './tournament.js';

export interface Standing {
  /** From 1. Equals share one. */
  place: number;
  /** In the roster, from 0. */
  position: number;
  name: string;
  wins: number;
  draws: number;
  losses: number;
  attacks: number;
  hits: number;
}

/** By wins, then draws, then wins in the battles among those still level. */
export function standings({ competitors, battles }: Tournament): Standing[] {
  const rows = competitors.map(({ name }, position): Standing => ({
    place: 0,
    position,
    name,
    wins: 0,
    draws: 0,
    losses: 0,
    attacks: 0,
    hits: 0,
  }));
  for (const battle of battles) {
    for (const side of SIDES) {
      const row = rows[side === 0 ? battle.a : battle.b];
      if (battle.winner === null) row.draws++;
      else if (battle.winner === side) row.wins++;
      else row.losses++;
      row.attacks += battle.attacks[side];
      row.hits += battle.hits[side];
    }
  }

  const byRecord = (x: Standing, y: Standing): number => y.wins - x.wins || y.draws - x.draws;
  const winsAmongLevel = rows.map(() => 0);
  for (const battle of battles) {
    const winner = winnerOf(battle);
    if (winner !== null && byRecord(rows[battle.a], rows[battle.b]) === 0) winsAmongLevel[winner]++;
  }

  const byRank = (x: Standing, y: Standing): number =>
    byRecord(x, y) || winsAmongLevel[y.position] - winsAmongLevel[x.position];
  const ranked = rows.toSorted(byRank);
  return ranked.map((row) => ({ ...row, place: 1 + ranked.findIndex((other) => byRank(other, row) === 0) }));
}

export function hitPercentage(hits: number, attacks: number): string {
  return attacks === 0 ? 'n/a' : `${Math.floor((100 * hits) / attacks)}%`;
}
