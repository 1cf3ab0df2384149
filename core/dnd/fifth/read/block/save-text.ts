// The saving throw that a stat block's text forces.
import { ABILITIES, type SavingThrow } from '../../rules/effects.js';

const ABILITY = '(str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?';
/** "DC 14 Wisdom saving throw", "Wisdom Saving Throw: DC 14", "Wisdom saving throw (DC 14)", and a check that is forced like one. */
const SAVES = [
  /\bDC ?(?<dc>\d{1,2}) sav(?:ing throws?|e)/gi,
  new RegExp(`\\bDC ?(?<dc>\\d{1,2}) ${ABILITY}(?: or [a-z]+)? sav(?:ing throws?|e)`, 'gi'),
  new RegExp(
    `\\b${ABILITY} sav(?:ing throws?|e) ?(?:[:(.,]|against|with an?) ?DC (?:of )?(?<dc>\\d{1,2})\\b`,
    'gi',
  ),
  new RegExp(
    `\\bDC ?(?<dc>\\d{1,2}) ${ABILITY}(?: \\(\\w+\\))? check(?= or (?:be|fall|take)|\\. On a fail)`,
    'gi',
  ),
];
const HALVES =
  /\bhalf\b[^.]{0,30}(?:damage|as much|success|\(|$)|damage[^.]{0,12} halved|\bhalves? (?:the|this)(?: \w+)? damage|\bhalf\.|for half|damage (?:to|by) half/i;
/** A saving throw that is forced, whether or not its DC is given. */
export const FORCES_SAVE =
  /(?:makes?|succeeds? on|fails?|successful) (?:on )?an? (?:DC \d+ )?\w+(?: or \w+)? sav|Saving Throw ?:/i;

export interface FoundSave {
  save: SavingThrow;
  start: number;
  end: number;
}

export function findSave(text: string): FoundSave | undefined {
  if (!text.includes('DC')) return undefined;
  const [match, ...later] = savesIn(text);
  if (!match) return undefined;
  // What follows a second save belongs to that one.
  const own = text.slice(0, later.find(({ index }) => text.slice(match.index, index).includes('. '))?.index);
  const named = new RegExp(`\\b${ABILITY}\\b`, 'i').exec(match[0])?.[1].toLowerCase();
  const halves = HALVES.test(own.replace(/half (?:of )?(?:its|their) \w+|speed is halved/gi, ''));
  const save: SavingThrow = {
    ability: ABILITIES.find((one) => one === named) ?? 'con',
    dc: Number(match.groups?.dc),
    ...(halves && { halves }),
    ...(/\bimmune to [^.]{0,80}(?:hours?|day)/i.test(text) && { grantsImmunity: true }),
  };
  return { save, start: match.index, end: match.index + match[0].length };
}

/** In the order of the text. */
export function savesIn(text: string): RegExpExecArray[] {
  return SAVES.flatMap((pattern) => [...text.matchAll(pattern)]).sort((x, y) => x.index - y.index);
}
