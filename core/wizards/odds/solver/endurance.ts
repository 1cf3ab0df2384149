import { mostDamageIn } from '../../duel/turn-outcomes.js';
import type { Blow } from './blows.js';

// One side of a race: its chance to last each further round, from every state. It needs nothing of the foe but the foe's turns.

/** A chance under this is taken as 0, and one this close to 1 as 1. Over 10,000 rounds, that loses less than 1e-10. */
const NEVER = 1e-18;
const SURELY = 1 - 1e-14;
/** Enough for most wizards, whose rows are then made only once. */
const FIRST_LEVELS = 128;

/**
 * For each level and each spell of the foe's, the chance to last the rounds that have been added so far. Only the levels from `low`
 * to `high` are in doubt: those below have surely fallen, and those above have surely lasted.
 */
export class Endurance {
  private now: Float64Array[];
  private next: Float64Array[];
  private low = 1;
  private high = 0;
  private readonly mostDamage: number;
  private readonly blowCount: number;

  /** `stays` has the chance not to flee at each level, up to the highest at which the side may flee. */
  constructor(
    private readonly levels: number,
    private readonly blows: Blow[][],
    private readonly stays: Float64Array,
  ) {
    this.now = blows.map(() => new Float64Array(0));
    this.next = blows.map(() => new Float64Array(0));
    this.mostDamage = mostDamageIn(blows);
    this.blowCount = blows.flat().length;
  }

  /** How many numbers the next round will add up. */
  get nextSums(): number {
    const inDoubt = (highest: number): number => Math.max(0, highest - this.low + 1);
    return this.blowCount * inDoubt(this.top) + this.blows.length * inDoubt(this.stays.length - 1);
  }

  /** How much memory the rows will take in the next round. */
  get nextBytes(): number {
    return (this.now.length + this.next.length) * this.nextLength * Float64Array.BYTES_PER_ELEMENT;
  }

  /** The rows grow only as the damage reaches higher, so a short race is quick whatever the hit points. */
  private get nextLength(): number {
    const { length } = this.now[0];
    return this.top < length ? length : Math.min(this.levels, Math.max(FIRST_LEVELS, 2 * this.top)) + 1;
  }

  private get top(): number {
    return Math.min(this.levels, Math.max(this.high, this.stays.length - 1) + this.mostDamage);
  }

  at(level: number, spell: number): number {
    if (level < this.low) return 0;
    return level < this.now[spell].length ? this.now[spell][level] : 1;
  }

  private makeRoom(): void {
    const length = this.nextLength;
    if (length === this.now[0].length) return;
    const grown = (row: Float64Array): Float64Array => {
      const longer = new Float64Array(length).fill(1, row.length);
      longer.set(row);
      return longer;
    };
    this.now = this.now.map(grown);
    this.next = this.next.map(grown);
  }

  /** Puts one more round in front of those so far: the foe's turn, and then, if `mayFlee`, the choice to stay. */
  addRound(mayFlee: boolean): void {
    this.makeRoom();
    const { now, next, low, top, stays, blows } = this;
    for (let spell = 0; mayFlee && spell < now.length; spell++)
      for (let level = low; level < stays.length; level++) now[spell][level] *= stays[level];

    for (let spell = 0; spell < blows.length; spell++) {
      const into = next[spell];
      for (let level = low; level <= top; level++) into[level] = 0;
      for (const blow of blows[spell]) addBlow(into, now[blow.spell], blow, low, top);
    }
    this.now = next;
    this.next = now;

    let high = top;
    while (high > this.high && next.every((row) => row[high] > SURELY)) high--;
    this.high = high;
    while (this.low <= top && next.every((row) => row[this.low] < NEVER)) this.low++;
  }
}

function addBlow(
  into: Float64Array,
  from: Float64Array,
  { chance, leastDamage: least, mostDamage: most }: Blow,
  low: number,
  top: number,
): void {
  if (least === most) {
    for (let level = low + least; level <= top; level++) into[level] += chance * from[level - least];
    return;
  }
  // The sum over the range of damage moves up one level at a time.
  const each = chance / (most - least + 1);
  let sum = 0;
  for (let level = low + least; level <= top; level++) {
    sum += from[level - least];
    if (level - most > low) sum -= from[level - most - 1];
    into[level] += each * sum;
  }
}
