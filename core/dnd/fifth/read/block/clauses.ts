// What a sentence of a stat block depends on, and whether that holds in an ordinary fight.
import type { Condition } from '../../rules/conditions.js';
import { conditionsNamedIn } from './condition-text.js';

/** "If the target is Large or smaller, " and the like. Some sources have lost their commas. */
const OPENING_CLAUSE =
  /^(?:(?:first |second )?failure: |,? ?and )?((?:if|when(?:ever)?|while|until|once|each time|should) .{3,200}?)(?:,| (?=(?:it|they|the target|the creature) (?:is|are|must|makes|has|takes|also|falls|becomes|can)\b))/;
const ABOUT_THE_TARGET = /^if (?:the target|target|it|the creature|that creature)(?: is|'s) /;
const UNUSUAL_TARGET =
  /\b(?:already|also|still|wearing|killed|reduced|thrown|surprised|bloodied|cursed)\b|(?:is|'s) (?:in |an? (?:flammable|object|undead|construct|fiend|plant|spellcaster))/;
const USUAL_EVENT =
  /^if (?:[\w' ]{1,30} (?:fails?|hits|can (?:see|hear)\b.*)(?: (?:the|its|this) sav.*)?|the sav(?:e|ing throw) fails|[\w' ]{1,30} (?:isn'?t|is not|doesn'?t) (?:already )?(?:grappling|have|constricting).*)$/;
const RARER = /\bfails?\b.* by \d|\bmounted\b/;
const CHARGE_FIRST = /^if [\w' -]{1,40} moved? ?s? (?:at least )?\d/;
/** "And is knocked prone if it hits a wall". An "if" after an ending, as in "ends early if", changes nothing that is given. */
const LATER_PART =
  /(?:^|,? (?:and|but) )(?:(?!,? and |\bends?\b|repeat|\bunless\b)[^,;]){1,120}? (if [^,;]{1,100})/g;

/** `given` is what the sentences before it have brought about. */
export function usuallyHolds(premise: string, given: Condition[]): boolean {
  if (RARER.test(premise)) return false;
  if (premise === '' || premise.startsWith('until') || USUAL_EVENT.test(premise)) return true;
  const asked = conditionsNamedIn(premise.replace(/\b(?:isn'?t|is not|doesn'?t|not)\b.*/, ''));
  if (premise.startsWith('while')) return asked.length === 0 || asked.some((name) => given.includes(name));
  const own = premise.replace(/\b(?:isn'?t|is not|doesn'?t|not)\b.*/, '');
  return (
    CHARGE_FIRST.test(premise) ||
    (ABOUT_THE_TARGET.test(premise) && !UNUSUAL_TARGET.test(own) && asked.length === 0)
  );
}

/** "If the target is a Large or smaller creature grappled by it". */
export function asksForHold(premise: string): boolean {
  return ABOUT_THE_TARGET.test(premise) && /(?<!not |n't )(?:already )?\bgrappled by/.test(premise);
}

/** `sentence` is in lower case. `doubtful` has the parts of it that depend on something unusual, and `clause` the others. */
export function clausesOf(sentence: string): { premise: string; clause: string; doubtful: string } {
  const [opening = '', premise = ''] = OPENING_CLAUSE.exec(sentence) ?? [];
  const doubtful: string[] = [];
  const clause = sentence.slice(opening.length).replace(LATER_PART, (part, condition: string) => {
    if (usuallyHolds(condition.replace(/\.$/, ''), []) || /\b(?:fails|succe|sav)/.test(part)) return part;
    doubtful.push(part.replace(condition, ''));
    return '';
  });
  return { premise, clause, doubtful: doubtful.join(' ') };
}
