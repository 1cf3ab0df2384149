import { type Competitor, SIDES } from '../duel/competitor.js';
import type { Battle, Places } from './formats/format.js';
import { placesIn, type Tournament } from './tournament.js';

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

/** Everyone's record, by place. Equals keep the roster's order. */
export function standings(tournament: Tournament): Standing[] {
  return standingsOf(tournament.competitors, tournament.battles, placesIn(tournament));
}

export function standingsOf(competitors: Competitor[], battles: Battle[], places: Places): Standing[] {
  const rows = competitors.map(({ name }, position): Standing => ({
    place: places[position],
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

  return rows.sort((x, y) => x.place - y.place);
}

export function hitPercentage(hits: number, attacks: number): string {
  return attacks === 0 ? 'n/a' : `${Math.floor((100 * hits) / attacks)}%`;
}
