import { misspelled } from '../text/nearest.js';

export interface Column<Key extends string = string> {
  key: Key;
  /** The heading that messages suggest. */
  heading: string;
  /**
   * What people head it, most exact first. One entry lists equally exact names, with commas between them. A name's words may
   * come in any order, and `|` separates the choices for one word: "attack|atk bonus".
   */
  names: string[];
  /** Names that other columns have too. They are the least exact, and mean this column if most of their cells fit it. */
  ambiguous?: { names: string; fits(cell: string): boolean };
  /** In brackets after its name, these words make it another column, as in "Bonus (damage)". */
  notInBrackets?: RegExp;
  /** Tested on the letters of an unknown heading. A match is named in a note. */
  resembles?: RegExp;
  /** Which of several equally exact columns are read. Without it, the user is asked. */
  ofEquals?: 'all' | 'first';
  /** For a column that only some tables of the kind use: whether its cells are such that it is read. */
  isUsed?(cells: string[]): boolean;
}

export interface Meaning<Key extends string> {
  column: Column<Key>;
  /** Lower is more exact. */
  rank: number;
  isAmbiguous: boolean;
}

const BRACKETS = /[([]([^()[\]]*)[)\]]/g;
/** Added to a name's rank. Both are below 1, so they only decide between equal names. */
const LESS_EXACT = { withBrackets: 0.5, withDigits: 0.25 };
/** "Int" is an ability and "Size" a size, though each is one letter from a heading. */
const NEVER_A_SLIP = /^(int|size|dex|wis|con|str|cha)$/;

export function headingLetters(heading: string): string {
  return heading
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
}

/** Every way to write some names, as bare letters. */
export function waysToWrite(names: string): string[] {
  const orders = (words: string[]): string[] =>
    words.length === 0
      ? ['']
      : words.flatMap((word, at) =>
          word.split('|').flatMap((choice) => orders(words.toSpliced(at, 1)).map((rest) => choice + rest)),
        );
  return names.split(', ').flatMap((name) => orders(name.split(' ')));
}

/** Tells which of a game's columns a heading names, whatever its case, spacing, punctuation or word order. */
export class Headings<Key extends string> {
  private known: Map<string, Meaning<Key>[]> | undefined;
  private readonly mostExact: Map<string, Column<Key>>;

  constructor(readonly columns: Column<Key>[]) {
    this.mostExact = new Map(columns.map((column) => [headingLetters(column.heading), column]));
  }

  /** Worked out on first use, since most files have no table. */
  private get meanings(): Map<string, Meaning<Key>[]> {
    if (this.known) return this.known;
    const known = new Map<string, Meaning<Key>[]>();
    for (const column of this.columns) {
      [...column.names, ...(column.ambiguous ? [column.ambiguous.names] : [])].forEach((names, rank) => {
        const meaning = { column, rank, isAmbiguous: rank === column.names.length };
        for (const letters of waysToWrite(names))
          known.set(letters, [...(known.get(letters) ?? []), meaning]);
      });
    }
    this.known = known;
    return known;
  }

  /** More than one if the name is ambiguous. */
  meaningsOf(heading: string): Meaning<Key>[] {
    const plain = heading.normalize('NFKC');
    const lessExact = (by: number) => (meaning: Meaning<Key>) => ({ ...meaning, rank: meaning.rank + by });
    const whole = this.meanings.get(headingLetters(plain));
    // "# Att" counts attacks, and "Hit %" is a chance.
    if (/^\s*#|%/.test(plain) && whole?.some(({ isAmbiguous }) => isAmbiguous)) return [];
    if (whole)
      return /[\d%]/.test(plain) && whole[0].column.ofEquals !== 'all'
        ? whole.map(lessExact(LESS_EXACT.withDigits))
        : whole;

    const inBrackets = [...plain.matchAll(BRACKETS)].map(([, words]) => words.toLowerCase()).join(' ');
    return (this.meanings.get(headingLetters(plain.replace(BRACKETS, ''))) ?? [])
      .filter(
        ({ column, isAmbiguous }) =>
          !column.notInBrackets?.test(inBrackets) && !(isAmbiguous && /count|number|#|%/.test(inBrackets)),
      )
      .map(lessExact(LESS_EXACT.withBrackets));
  }

  /** The columns that some headings could name. */
  keysIn(headings: string[]): Set<Key> {
    return new Set(headings.flatMap((heading) => this.meaningsOf(heading).map(({ column }) => column.key)));
  }

  /** The column that an unknown heading may have been meant to be. */
  resembledBy(heading: string): Column<Key> | undefined {
    const letters = headingLetters(heading);
    if (letters.length < 2 || NEVER_A_SLIP.test(letters)) return undefined;
    return (
      this.columns.find(({ resembles }) => resembles?.test(letters)) ??
      this.mostExact.get(misspelled(letters, [...this.mostExact.keys()]) ?? '')
    );
  }
}
