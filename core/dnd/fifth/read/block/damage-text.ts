// The damages that a stat block's sentences name.
import { meanDamage, writeDamage } from '../../../sheet/damage.js';
import { readDamage } from '../../../sheet/damage-cell.js';
import { DAMAGE_TYPES, type DamagePart } from '../../rules/effects.js';

const DICE = '\\d{0,3}d\\d{1,3}(?: ?[+-] ?(?:\\d{0,3}d\\d{1,3}|\\d{1,4})){0,4}';
const TYPE = `(?:${DAMAGE_TYPES.join('|')})`;
/** "14 (2d8 + 5)", "(2d8 + 5)", "2d8 + 5" or "1", and then the words up to "damage". */
const PHRASE = new RegExp(
  `(?<![\\w.+-])(?:(\\d{1,4})? ?\\( ?(${DICE}) ?\\)|(${DICE})|(\\d{1,4})(?: ?\\(\\d{1,4}(?: ?\\+ ?\\d{1,2})?\\))?)` +
    `((?: ?(?!plus |and |or \\d)[a-z]{2,12},?){0,5}? ?damage\\b| ${TYPE}\\b| hit points| hp\\b)?`,
  'gi',
);

const NOT_HIT_POINTS = /strength|dexterity|constitution|intelligence|wisdom|charisma/i;
const TO_A_THING = /^ to (?:the |a |any )?(?:net|web|webbing|rope|chain|objects?|structures?)\b/i;

export interface DamagePhrase {
  part: DamagePart;
  start: number;
  end: number;
  /** A printed mean that its dice cannot give, so one of the two is a slip. */
  mismatch?: string;
}

/** `isHit` says that the text follows "Hit:", so that an amount at its start is damage even without the word. */
export function damagePhrases(text: string, isHit = false): DamagePhrase[] {
  if (!/\d/.test(text)) return [];
  return [...text.matchAll(PHRASE)].flatMap((match): DamagePhrase[] => {
    const [whole, mean, bracketed, bare, number, words = ''] = match;
    const before = text.slice(Math.max(0, match.index - 12), match.index);
    const type = DAMAGE_TYPES.find((one) => one === new RegExp(TYPE, 'i').exec(words)?.[0].toLowerCase());
    const isDamage = /hit points| hp/i.test(words)
      ? /\bloses? ?$/i.test(before)
      : type !== undefined || (!number && words !== '');
    if (NOT_HIT_POINTS.test(words) || TO_A_THING.test(text.slice(match.index + whole.length))) return [];
    const opensHit =
      isHit && match.index === 0 && (words !== '' || !number || /^[.,]?$/.test(text.slice(whole.length)));
    const damage = isDamage || opensHit ? readDamage(bracketed ?? bare ?? number) : undefined;
    if (typeof damage !== 'object') return [];
    const isMismatch = mean !== undefined && Math.abs(meanDamage(damage) - Number(mean)) > 1;
    return [
      {
        part: { dice: writeDamage(damage), ...(type && { type }) },
        start: match.index + Number(whole.startsWith(' ')),
        end: match.index + whole.length,
        ...(isMismatch && { mismatch: `${mean} (${bracketed})` }),
      },
    ];
  });
}

/** What stands between two damages that add up. */
export const ADDED = /^[,—–-]? ?(?:plus|and|\+) (?:an additional |an extra |another |takes )?$/i;

/** What follows a damage that depends on something. */
export const DEPENDS =
  /^,? \(?(?:only|if|when|while|unless|against|(?:on|with|after) an?|on its|to (?:an?|any|each|all|[a-z]+s)\b|per|for e|at the)/i;

/** The first damage, and those that are added straight to it. */
export function firstRun(text: string, phrases: DamagePhrase[]): DamagePhrase[] {
  const gap = phrases.findIndex(
    (phrase, at) => at > 0 && !ADDED.test(text.slice(phrases[at - 1].end, phrase.start)),
  );
  return gap === -1 ? phrases : phrases.slice(0, gap);
}
