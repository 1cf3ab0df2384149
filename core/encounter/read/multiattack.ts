import { meanDamage } from '../../damage.js';
import { MAX_ATTACKS_IN_TURN } from './ability-cells.js';
import type { BlockAttack } from './actions.js';
import type { BlockEntry } from './entries.js';

// Turns the sentences of a Multiattack into one turn's attacks. Of several choices, the one with the most mean damage is taken.

const NUMBERS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
const NUMBER = `(?:${NUMBERS.join('|')}|\\d+)`;
const BEFORE_NUMBER = new RegExp(`(?=\\b${NUMBER}\\b)`);
const BETWEEN_CHOICES = new RegExp(`,? or (?=(?:it |the \\w+ )?(?:can )?(?:makes?|uses?) |${NUMBER} )`);
const ANY_ATTACK = new RegExp(`^${NUMBER} (?:(melee|ranged|other) )?(?:weapon )?attacks?\\b(?! with| using)`);
const SWAP = /\breplace\b|\bin place of\b|\binstead of\b/;

const numberAtStart = (text: string): number =>
  NUMBERS.indexOf(/^\w+/.exec(text)?.[0] ?? '') + 1 || Number.parseInt(text);
const meanOf = (attacks: BlockAttack[]): number =>
  attacks.reduce((sum, { strike }) => sum + meanDamage(strike), 0);
const times = (amount: number, attack: BlockAttack | undefined): BlockAttack[] =>
  attack ? Array.from({ length: Math.min(amount, MAX_ATTACKS_IN_TURN + 1) }, () => attack) : [];

/** The first of equals. */
function strongestOf(choices: BlockAttack[][]): BlockAttack[] {
  return choices.reduce(
    (best, choice) => (meanOf(choice) > meanOf(best) ? choice : best),
    choices.at(0) ?? [],
  );
}

export function strongestAttack(attacks: BlockAttack[]): BlockAttack | undefined {
  return strongestOf(attacks.map((attack) => [attack])).at(0);
}

/** Singular and plural are one word, and so are "hoof" and "hooves". */
function stems(text: string): string {
  const words = text.toLowerCase().split(/[^\p{L}]+/u);
  return ` ${words.map((word) => word.replace(/ves$/, 'f').replace(/s$/, '').replace(/e$/, '')).join(' ')} `;
}

class Multiattack {
  constructor(
    private readonly attacks: BlockAttack[],
    private readonly actions: BlockEntry[],
  ) {}

  /** The attacks of one choice. Undefined if it names something that the block does not have, or does not add up. */
  choice(text: string): BlockAttack[] | undefined {
    const [lead, ...parts] = text.split(BEFORE_NUMBER).filter((part, at) => at === 0 || part !== '');
    if (!Number.isNaN(numberAtStart(lead))) return this.choice(`makes ${text}`);
    const total = numberAtStart(parts[0] ?? '');
    const isHeading =
      parts.length > 1 && ANY_ATTACK.test(parts[0]) && /attacks[:,—-]? ?(?:only )?$/.test(parts[0]);
    if (isHeading && parts[1].startsWith('one of which')) {
      const once = this.named(parts[1]);
      const other = strongestAttack(this.attacks.filter(({ entry }) => !once.includes(entry)));
      return [...times(1, strongestAttack(this.attacks)), ...times(total - 1, other)];
    }
    const listed = isHeading ? parts.slice(1) : parts;
    if (isHeading && listed.reduce((sum, part) => sum + numberAtStart(part), 0) !== total) return undefined;
    const counted = listed.map((part) => this.counted(part.split(/\buses?\b/)[0]));
    return counted.includes(undefined)
      ? undefined
      : [...counted.flatMap((some) => some ?? []), ...this.used(text)];
  }

  /** A turn after a sentence such as "It can replace one attack with a Bite attack", if that makes it stronger. */
  swapped(turn: BlockAttack[], sentence: string): BlockAttack[] {
    const [before, after] = sentence.split(SWAP);
    const [given, taken] = sentence.includes('replace') ? after.split(' with ').reverse() : [before, after];
    const attack = this.strongestNamed(given);
    if (!attack || taken === undefined) return turn;
    const named = this.named(taken);
    const weakest = turn
      .filter(({ entry }) => named.length === 0 || named.includes(entry))
      .toSorted((x, y) => meanOf([x]) - meanOf([y]));
    const isAny = /\b(any|each)\b/.test(taken);
    const removed = weakest.slice(
      0,
      isAny ? undefined : numberAtStart(taken.split(BEFORE_NUMBER).at(-1) ?? '') || 1,
    );
    const kept = removed.reduce((left, one) => left.toSpliced(left.lastIndexOf(one), 1), turn);
    return strongestOf([
      turn,
      [
        ...kept,
        ...times(isAny || /\battacks\b/.test(given) ? removed.length : Math.min(1, removed.length), attack),
      ],
    ]);
  }

  /** The longest names are found first, so that "Tail Spike" is not also "Tail". "Its stinger" may stand for "Tail Stinger". */
  private named(text: string): BlockEntry[] {
    let left = stems(text);
    const whole = this.actions
      .toSorted((x, y) => y.name.length - x.name.length)
      .filter(({ name }) => left !== (left = left.replaceAll(stems(name), ' ')));
    const sameNames = this.actions.filter(({ name }) => whole.some((entry) => entry.name === name));
    const byLastWord = this.attacks
      .map(({ entry }) => entry)
      .filter(({ name }) => left.includes(stems(name.split(' ').at(-1) ?? '')));
    return whole.length > 0 ? sameNames : byLastWord;
  }

  private strongestNamed(text: string): BlockAttack | undefined {
    const named = this.named(text);
    return strongestAttack(this.attacks.filter(({ entry }) => named.includes(entry)));
  }

  /** "two with its claws", "three Rend attacks" or "two melee attacks". */
  private counted(part: string): BlockAttack[] | undefined {
    const amount = numberAtStart(part);
    if (this.named(part).length > 0 || /\bspells?\b/.test(part))
      return times(amount, this.strongestNamed(part));
    const [isAny, kind] = ANY_ATTACK.exec(part) ?? [];
    const allowed = this.attacks.filter(({ isMelee, isRanged }) =>
      kind === 'melee' ? isMelee : kind !== 'ranged' || isRanged,
    );
    return isAny && allowed.length > 0 ? times(amount, strongestAttack(allowed)) : undefined;
  }

  /** "uses Bite" or "can use Hurl Flame twice", where that is an attack. */
  private used(text: string): BlockAttack[] {
    const phrases = text
      .split(/\buses?\b/)
      .slice(1)
      .map((phrase) => phrase.split(BEFORE_NUMBER)[0]);
    return phrases.flatMap((phrase) => times(/\btwice\b/.test(phrase) ? 2 : 1, this.strongestNamed(phrase)));
  }
}

/** Undefined if the text cannot be read for certain. `entries` are all of the block's, and `attacks` those that do damage. */
export function readMultiattack(
  text: string,
  attacks: BlockAttack[],
  entries: BlockEntry[],
): BlockAttack[] | undefined {
  const reader = new Multiattack(
    attacks,
    entries.filter(({ name }) => name !== 'Multiattack'),
  );
  const heads = entries.map((entry) => /\bhas (\w+) heads\b/.exec(entry.text)?.[1]).find(Boolean);
  const sentences = text
    .slice(0, 1000)
    .toLowerCase()
    .replace(/\([^()]*\)/g, '')
    // "a Bite attack" is counted, but not where it names what replaces another attack.
    .replace(/(?<=\b(?:makes?|and),? )an? (?=[\p{L}' -]{1,30} attack\b)/gu, 'one ')
    .replace(/(?<=\battacks?)\. (?:it|the \w+) (?:then|(?:can )?also|can then) makes? /g, ' and ')
    .replace(/as many (.{1,40}) as it has heads/, (all, what: string) => (heads ? `${heads} ${what}` : all))
    .split(/\.(?: |$)/)
    .filter((sentence) => !/^(?:if|when|while)\b|\bcan(?:not|['’]t)\b/.test(sentence));
  const choices = sentences
    .filter((sentence) => !SWAP.test(sentence) && /\bmakes?\b|\btwice\b/.test(sentence))
    .flatMap((sentence) => sentence.split(BETWEEN_CHOICES))
    .filter((choice, at) => at === 0 || !/\bif it (?:used|has|is)\b/.test(choice))
    .map((choice) => reader.choice(choice));
  if (choices.includes(undefined)) return undefined;
  const turn = sentences
    .filter((sentence) => SWAP.test(sentence))
    .reduce(
      (best, sentence) => reader.swapped(best, sentence),
      strongestOf(choices.map((choice) => choice ?? [])),
    );
  return turn.length > 0 && turn.length <= MAX_ATTACKS_IN_TURN ? turn : undefined;
}
