import { nameKey } from '../../../text/name-key.js';
import { nearest } from '../../../text/nearest.js';

interface WordTree {
  /** The position of the name that ends here. */
  position?: number;
  next: Map<string, WordTree>;
}

export interface NameMatch {
  position: number;
  /** In words. */
  length: number;
}

function plant(tree: WordTree, words: string[], position: number): void {
  let node = tree;
  for (const word of words) {
    const child = node.next.get(word) ?? { next: new Map<string, WordTree>() };
    node.next.set(word, child);
    node = child;
  }
  node.position = position;
}

function climb(tree: WordTree, keys: string[], from: number, step: 1 | -1): NameMatch[] {
  const matches: NameMatch[] = [];
  let node = tree.next.get(keys[from]);
  for (let length = 1; node; length++) {
    if (node.position !== undefined) matches.push({ position: node.position, length });
    node = node.next.get(keys[from + step * length]);
  }
  return matches;
}

/** Finds names, whole, in cells and in runs of words. A search costs the same however many names there are. */
export class NameIndex {
  private readonly positions = new Map<string, number>();
  private readonly forwards: WordTree = { next: new Map() };
  private readonly backwards: WordTree = { next: new Map() };

  constructor(private readonly names: string[]) {
    names.forEach((name, position) => {
      const key = nameKey(name);
      this.positions.set(key, position);
      plant(this.forwards, key.split(' '), position);
      plant(this.backwards, key.split(' ').reverse(), position);
    });
  }

  find(name: string): number | undefined {
    return this.positions.get(nameKey(name));
  }

  /** The names that start at a word, shortest first. `keys` are words that have been through `nameKey`. */
  startingAt(keys: string[], index: number): NameMatch[] {
    return climb(this.forwards, keys, index, 1);
  }

  endingAt(keys: string[], index: number): NameMatch[] {
    return climb(this.backwards, keys, index, -1);
  }

  /** A question to add to a message, if any name is close to one of the guesses. */
  suggest(...guesses: string[]): string {
    const close = guesses
      .map((guess) => nearest(guess, this.names, Math.ceil(guess.length / 3)))
      .find(Boolean);
    const start = nameKey(guesses[0]);
    const name =
      close ?? this.names.find((other) => nameKey(other).includes(start) || start.includes(nameKey(other)));
    return name === undefined ? '' : ` Did you mean ${name}?`;
  }
}
