// A played tournament's bracket, as stages of matches, for everything that shows one.
import { type Fixture, type Seats, winnerOf } from './formats/format.js';
import { inPairs } from './formats/knockout.js';
import { formatOf, tableBattlesIn, type Tournament } from './tournament.js';

/** Two competitors' meeting in a bracket, which may take several battles. */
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

/** None, unless the tournament has a bracket. */
export function stagesOf(tournament: Tournament): Stage[] {
  const { competitors, battles } = tournament;
  const stages: Stage[] = [];
  let seats = formatOf(tournament).bracketSeats(competitors.length, battles);
  let next = tableBattlesIn(tournament);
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

/** What each battle is called: "Battle 3 of 6", or in a bracket "Final, second battle". */
export function battleTitles(tournament: Tournament): string[] {
  const length = tableBattlesIn(tournament);
  const inTable = Array.from({ length }, (_, index) => `Battle ${index + 1} of ${length}`);
  const inBracket = stagesOf(tournament).flatMap(({ matches }) =>
    matches.flatMap(({ title, battles }) => battles.map((_, refight) => title + REFIGHTS[refight])),
  );
  return [...inTable, ...inBracket];
}

/** Two who met, and who won, by their positions in the roster. A draw in a table has no winner. */
export interface MatchResult {
  a: number;
  b: number;
  winner: number | null;
}

/** Each battle of the table, then each match of the bracket. */
export function matchResults(tournament: Tournament): MatchResult[] {
  const inTable = tournament.battles
    .slice(0, tableBattlesIn(tournament))
    .map((battle) => ({ a: battle.a, b: battle.b, winner: winnerOf(battle) }));
  const inBracket = stagesOf(tournament)
    .flatMap(({ matches }) => matches)
    .map(({ a, b, winner }) => ({ a, b, winner }));
  return [...inTable, ...inBracket];
}
