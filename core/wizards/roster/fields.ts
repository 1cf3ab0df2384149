import type { Competitor } from '../duel/competitor.js';
import type { NumberRule } from '../../text/values.js';

export interface Field {
  key: string;
  /** The numbers that the value starts with. */
  numbers: NumberRule[];
  /** What the text after the numbers is called, if the field has any. */
  text?: string;
  required?: boolean;
  repeats?: boolean;
  /** It changes no rule. So strict reading skips it, and one that cannot be read is skipped, and never refused. */
  isDecoration?: boolean;
  example: string;
  /** Other words that people try for this field, in capitals and without spaces. */
  mistakenFor: RegExp;
  apply(competitor: Competitor, numbers: number[], text: string): void;
  /** The reverse: the value of each line that a competitor has of this field. */
  valuesOf(competitor: Competitor): (number | string)[][];
}

export const CHANCE: NumberRule = { label: 'chance', least: 0, most: 100 };
const THRESHOLD: NumberRule = { label: 'threshold', least: 0 };

export const NAME: Field = {
  key: 'Name',
  numbers: [],
  text: 'name',
  required: true,
  example: 'Merlin',
  mistakenFor: /^(WIZARD|COMPETITOR|PLAYER)(NAME)?$/,
  apply: (competitor, _, name) => (competitor.name = name),
  valuesOf: ({ name }) => [[name]],
};

/** A field for each property of a competitor, so that a new property does not compile until it can be read. */
export const FIELD_OF: Record<keyof Competitor, Field> = {
  name: NAME,
  pow: {
    key: 'POW',
    numbers: [{ label: 'POW', least: 0 }],
    required: true,
    example: '12',
    mistakenFor: /^(POWER|PWR)$/,
    apply: (competitor, [pow]) => (competitor.pow = pow),
    valuesOf: ({ pow }) => [[pow]],
  },
  def: {
    key: 'DEF',
    numbers: [{ label: 'DEF', least: 0 }],
    required: true,
    example: '12',
    mistakenFor: /^(DEFEN[CS]E|ARMOU?R)$/,
    apply: (competitor, [def]) => (competitor.def = def),
    valuesOf: ({ def }) => [[def]],
  },
  hp: {
    key: 'HP',
    numbers: [{ label: 'HP', least: 1 }],
    example: '40',
    mistakenFor: /^(HITPOINTS?|HEALTH(POINTS)?|LIFE|MAXHP|HPS|PH)$/,
    apply: (competitor, [hp]) => (competitor.hp = hp),
    valuesOf: ({ hp }) => [[hp]],
  },
  attacks: {
    key: 'ATT',
    numbers: [CHANCE, { label: 'most damage', least: 1 }],
    text: 'spell name',
    repeats: true,
    example: '30 14 Fireball',
    mistakenFor: /^((SPECIAL)?ATTACK(S|SPELL)?|ATTSPELL|SPELL)$/,
    apply: (competitor, [chance, mostDamage], name) => competitor.attacks.push({ chance, mostDamage, name }),
    valuesOf: ({ attacks }) => attacks.map(({ chance, mostDamage, name }) => [chance, mostDamage, name]),
  },
  heals: {
    key: 'HEAL_SPELL',
    numbers: [CHANCE, { label: 'most healed', least: 1 }, THRESHOLD],
    repeats: true,
    example: '25 12 30',
    mistakenFor: /^HEAL(S|ING)?(SPELL|CHANCE)?$/,
    apply: (competitor, [chance, mostHealed, threshold]) =>
      competitor.heals.push({ chance, mostHealed, threshold }),
    valuesOf: ({ heals }) =>
      heals.map(({ chance, mostHealed, threshold }) => [chance, mostHealed, threshold]),
  },
  environmentals: {
    key: 'ENVIRONMENTAL',
    numbers: [CHANCE, { label: 'damage', least: 0 }, { label: 'number of rounds', least: 1 }],
    text: 'spell name',
    repeats: true,
    example: '10 4 3 Ash Cloud',
    mistakenFor: /^ENV(IRO.*)?$/,
    apply: (competitor, [chance, damage, rounds], name) =>
      competitor.environmentals.push({ chance, damage, rounds, name }),
    valuesOf: ({ environmentals }) =>
      environmentals.map(({ chance, damage, rounds, name }) => [chance, damage, rounds, name]),
  },
  wimpyChances: {
    key: 'WIMPY_CHANCE',
    numbers: [CHANCE, THRESHOLD],
    repeats: true,
    example: '10 12',
    mistakenFor: /^(WIMPY?|FLEE)(CHANCE)?$/,
    apply: (competitor, [chance, threshold]) => competitor.wimpyChances.push({ chance, threshold }),
    valuesOf: ({ wimpyChances }) => wimpyChances.map(({ chance, threshold }) => [chance, threshold]),
  },
  look: {
    key: 'LOOK',
    numbers: [{ label: 'LOOK', least: 0 }],
    isDecoration: true,
    example: '3',
    mistakenFor: /^PORTRAIT$/,
    apply: (competitor, [look]) => (competitor.look = look),
    valuesOf: ({ look }) => (look === undefined ? [] : [[look]]),
  },
};

export const FIELDS: Field[] = Object.values(FIELD_OF);

export function exampleLine({ key, example }: Field): string {
  return `"${key}: ${example}"`;
}
