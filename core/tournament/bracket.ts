// A played knockout, as stages of matches, for everything that shows one.
import { firstSeats, inPairs, type Seats } from './knockout.js';
import type { Fixture } from './schedule.js';
import type { Tournament } from './tournament.js';

/** Two competitors' meeting in a knockout, which may take several battles. */
export interface Match extends Pick<Fixture, 'a' | 'b'> {
  /** "Quarter-final 2 of 4". It counts matches, since a count of battles would give a refight away. */
  title: string;
  /** Among the tournament's, from 0. */
  battles: number[];
  /** A position in the roster. */
  winner: number;
}

export function loserOf({ a, b, winner }: Match): number {
  return winner === a ? b : a;
}

export interface Stage {
  /** "Quarter-finals". */
  name: string;
  /** As the stage opens. */
  seats: Seats;
  matches: Match[];
  byes: number[];
}

const NAMED_STAGES: Partial<Record<number, string>> = { 2: 'Final', 4: 'Semi-final', 8: 'Quarter-final' };

function namesOf(seats: Seats, matches: number): { name: string; titleOf: (match: number) => string } {
  const single = NAMED_STAGES[seats.length];
  const name = single
    ? `${single}${matches > 1 ? 's' : ''}`
    : seats.includes(null)
      ? 'Opening stage'
      : `Last ${seats.length}`;
  return {
    name,
    titleOf: (match) => (matches === 1 ? name : `${single ?? `${name}, match`} ${match + 1} of ${matches}`),
  };
}

/** None, unless the tournament is a knockout. */
export function stagesOf({ schedule, competitors, battles }: Tournament): Stage[] {
  const stages: Stage[] = [];
  let seats = schedule === 'knockout' ? firstSeats(competitors.length) : [];
  let next = 0;
  while (seats.length > 1) {
    const pairs = inPairs(seats);
    const { name, titleOf } = namesOf(seats, pairs.filter((pair) => !pair.includes(null)).length);
    const stage: Stage = { name, seats, matches: [], byes: [] };
    seats = pairs.map(([upper, lower]) => {
      if (upper === null || lower === null) {
        stage.byes.push(upper ?? lower ?? 0);
        return upper ?? lower;
      }
      const fought = [next++];
      while (battles.at(next)?.refight) fought.push(next++);
      const { a, b, winner: side, toss = 0 } = battles[next - 1];
      const winner = [a, b][side ?? toss];
      stage.matches.push({ a, b, title: titleOf(stage.matches.length), battles: fought, winner });
      return winner;
    });
    stages.push(stage);
  }
  return stages;
}

const REFIGHTS = ['', ', second battle', ', third battle'];

/** What each battle is called: "Battle 3 of 6", or in a knockout "Final, second battle". */
export function battleTitles(tournament: Tournament): string[] {
  const { schedule, battles } = tournament;
  if (schedule !== 'knockout') return battles.map((_, index) => `Battle ${index + 1} of ${battles.length}`);
  return stagesOf(tournament).flatMap(({ matches }) =>
    matches.flatMap(({ title, battles: fought }) => fought.map((_, refight) => title + REFIGHTS[refight])),
  );
}
