// The phrases of a Multiattack that are no part of a list of attacks. All are in lower case.
import { NUMBER } from '../../../../text/number-words.js';

const VERB = '(?:can|may|then|also|instead|either|makes?|uses?|casts?|throws?)\\b';
/** "The old troll" before a verb. At the start of a sentence it may be a bare name, and the verb may be an action's own. */
export const SUBJECTS = [
  new RegExp(
    `^(?:(?!${VERB}|(?:once|twice|thrice)\\b)[\\p{L}'’-]+,? ){1,6}?(?=${VERB}|attacks (?:once|twice|with|${NUMBER}))|^(?:the|an?) [\\p{L}'’-]+ `,
    'u',
  ),
  new RegExp(`(?<=\\b(?:or|and|then),? )the (?:[\\p{L}'’-]+ ){1,3}?(?=${VERB})`, 'gu'),
];
/** Words that change nothing in a fight with no map. */
export const ASIDES = [
  /\([^()]*\)/g,
  /,? ?\b(?:if|when) (?:it can|able|possible|(?:it is |it's |its )?available)\b,?/g,
  /,? ?depending on .*/g,
  /^(?:while flying|when its [\w ]{1,30} is available|when the [\w ]{1,30} uses multiattack),? /g,
  /\b(?:against|on|at) (?:the same|a single|one|different|that) (?:target|creature)s?/g,
  /\battack like an? \w+(?: or an? \w+)?(?: or)?/g,
  /\bup to |\b(?:an?|one) use of |\bin any order\b|\b(?:per|each|on its|in a|this) (?:turn|round)\b/g,
];
export const COMBINATION = /\bin any combination\b|\bany combination of\b/;
export const OTHER_WAY = /^(?:or|alternatively|otherwise|(?:while )?in (?:its )?[\w -]{1,40}? forms?)\b,? ?/;
export const CHANGES_NOTHING =
  /^reroll|^(?:[\w']+ ){0,6}?(?:can't|cannot|no creature|no target)\b.*\b(?:target|creature)|^no creature can be target/;
export const ONLY_ONCE = [
  /,? ?(?:but )?(?:only|no more than) one of (?:which|them|these|those)(?: attacks)? (?:can|may) be (?<names>.*)/,
  /,? ?(?:but |though )?(?:(?:it|he|she) )?can (?:use|make) (?<names>[^,]*) only once.*/,
  /,? ?(?:but |though )?(?:(?:it|he|she) )?can only (?:use|make) (?<names>[^,]*) once.*/,
  /^(?<names>[^,]*) can be used only once.*/,
];
export const AT_LEAST_ONCE = /,? ?(?:at least )?one of which must be (?<names>.*)/;
export const ALL_DIFFERENT = /,? ?each (?:one )?with a different weapon/;
export const EACH_REPLACED = /,? ?(?:each|any) of which (?:it|he|she) can replace with (?<given>.*)/;
export const SWAPS = [
  /\breplace (?<taken>.*?) with (?<given>.*)/,
  /^(?<taken>.*?) can be replaced (?:with|by) (?<given>.*)/,
  /\bsubstitute (?<given>.*?) for (?<taken>.*)/,
  /^(?:in place of|instead of) (?<taken>.*?),? (?:it|he|she|they|the [\w -]{1,30}) can (?<given>.*)/,
  /\bcan (?<given>.*?) (?:in place of|instead of) (?<taken>.*)/,
];
/** With no map, nobody knows how many that is. It counts as one, and the rest as left out. */
export const AGAINST_ALL =
  / (?:against )?(?:every|each) (?:\w+ ){0,2}(?:target|creature|enemy)\b(?: (?!with )[\w']+){0,12}/;
/** Something that comes on top of an attack, and is left out. */
export const WITH_AN_ATTACK =
  /^.{1,30} can use .{1,40} (?:with|as part of) (?:one|any|each) of (?:these|those|its) attacks/;
/** A premise that holds, or that the action's own text asks for. */
export const USUAL_PREMISE = /^if [^,]{1,60}? (?:drawn|grappling a creature|(?:creature|target) grappled),? /;
