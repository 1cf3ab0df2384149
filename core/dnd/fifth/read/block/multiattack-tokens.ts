// Turns the words of a Multiattack into tokens, so that a word which the grammar does not use is noticed.
import { NUMBER, numberFrom } from '../../../../text/number-words.js';
import { stemOf, stemsOf } from '../../data/stems.js';

export type Token =
  | { kind: 'number'; value: number; dice?: string }
  /** `actions` is empty for something that the block has, and a fight does not use. */
  | { kind: 'name'; actions: number[] }
  | { kind: 'word'; text: string }
  | { kind: 'unknown'; text: string };

/** The grammar's own words, under each way to write them. */
const WORDS = new Map(
  Object.entries({
    make: 'make makes making throw throws take takes',
    use: 'use uses cast casts',
    attack: 'attack attacks',
    with: 'with using to',
    and: 'and then plus',
    or: 'or',
    ',': ', : ;',
    melee: 'melee',
    ranged: 'ranged',
    any: 'any all',
    each: 'each',
    times: 'times',
    of: 'of',
  }).flatMap(([word, spellings]) => spellings.split(' ').map((spelling) => [spelling, word])),
);
const TIMES: Partial<Record<string, number>> = { once: 1, twice: 2, thrice: 3 };
/** These change nothing. */
const FILLERS = new Set(
  'the its his her their it he she they can may also either both weapon other instead additional these those them single separate throwing'.split(
    ' ',
  ),
);
/** These are never taken for a part of a name that the block writes without them. */
const QUANTITIES =
  /^(?:no|not|half|extra|more|fewer|many|every|several|some|another|only|per|but|if|unless|when|while|against)$/;
const NUMBER_WORD = new RegExp(`^${NUMBER}$`);
const MAX_WORDS_IN_NAME = 7;

/** "Constricting" and "constriction" are "constrict", and a "stinger" is a "sting". */
const verbStem = (stem: string): string => stem.replace(/(?<=...)(?:ing|ion|(?<=ng)er)$/, '');
const keyOf = (stems: string[]): string => stems.map(verbStem).join('');

/** The names that a Multiattack may use. One word of a name will do, so "its stinger" finds "Tail Stinger". */
export class Vocabulary {
  private readonly whole = new Map<string, number[]>();
  private readonly partial = new Map<string, number[]>();

  /** A word that no block has, to stand for something that it names in several. */
  newWord(): string {
    return `word${this.whole.size}x`;
  }

  add(name: string, actions: number[]): void {
    const stems = stemsOf(name.replace(/(?<=.) attacks?$/i, ''));
    const join = (names: Map<string, number[]>, key: string): void => {
      names.set(key, [...(names.get(key) ?? []), ...actions]);
    };
    join(this.whole, keyOf(stems));
    if (stems.length > 1)
      for (const stem of stems.filter(({ length }) => length > 2)) join(this.partial, keyOf([stem]));
  }

  /** The longest name that starts at that word, and how many words it takes. */
  find(
    stems: string[],
    at: number,
    { isWholeOnly }: { isWholeOnly: boolean },
  ): { actions: number[]; length: number } | undefined {
    for (
      let length = Math.min(MAX_WORDS_IN_NAME, stems.length - at);
      length > Number(isWholeOnly);
      length--
    ) {
      const actions = this.whole.get(keyOf(stems.slice(at, at + length)));
      if (actions) return { actions, length };
    }
    const actions = isWholeOnly ? undefined : this.partial.get(keyOf([stems[at]]));
    return actions && { actions, length: 1 };
  }
}

function plainToken(word: string): Token[] | undefined {
  const times = TIMES[word];
  if (typeof times === 'number')
    return [
      { kind: 'number', value: times },
      { kind: 'word', text: 'times' },
    ];
  if (word === 'a' || word === 'an') return [{ kind: 'number', value: 1 }];
  if (NUMBER_WORD.test(word)) return [{ kind: 'number', value: numberFrom(word) }];
  const [, count, sides, plus = '0'] = /^(\d)d(\d{1,2})(?:\+(\d))?$/.exec(word) ?? [];
  if (count) return [{ kind: 'number', value: Number(count) * Number(sides) + Number(plus), dice: word }];
  const text = WORDS.get(word);
  if (text) return [{ kind: 'word', text }];
  return FILLERS.has(word) ? [] : undefined;
}

/** Several words for one thing, as in "its flaming ranseur", become one token. */
function joinNames(tokens: Token[]): Token[] {
  return tokens.flatMap((token, at): Token[] => {
    const next = tokens.at(at + 1);
    if (next?.kind !== 'name') return [token];
    if (token.kind === 'unknown') return QUANTITIES.test(token.text) ? [token] : [];
    if (token.kind !== 'name') return [token];
    const shared = next.actions.filter((action) => token.actions.includes(action));
    if (shared.length > 0) next.actions = shared;
    // Two different names with nothing between them are a list that has lost its comma.
    return shared.length > 0 || token.actions.length === 0 ? [] : [token, { kind: 'word', text: ',' }];
  });
}

/** `text` is in lower case. */
export function tokensIn(text: string, vocabulary: Vocabulary): Token[] {
  const words =
    text
      .replace(/['’]/g, '')
      .replace(/(\dd\d+) \+ (\d)/g, '$1+$2')
      .match(/\dd\d+\+\d|[\p{L}\d]+|[,:;]/gu) ?? [];
  const stems = words.map(stemOf);
  const tokens: Token[] = [];
  for (let at = 0; at < words.length;) {
    const plain = plainToken(words[at]);
    const name = vocabulary.find(stems, at, { isWholeOnly: plain !== undefined });
    if (name) tokens.push({ kind: 'name', actions: name.actions });
    else tokens.push(...(plain ?? [{ kind: 'unknown' as const, text: words[at] }]));
    at += name?.length ?? 1;
  }
  return joinNames(tokens);
}
