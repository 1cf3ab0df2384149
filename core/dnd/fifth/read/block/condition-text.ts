// The conditions that a stat block's sentences give, and how each ends.
import type { Condition } from '../../rules/conditions.js';
import type { Affliction, DamagePart, SavingThrow } from '../../rules/effects.js';

/** Those that the rules name, and so a stat block can be immune to or ask for. */
export const NAMED_CONDITIONS = [
  'paralyzed',
  'stunned',
  'unconscious',
  'incapacitated',
  'petrified',
  'charmed',
  'prone',
  'restrained',
  'frightened',
  'poisoned',
  'blinded',
  'grappled',
] as const;

const NAME = `(?:${NAMED_CONDITIONS.join('|')}|paralysed|deafened|swallowed|engulfed|possessed|confused|dominated|slowed|asleep)`;
/** "is knocked prone", "has the Blinded and Restrained conditions". */
const GAINS = new RegExp(
  `(?<!not |n't |never )\\b(?:be|becomes?|becoming|is|are|has|have|falls?|falling|knocked|knocks it|and|also|gains?|gives? it|it's)` +
    ` (?:(?:magically|permanently|also|the|knocked|instead|then|now) ){0,3}(${NAME}(?:(?:,? and |, | )(?:the )?${NAME}){0,4})`,
  'g',
);

const OTHER_WORDS: Partial<Record<string, Condition>> = {
  paralysed: 'paralyzed',
  swallowed: 'swallowed',
  engulfed: 'swallowed',
  possessed: 'charmed',
  dominated: 'charmed',
  confused: 'incapacitated',
  slowed: 'slowed',
  asleep: 'unconscious',
};

/** Ways to give a condition without its name. */
const DESCRIBED: [RegExp, Condition][] = [
  [/\battaches (?:itself )?to\b|\bgrapples (?:it\b|the target|\()/, 'grappled'],
  [/\bswallows\b/, 'swallowed'],
  [/^(?!.*\bobjects\b).*\b(?:catch(?:es)? (?:on )?fire|ignites?|starts burning|set on fire)\b/, 'burning'],
  [/more than one (?:melee or ranged )?attack|either an action or a bonus action/, 'slowed'],
  [
    /(?<!(?:n'?t|not) \w{1,10} )disadvantage on (?:[a-z,-]+ ){0,4}?(?:attack|d20 test)|subtracts the number rolled/,
    'hindered',
  ],
];

/** Clauses that speak of a condition without giving it. */
const ASIDES =
  /\b(?:if|unless|until|while|that|who|when|provided)\b(?! target| creature)[^,;]{0,120}|\b(?:immun|can't be)[^;]{0,120}|\bno longer \w+(?:(?:,| or| and) (?!is\b)\w+){0,3}/g;

export function conditionsNamedIn(text: string): Condition[] {
  const lower = text.toLowerCase().replace('paralysed', 'paralyzed');
  return NAMED_CONDITIONS.filter((name) => lower.includes(name));
}

/** `clause` is a sentence's main clause, in lower case. */
export function conditionsGivenIn(clause: string): Condition[] {
  const main = clause
    .replace(/ ?\(escape[^()]*\)(?=,)/g, '')
    .replace(/\b(?:that|who|which) fails?(?: (?:its|the|this|their) sav(?:e|ing throw))?(?! by)/g, '')
    .replace(ASIDES, '');
  const words = [...main.matchAll(GAINS)].flatMap(([, list]) => list.split(/[ ,]+/));
  const named = words.flatMap(
    (word) => NAMED_CONDITIONS.find((name) => name === word) ?? OTHER_WORDS[word] ?? [],
  );
  return [...named, ...DESCRIBED.flatMap(([pattern, condition]) => (pattern.test(main) ? [condition] : []))];
}

const NEXT_TURN =
  /until the (start|beginning|end) of (its|their|the (?:target|creature|victim)'?s|that \w+|[\w' -]{1,40}?) (?:next )?turn/;
export const REPEATS_SAVE =
  /\b(?:repeats?|repeating|reattempts?|retry) (?:the|this|its|that|their) sav|\b(?:another|new) (?:\w+ ){0,3}sav/;
/** It can hold several. */
const MANY_LIMBS =
  /\b(?:two|three|four|six|eight|ten|each of which|up to \w+ (?:\w+ ){0,3}(?:creatures|targets))\b/;
/** Breaking out of a web or putting out a fire takes an action. A save at the end of each turn stands for that. */
const USUAL_ESCAPE_DC = 12;

function endingIn(
  text: string,
  conditions: Condition[],
  save: SavingThrow | undefined,
): Omit<Affliction, 'conditions'> {
  const [, moment, whose] = NEXT_TURN.exec(text) ?? [];
  const who = /^(its|their|the (target|creature|victim)|that )/.test(whose ?? '') ? 'target' : 'source';
  const repeats = save && REPEATS_SAVE.test(text);
  const wakes =
    /(?:if|until|when(?:ever)?|time) (?:it|the [a-z ]{1,20}|an? [a-z ]{1,20}) (?:takes (?:any )?damage|is damaged)/.test(
      text,
    );
  const ending: Omit<Affliction, 'conditions'> = {};
  if (repeats) ending.repeatSave = { ability: save.ability, dc: save.dc };
  else if (moment) ending.until = `${who} ${moment === 'end' ? 'ends' : 'starts'}`;
  else if (/for (?:1|one) round/.test(text)) ending.until = 'source starts';
  else if (conditions.includes('restrained') || conditions.includes('burning')) {
    const dc = Number(/dc (\d{1,2}) strength/.exec(text)?.[1] ?? save?.dc ?? USUAL_ESCAPE_DC);
    ending.repeatSave = { ability: conditions.includes('burning') ? 'dex' : 'str', dc };
  } else if (/for (?:1|one) minute|rounds/.test(text)) ending.until = 'minute';
  if (wakes || (conditions[0] === 'charmed' && !ending.repeatSave && !moment)) ending.endsOnDamage = true;
  return ending;
}

/** `text` is all that is said of them, in lower case. `damage` is taken in each turn that they last. */
export function afflictionsFrom(
  given: Condition[],
  { text, save, damage }: { text: string; save: SavingThrow | undefined; damage: DamagePart[] },
): Affliction[] {
  const others = [...new Set(given)].filter((name) => name !== 'prone');
  const prone: Affliction[] = given.includes('prone')
    ? [{ conditions: ['prone'], until: 'target starts' }]
    : [];
  const conditions = others.length === 0 && damage.length > 0 ? ['wounded' as const] : others;
  if (conditions.length === 0) return prone;
  const lasting =
    conditions.includes('burning') && damage.length === 0 ? [{ dice: '1d4', type: 'fire' as const }] : damage;
  const hold = (['swallowed', 'grappled'] as const).find((name) => conditions.includes(name));
  const affliction: Affliction = hold
    ? {
        conditions: [hold, ...conditions.filter((name) => name !== hold)],
        until: 'released',
        ...(hold === 'grappled' && !MANY_LIMBS.test(text) && { holdsOne: true }),
      }
    : { conditions, ...endingIn(text, conditions, save) };
  return [...prone, { ...affliction, ...(lasting.length > 0 && { damage: lasting }) }];
}
