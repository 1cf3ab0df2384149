// The grammar of one sentence that lists attacks:
//
//   sentence := choice ("or" choice)*
//   choice   := [total ":"] item ("and" item)*
//   item     := [verb] [number] ["melee" | "ranged"] [names] ["attacks"] ["with" names] [number "times"]
//   names    := name ("or" name)*
import type { Token } from './multiattack-tokens.js';

export type AttackReach = 'melee' | 'ranged' | 'any';

/** So many uses of any of some actions. Without names, it is any attack of that reach. */
export interface Item {
  count: number;
  dice?: string;
  actions: number[] | undefined;
  reach: AttackReach;
  /** What joins it to the item before. `list` is a comma, a colon or nothing. */
  joiner: 'and' | 'or' | 'list';
  verb: string | undefined;
  hasCount: boolean;
  saysAttack: boolean;
  /** "One of each". */
  isEach: boolean;
}

class Cursor {
  at = 0;

  constructor(
    readonly tokens: Token[],
    /** The sentence says "in any combination", so names joined by "and" are choices too. */
    private readonly isCombination: boolean,
  ) {}

  isWord(text: string, offset = 0): boolean {
    const token = this.tokens.at(this.at + offset);
    return token?.kind === 'word' && token.text === text;
  }

  take(...texts: string[]): string | undefined {
    const text = texts.find((one) => this.isWord(one));
    if (text) this.at++;
    return text;
  }

  number(): (Token & { kind: 'number' }) | undefined {
    const token = this.tokens.at(this.at);
    if (token?.kind !== 'number') return undefined;
    this.at++;
    this.take('times');
    return token;
  }

  /** "Twice", but not the "two" that starts another item. */
  times(): number | undefined {
    return this.isWord('times', 1) ? this.number()?.value : undefined;
  }

  private name(): number[] | undefined {
    const token = this.tokens.at(this.at);
    if (token?.kind !== 'name') return undefined;
    this.at++;
    return token.actions;
  }

  /** A list of names is one choice as far as its last "or". */
  names(): number[] | undefined {
    let actions = this.name();
    if (!actions) return undefined;
    let kept = { actions, at: this.at };
    for (;;) {
      if (this.isCombination) this.take('attack');
      const comma = this.take(',');
      const joiner = this.take('or', 'and') ?? comma;
      this.take('with');
      const more = joiner && (joiner !== 'and' || this.isCombination) ? this.name() : undefined;
      if (!more || this.isWord('times', 1)) break;
      actions = [...actions, ...more];
      if (joiner === 'or' || this.isCombination) kept = { actions, at: this.at };
    }
    this.at = kept.at;
    return kept.actions;
  }

  reach(): AttackReach {
    const first = this.take('melee', 'ranged');
    if (!first) return 'any';
    if (!this.isWord('or') || !(this.isWord('melee', 1) || this.isWord('ranged', 1)))
      return first === 'melee' ? first : 'ranged';
    this.at += 2;
    return 'any';
  }

  joiner(): Item['joiner'] {
    let joiner: Item['joiner'] = 'list';
    for (let word = this.take(',', 'and', 'or'); word; word = this.take(',', 'and', 'or'))
      if (word === 'and' || word === 'or') joiner = word;
    return joiner;
  }

  item(): Item | undefined {
    const joiner = this.joiner();
    const verb = this.take('make', 'use', 'attack');
    let number = this.number();
    const isEach = this.isWord('of') && this.isWord('each', 1);
    if (isEach) this.at += 2;
    const reach = this.reach();
    let actions = this.names();
    const saysAttack = this.take('attack') !== undefined;
    if (!actions && this.isWord(',') && this.isWord('with', 1)) this.at++;
    if (!actions && this.take('with')) {
      actions = this.names();
      if (!actions) return undefined;
      this.take('attack');
    }
    const times = number ? undefined : this.times();
    if (times !== undefined) {
      number = { kind: 'number', value: times };
      this.take('each');
    }
    if (!actions && !isEach && !(number && (saysAttack || verb === 'attack'))) return undefined;
    return {
      count: number?.value ?? 1,
      dice: number?.dice,
      actions,
      reach,
      joiner,
      verb,
      hasCount: number !== undefined,
      saysAttack,
      isEach,
    };
  }
}

/** In "two A, two B, or two C", the commas mean "or". */
function isAlternative(items: Item[], at: number): boolean {
  return items.slice(at).find(({ joiner }) => joiner !== 'list')?.joiner === 'or';
}

function attacksIn(items: Item[]): number {
  return items.reduce((sum, { count, verb }) => sum + (verb === 'use' ? 0 : count), 0);
}

/** "Two attacks with its bite and claws" is one with each. With any other number, it cannot be told. */
function withSharedCount(items: Item[]): Item[] | undefined {
  const bare = items.findIndex(({ hasCount, verb, saysAttack }) => !hasCount && !verb && !saysAttack);
  if (bare < 1 || items[bare - 1].count === 1) return items;
  return items[bare - 1].count === items.length - bare + 1
    ? items.with(bare - 1, { ...items[bare - 1], count: 1 })
    : undefined;
}

/** A sentence's choices, each a list of items. Undefined if a word is left over, or the attacks do not add up to their total. */
export function parseChoices(tokens: Token[], isCombination: boolean): Item[][] | undefined {
  const cursor = new Cursor(tokens, isCombination);
  const items: Item[] = [];
  while (tokens.slice(cursor.at).some((token) => token.kind !== 'word' || token.text !== ',')) {
    const item = cursor.item();
    if (!item) return undefined;
    items.push(item);
  }

  const choices: { items: Item[]; total: number | undefined }[] = [];
  let total: number | undefined;
  let isAfterTotal = false;
  for (const [at, item] of items.entries()) {
    const next = items.at(at + 1);
    if (at === 0 || (!isAfterTotal && isAlternative(items, at))) {
      // A choice that says "attacks" or "makes" again is not bound by an earlier total.
      if (item.verb || item.saysAttack) total = undefined;
      choices.push({ items: [], total });
    }
    const choice = choices[choices.length - 1];
    isAfterTotal =
      !item.actions && !item.isEach && next?.joiner === 'list' && next.hasCount && next.verb !== 'use';
    if (isAfterTotal) {
      total = item.count;
      choice.total = total + attacksIn(choice.items);
    } else if (item.isEach) {
      const earlier = choices.flatMap((other) => other.items);
      choice.items.push(...earlier.map((one) => ({ ...one, count: item.count })));
    } else choice.items.push(item);
  }
  if (choices.some((choice) => choice.total !== undefined && choice.total !== attacksIn(choice.items)))
    return undefined;
  const shared = choices.map((choice) => withSharedCount(choice.items));
  return shared.every((choice) => choice !== undefined) ? shared : undefined;
}
