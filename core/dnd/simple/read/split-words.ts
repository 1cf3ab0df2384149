import { isDiceSum } from '../../sheet/damage-cell.js';
import { nameKey } from '../../../text/name-key.js';
import { isNumber } from '../../../text/values.js';
import { quote } from '../../../text/words.js';
import type { Split } from './cells.js';
import type { NameIndex } from './name-index.js';

const AMBIGUOUS: Split = {
  fault: 'is ambiguous: it can be split in more than one way. Put tabs or commas between its columns',
};

const phrase = (words: string[], from: number, to?: number): string => words.slice(from, to).join(' ');

export function splitMove(words: string[]): Split | undefined {
  const damage = words[words.length - 1];
  // Dice may be typed with spaces, as in "2d6 + 3". A number that no lone sign leads to is the whole damage.
  const mayBeDice = !isNumber(damage) || /^[+-]$/.test(words[words.length - 2]);
  const dice = mayBeDice
    ? words.findIndex((_, at) => at > 0 && /d\d/i.test(phrase(words, at)) && isDiceSum(phrase(words, at)))
    : -1;
  if (dice !== -1) return [phrase(words, 0, dice), phrase(words, dice)];
  return /\d/.test(damage) ? [phrase(words, 0, -1), damage] : undefined;
}

/** The places where hit points and armor class could stand: two numbers, after a name and a class. */
export function statPlaces(words: string[]): number[] {
  return [...words.keys()].filter(
    (at) => at >= 2 && at < words.length - 2 && isNumber(words[at]) && isNumber(words[at + 1]),
  );
}

export function splitCharacter(words: string[], moves: NameIndex): Split | undefined {
  const numeric = statPlaces(words);
  const beforeMove = moves
    .endingAt(words.map(nameKey), words.length - 1)
    .map(({ length }) => words.length - length - 2)
    .filter((at) => at >= 2);
  // The last choice has a stat that is no number, and is only there to be told so.
  const places = [numeric.filter((at) => beforeMove.includes(at)), numeric, beforeMove.slice(-1)].find(
    ({ length }) => length > 0,
  );
  if (!places) return undefined;
  if (places.length > 1) return AMBIGUOUS;
  const [at] = places;
  return [phrase(words, 0, at - 1), words[at - 1], words[at], words[at + 1], phrase(words, at + 2)];
}

interface Known {
  characters: NameIndex;
  moves: NameIndex;
}

/** The words of a move, from its first to just past its last. */
type Span = [number, number];

/** With the attacker or the target unknown, the longest known move shows where their names are. */
function longestMove(keys: string[], moves: NameIndex): Span | undefined {
  let longest: Span | undefined;
  for (let from = 1; from < keys.length - 1; from++) {
    const length =
      moves.startingAt(keys, from).findLast((move) => from + move.length < keys.length)?.length ?? 0;
    if (length > (longest ? longest[1] - longest[0] : 0)) longest = [from, from + length];
  }
  return longest;
}

function moveSpans(keys: string[], starts: number[], ends: number[], moves: NameIndex): Span[] {
  const isEnd = new Set(ends);
  const known: Span[] = [];
  for (const from of starts) {
    for (const { length } of moves.startingAt(keys, from)) {
      if (isEnd.has(from + length) && known.push([from, from + length]) > 1) return known;
    }
  }
  if (known.length > 0) return known;
  // Starts rise and ends fall, so if two splits exist, two are among the first two of each.
  return starts
    .slice(0, 2)
    .flatMap((from) => ends.slice(0, 2).flatMap((to): Span[] => (from < to ? [[from, to]] : [])));
}

export function splitAttack(words: string[], { characters, moves }: Known): Split | undefined {
  const roll = words[words.length - 1];
  const keys = nameKey(phrase(words, 0, -1)).split(' ');
  const starts = characters.startingAt(keys, 0).map(({ length }) => length);
  const ends = characters.endingAt(keys, keys.length - 1).map(({ length }) => keys.length - length);
  const spans = moveSpans(keys, starts, ends, moves);
  if (spans.length > 1) return AMBIGUOUS;

  const span = spans.at(0) ?? (isNumber(roll) ? longestMove(keys, moves) : undefined);
  if (span) return [phrase(words, 0, span[0]), phrase(words, ...span), phrase(words, span[1], -1), roll];
  if (!isNumber(roll) || (starts.length > 0 && ends.length > 0)) return undefined;

  const role = starts.length === 0 ? 'attacker' : 'target';
  const guesses = [1, 2, 3].map((length) =>
    role === 'attacker' ? phrase(words, 0, length) : phrase(words, -1 - length, -1),
  );
  return {
    get fault(): string {
      return `has an unknown ${role}, at ${quote(guesses[0])}.${characters.suggest(...guesses)} Use a name from the characters file`;
    },
  };
}
