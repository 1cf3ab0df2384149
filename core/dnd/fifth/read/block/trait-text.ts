// The traits and reactions that a fight uses. Each is known by its words, since books give one trait many names.
import type { Statistics, Trait } from '../../rules/creature.js';
import { DAMAGE_TYPES, type DamagePart } from '../../rules/effects.js';
import { conditionsNamedIn } from './condition-text.js';
import { damagePhrases, firstRun } from './damage-text.js';

/** What a trait gives: an entry for the table of traits, or a number of the creature's own. */
export type TraitReading = Omit<Trait, 'name'> | Pick<Statistics, 'hasMagicWeapons' | 'ignoresSpellsUpTo'>;

const USUAL_LEGENDARY_RESISTANCES = 3;
const HIGHEST_SPELL = 9;
const NEEDS_A_PLACE =
  /\b(?:while|if) (?:(?:it|the \w+) (?:is|stands) )?(?:\w+ )?(?:in|within|touching|underwater)\b(?! combat)|\band is in\b|\btemperature\b/;

/** The first damage after the match. An extra damage often names no type. */
function damageAfter({ input, index }: RegExpExecArray): DamagePart[] {
  const text = input.slice(index);
  return firstRun(text, damagePhrases(text)).map(({ part }) => part);
}

function withDamage(kind: Trait['kind'], match: RegExpExecArray): TraitReading | undefined {
  const damage = damageAfter(match);
  return damage.length > 0 ? { kind, outcome: { damage } } : undefined;
}

/** Each pattern is tried on a trait's name and text, in lower case. */
const READERS: [RegExp, (match: RegExpExecArray) => TraitReading | undefined][] = [
  [
    /regains (\d{1,4}) (?:hit points?|hp) at the (?:start|beginning)|at the (?:start|beginning) of [^.]{1,40} regains (\d{1,4}) hit/,
    ({ 1: one, 2: other, input }) =>
      NEEDS_A_PLACE.test(input) ? undefined : { kind: 'regeneration', amount: Number(one ?? other) },
  ],
  [
    /^legendary resistance|fails a saving throw,? (?:it|he|she|they) can (?:choose to )?succeed/,
    () => ({ kind: 'turns a failed save', limit: { uses: USUAL_LEGENDARY_RESISTANCES } }),
  ],
  [/automatically succeeds on saving throws against spells/, () => ({ ignoresSpellsUpTo: HIGHEST_SPELL })],
  [
    /(?:affected|detected) by spells of (\d)\w\w level or lower/,
    ([, level]) => ({ ignoresSpellsUpTo: Number(level) }),
  ],
  [
    /^magic resistance|advantage on (?:[\w,]+ ){0,4}saving throws against (?:all other )?(?:spells|magic)/,
    () => ({ kind: 'magic resistance' }),
  ],
  [
    /advantage on [^.]{0,60}saving throws (?:made )?(?:against|to avoid) being ([^.]{1,120})/,
    ([, list]) =>
      conditionsNamedIn(list).length > 0
        ? { kind: 'resists conditions', conditions: conditionsNamedIn(list) }
        : undefined,
  ],
  [/^evasion\b/, () => ({ kind: 'evasion' })],
  [/^pack tactics|and its allies have advantage on attack rolls/, () => ({ kind: 'pack tactics' })],
  [
    /advantage on (?:melee )?attack rolls against (?:any |a )?creatures? that (?:doesn't|don't) have all/,
    () => ({ kind: 'blood frenzy' }),
  ],
  [/while bloodied,? [^.]{0,30}has advantage on (?:melee )?attack/, () => ({ kind: 'bloodied fury' })],
  [
    /advantage on attack rolls against any creature that hasn't (?:yet )?taken a turn/,
    () => ({ kind: 'first strike' }),
  ],
  [/^reckless\b/, () => ({ kind: 'constant condition', conditions: ['reckless'] })],
  [
    /^invisibility[^.]{0,20}\. the [\w -]{1,30} (?:is invisible|has the invisible condition)\./,
    () => ({ kind: 'constant condition', conditions: ['invisible'] }),
  ],
  [
    /attack rolls against the [\w -]{1,30} are made with disadvantage unless|^displacement/,
    () => ({ kind: 'constant condition', conditions: ['blurred'] }),
  ],
  [/^(?:sneak attack|martial advantage)\b/, (match) => withDamage('sneak attack', match)],
  [
    /expend a spell slot to cause its melee weapon attacks/,
    (match) => ({ kind: 'smite', slot: 1, upcastDice: '1d6', outcome: { damage: damageAfter(match) } }),
  ],
  [
    /hits (?:it|him|her|them|the [\w -]{1,30}) with a melee (?:weapon )?attack(?:[^.]|ft\.){0,60} takes \d/,
    (match) => withDamage('hurts attackers', match),
  ],
  [/^undead fortitude/, () => ({ kind: 'undead fortitude' })],
  [
    /takes (\d{1,3}) damage or less that would reduce it to 0/,
    ([, most]) => ({ kind: 'relentless', amount: Number(most), limit: { uses: 1 } }),
  ],
  [
    /adds (\d) to (?:its|his|her|their) ac against (?:one|that|the) /,
    ([, amount]) => ({ kind: 'parry', amount: Number(amount) }),
  ],
  [/^uncanny dodge/, () => ({ kind: 'halves a hit' })],
  [/attacks are magical/, () => ({ hasMagicWeapons: true })],
];

/** Regeneration stops for a turn after damage of a type that its text names. */
function withStoppers(reading: TraitReading, text: string): TraitReading {
  if (!('kind' in reading) || reading.kind !== 'regeneration') return reading;
  const stopping = text
    .split('. ')
    .filter((sentence) => /n'?t\b|\bnot\b|cannot|unless|no longer|\bstop/.test(sentence));
  const types = DAMAGE_TYPES.filter((type) => new RegExp(`\\b${type}\\b`).test(stopping.join()));
  return types.length > 0 ? { ...reading, types } : reading;
}

export function readTrait(name: string, text: string): TraitReading[] {
  const lower = `${name}. ${text}`.toLowerCase().replaceAll('’', "'");
  return READERS.flatMap(([pattern, read]) => {
    const match = pattern.exec(lower);
    const reading = match && read(match);
    return reading ? [withStoppers(reading, lower)] : [];
  });
}
