// Turns the sentences of a Multiattack into its routines. Each sentence lists attacks, swaps some, limits some, or is known to change none.
import { MAX_ATTACKS_IN_TURN } from '../../../../limits.js';
import { NUMBER, numberFrom } from '../../../../text/number-words.js';
import { type AttackReach, type Item, parseChoices } from './multiattack-grammar.js';
import {
  AGAINST_ALL,
  ALL_DIFFERENT,
  ASIDES,
  AT_LEAST_ONCE,
  CHANGES_NOTHING,
  COMBINATION,
  EACH_REPLACED,
  ONLY_ONCE,
  OTHER_WAY,
  SUBJECTS,
  SWAPS,
  USUAL_PREMISE,
  WITH_AN_ATTACK,
} from './multiattack-phrases.js';
import { type Token, tokensIn, type Vocabulary } from './multiattack-tokens.js';

/** One way to spend the action. Each step is a choice among actions, by their positions. */
export interface Routine {
  steps: number[][];
  stepDice?: string;
}

export interface MultiattackContext {
  vocabulary: Vocabulary;
  /** The attacks that "two melee attacks" may be. */
  attacks: Record<AttackReach, number[]>;
  meanOf(action: number): number;
  heads: number | undefined;
}

const MAX_LENGTH = 1000;
const MAX_ROUTINES = 16;
/** Beside its attacks, a routine may use a few other things. */
const MAX_STEPS = MAX_ATTACKS_IN_TURN + 4;

class Unreadable extends Error {}

class MultiattackReader {
  routines: Routine[] = [];
  isPartial = false;

  constructor(private readonly context: MultiattackContext) {}

  readSentence(written: string): void {
    let sentence = ASIDES.reduce((text, aside) => text.replace(aside, ' ').trim(), written).replace(
      USUAL_PREMISE,
      'also ',
    );
    if (sentence === '' || CHANGES_NOTHING.test(written)) return;
    this.isPartial ||= AGAINST_ALL.test(sentence) || WITH_AN_ATTACK.test(sentence);
    if (WITH_AN_ATTACK.test(sentence)) return;
    sentence = sentence.replace(AGAINST_ALL, '');
    if (sentence.startsWith('if ')) {
      // What follows a hit, or the like, is left out. That matters only if it is a use of something.
      const consequence = sentence.replace(/^if [^,]*?(?:,| hits?\b)/, '');
      this.isPartial ||=
        this.tokens(consequence).some(({ kind }) => kind === 'name') || /\battack/.test(consequence);
      return;
    }
    const [conditional = ''] = /(?:,? (?:or|and) |^)(?:(?! or | and ).)* if .*$/.exec(sentence) ?? [];
    this.isPartial ||= conditional !== '';
    sentence = sentence.slice(0, sentence.length - conditional.length);

    const afterwards: (() => void)[] = [];
    const cut = (pattern: RegExp, apply: (groups: Record<string, string>) => void): void => {
      const match = pattern.exec(sentence);
      if (!match) return;
      sentence = sentence.replace(pattern, '');
      afterwards.push(() => apply(match.groups ?? {}));
    };
    for (const pattern of ONLY_ONCE) cut(pattern, ({ names }) => this.allowOnce(this.namesIn(names).actions));
    cut(AT_LEAST_ONCE, ({ names }) =>
      this.changeSteps((steps) => steps.with(0, this.namesIn(names).actions)),
    );
    cut(ALL_DIFFERENT, () =>
      this.changeSteps((steps) => steps.map((step, at) => this.strongestFirst(step).slice(at, at + 1))),
    );
    cut(EACH_REPLACED, ({ given }) => this.swap(given, 'any'));
    const swap = SWAPS.map((pattern) => pattern.exec(sentence)?.groups).find(Boolean);
    if (swap) this.swap(swap.given, swap.taken);
    else this.list(sentence);
    for (const apply of afterwards) apply();
  }

  private tokens(text: string): Token[] {
    return tokensIn(text, this.context.vocabulary);
  }

  private strongestFirst(step: number[]): number[] {
    return step.toSorted((x, y) => this.context.meanOf(y) - this.context.meanOf(x));
  }

  private changeSteps(change: (steps: number[][]) => number[][]): void {
    this.routines = this.routines.map((routine) => ({ ...routine, steps: change(routine.steps) }));
  }

  /** A phrase such as "its bite or horns", or "any melee attack". */
  private namesIn(text: string): { actions: number[]; isNamed: boolean; count: number | undefined } {
    const tokens = this.tokens(text);
    if (tokens.some(({ kind }) => kind === 'unknown')) throw new Unreadable();
    const names = tokens.filter((token) => token.kind === 'name');
    const isAny = tokens.some((token) => token.kind === 'word' && ['any', 'each'].includes(token.text));
    const count = tokens.find((token) => token.kind === 'number')?.value ?? (isAny ? Infinity : undefined);
    return { actions: names.flatMap(({ actions }) => actions), isNamed: names.length > 0, count };
  }

  private allowOnce(limited: number[]): void {
    this.changeSteps((steps) => {
      const first = steps.findIndex((step) => step.some((action) => limited.includes(action)));
      // What is no attack, such as a breath, is not yet among "two attacks".
      if (first === -1) return steps.map((step, at) => (at === 0 ? [...step, ...limited] : step));
      return steps.map((step, at) =>
        at === first ? step : step.filter((action) => !limited.includes(action)),
      );
    });
  }

  /** The weakest steps are the ones that may be given up. */
  private swap(givenText: string, takenText: string): void {
    const given = this.namesIn(givenText);
    const taken = this.namesIn(takenText);
    if (!given.isNamed || this.routines.length === 0) throw new Unreadable();
    const count = taken.count ?? 1;
    const isOneForOne =
      count === 1 || count === Infinity || (given.count ?? (/attacks/.test(givenText) ? count : 1)) === count;
    const strength = (step: number[]): number =>
      Math.max(0, ...step.map((action) => this.context.meanOf(action)));
    const isAttack = (action: number): boolean =>
      (taken.isNamed ? taken.actions : this.context.attacks.any).includes(action);
    this.routines = this.routines.flatMap((routine) => {
      const open = routine.steps.filter((step) => step.some(isAttack)).reverse();
      const replaced = open.sort((x, y) => strength(x) - strength(y)).slice(0, count);
      if (isOneForOne)
        return {
          ...routine,
          steps: routine.steps.map((step) => (replaced.includes(step) ? [...step, ...given.actions] : step)),
        };
      const added = Array.from({ length: Math.min(MAX_STEPS, given.count ?? 1) }, () => [...given.actions]);
      const other = { steps: [...routine.steps.filter((step) => !replaced.includes(step)), ...added] };
      return replaced.length === count ? [routine, other] : routine;
    });
  }

  private routineOf(items: Item[]): Routine {
    const steps = items.flatMap(({ count, actions, reach }) => {
      const choices = actions ?? this.context.attacks[reach];
      if (count > MAX_STEPS || (!actions && choices.length === 0)) throw new Unreadable();
      return Array.from({ length: count }, () => [...choices]);
    });
    const { dice } = items[0];
    if (items.some((item) => item.dice) && items.length > 1) throw new Unreadable();
    return { steps, ...(dice && { stepDice: dice }) };
  }

  private list(sentence: string): void {
    const isOtherWay = OTHER_WAY.test(sentence) || /\binstead\b/.test(sentence);
    const isMore = /\b(?:then|also)\b/.test(sentence);
    const bare = sentence.replace(OTHER_WAY, '').replace(/^(?:then|also),? /, '');
    const words = SUBJECTS.reduce((text, subject) => text.replace(subject, ''), bare).replace(
      COMBINATION,
      '',
    );
    const tokens = this.tokens(words);
    if (tokens.length === 0) return;
    const routines = parseChoices(tokens, COMBINATION.test(sentence))?.map((items) => this.routineOf(items));
    if (!routines) throw new Unreadable();
    if (this.routines.length === 0 || isOtherWay) this.routines.push(...routines);
    else if (isMore)
      this.routines = this.routines.flatMap(({ steps }) =>
        routines.map((more) => ({ steps: [...steps.map((step) => [...step]), ...more.steps] })),
      );
    else throw new Unreadable();
    if (this.routines.length > MAX_ROUTINES) throw new Unreadable();
  }
}

/** Phrases that give a count in other words. */
function withPlainCounts(text: string, heads: number | undefined): string {
  const plain = text
    .replace(
      new RegExp(`^([^.]*? makes) an? ([\\w ]{1,30} attack) against (${NUMBER}) different \\w+`),
      (all, start: string, what: string, many: string) =>
        / and /.test(what) ? all : `${start} ${numberFrom(many)} ${what}`,
    )
    .replace(new RegExp(`(?:against |(?<=attacks ))${NUMBER} different (?:targets|creatures)`), '');
  if (heads === undefined) return plain;
  return plain
    .replace(/as many (.{1,40}) as it has heads/, `${heads} $1`)
    .replace(/once with each of its heads/, `${heads} times`)
    .replace(/(?:one|an?) ([\w ]{1,30} attack) (?:per|with each|for each) head/, `${heads} $1`);
}

/** Undefined if the text cannot be read for certain. `isPartial` says that an attack which depends on something was left out. */
export function readMultiattack(
  text: string,
  context: MultiattackContext,
): { routines: Routine[]; isPartial: boolean } | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const reader = new MultiattackReader(context);
  const plain = withPlainCounts(
    text
      .toLowerCase()
      .replaceAll('’', "'")
      .replace(/ - |[—–]/g, ', '),
    context.heads,
  );
  try {
    for (const sentence of plain.split(new RegExp(`\\.(?: |$)|; (?!${NUMBER} )`)))
      reader.readSentence(sentence.trim());
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
  const routines = reader.routines.map((routine) => ({
    ...routine,
    steps: routine.steps.filter(({ length }) => length > 0).map((step) => [...new Set(step)]),
  }));
  if (routines.length === 0 || routines.some(({ steps }) => steps.length > MAX_STEPS)) return undefined;
  return { routines: routines.filter(({ steps }) => steps.length > 0), isPartial: reader.isPartial };
}
