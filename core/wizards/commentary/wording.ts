import type { Dice } from '../../dice.js';
import { PHRASES, type PhraseKind } from './phrases.js';

/** What goes into a phrase's gaps. */
export type Gaps = Partial<Record<string, string>>;

/** Picks wordings at random, but uses all of a kind before it uses one again. */
export class Wording {
  private readonly unused = new Map<PhraseKind, string[]>();
  private readonly last = new Map<PhraseKind, string>();

  constructor(private readonly dice: Dice) {}

  next(kind: PhraseKind): string {
    const unused = this.unused.get(kind) ?? [];
    const pool = unused.length > 0 ? unused : PHRASES[kind];
    const choices = pool.filter((phrase) => phrase !== this.last.get(kind));
    const phrase = choices[this.dice.roll(choices.length) - 1];
    this.last.set(kind, phrase);
    this.unused.set(
      kind,
      pool.filter((other) => other !== phrase),
    );
    return phrase;
  }
}

/** In one pass, so that a name with braces in it stays as it is. */
export function fill(phrase: string, gaps: Gaps): string {
  return phrase.replace(/\{(\w+)\}/g, (_, gap: string) => gaps[gap] ?? '');
}
