// Whom an action of a stat block can be aimed at, and how many it catches.
import { NUMBER, numberFrom } from '../../../../text/number-words.js';
import { type AreaShape, caughtIn } from '../../data/areas.js';
import type { Condition } from '../../rules/conditions.js';
import type { HarmEffect } from '../../rules/effects.js';
import { conditionsNamedIn, NAMED_CONDITIONS } from './condition-text.js';

const FEET = '(\\d{1,4})[ -]{0,2}(?:foot|feet|ft\\.?)';
const CROWD = '(?:each|every|all|any|creatures|enemies|humanoids|those|anyone)';
const SHAPES: [RegExp, AreaShape][] = [
  [new RegExp(`${FEET}[ -](?:long )?cone|cone [^.]{0,20}?${FEET}`, 'i'), 'cone'],
  [new RegExp(`${FEET}[ -]long\\b(?=.{0,30}(?:wide|line))|(?<=wide.{0,8})${FEET}[ -]long`, 'i'), 'line'],
  [new RegExp(`${FEET}(?: by \\d+[ -]\\w+\\.?)? line|line [^.]{0,30}?${FEET}(?![ -]wide)`, 'i'), 'line'],
  [new RegExp(`${FEET}[ -](?:cube|square)(?!s)`, 'i'), 'cube'],
  [new RegExp(`${FEET}[ -](?:radius|sphere|emanation|burst)`, 'i'), 'radius'],
  [new RegExp(`within ${FEET} of (?:that|the|this) (?:point|spot)`, 'i'), 'radius'],
  [new RegExp(`\\b${CROWD}\\b[^.]{0,80}?within ${FEET}`, 'i'), 'radius'],
  [new RegExp(`starts its turn within ${FEET}`, 'i'), 'radius'],
];
const NAMED_TARGETS = new RegExp(
  `\\b(up to |one or )?(${NUMBER}) (?!f(?:oot|eet|t)\\b)(?:(?!of )[\\w-]+,? ){0,4}?(?:creatures?|targets?|humanoids?|enem(?:y|ies)|bolts|cubes)\\b`,
  'i',
);
const MANY =
  /\b(?:each|every|all|any|one or more) (?:[\w-]+ ){0,3}?(?:creature|target|enem|humanoid)|\b(?:creatures|humanoids)\b/i;
/** This settles it, whatever size or crowd the rest of the text names. */
const ONE_TARGET =
  /\btargets? (?:one|a single) (?!or |point|spot)|(?<!\bon |\bat |\baround )\ba target within\b/i;
/** For an area whose size is not given. */
const USUAL_CATCH = 2;

const CONDITION = `(?:${NAMED_CONDITIONS.join('|')}|grappling)`;
const VICTIM = '(?:creature|target|humanoid|enem(?:y|ie)|foe|victim)s?';
/** "One prone creature", "a creature grappled by it", "a creature that is incapacitated or restrained". */
const REQUIREMENTS = [
  new RegExp(`\\b(?:${CONDITION},? (?:or )?){1,4}(?:\\w+ ){0,3}?${VICTIM}\\b`, 'i'),
  new RegExp(`\\b${VICTIM} (?:currently )?${CONDITION}\\b`, 'i'),
  new RegExp(
    `\\b${VICTIM}\\b[^.]{0,60}?\\b(?:that|who|which|it|the \\w+) (?:is|are|has|have) (?:\\w+ ){0,2}?${CONDITION}[^.]{0,80}`,
    'i',
  ),
];
/** From here on, a sentence tells what happens, and no longer to whom. */
const RESULT =
  /\b(?:must|takes? \d|becomes?|or be\b|and (?:is|are)\b|(?:is|are) (?:pushed|knocked|thrown))[^.]*/gi;
const DENIAL = /\b(?:isn'?t|is not|not|no|unless|provided|doesn'?t|without)\b[^,.]*/gi;

/** It is aimed at those whom no fight here has, or works only in a place that none is in. */
export const OUT_OF_A_FIGHT =
  /\b(?:underwater|in (?:the )?water|sleeping|0 hit points|ethereal plane|corpse|swallowed creature|(?:each|any) creature swallowed|metal object|ingests|drinks|every long rest)\b/i;

/** "While merged with a host", "If the weather is stormy": a state of its user or of the place, which a fight does not track. */
export const UNTRACKED_PREMISE =
  /^(?:If|While) (?!an? |any |the target|it can|able)(?![^,.]{0,60}(?:bloodied|jumps|moves|grappl|can see|incapacitated|fly|n'?t\b|\bnot?\b))|^[^.]{0,40}\b(?:when|while) in \w+ form|^[^.]{0,80}surface of/i;

/** It can be aimed only at a foe in a state that a fight does not track. */
export const UNTRACKED_TARGET =
  /\b(?:one|a) bloodied \w+|\bsurprised\b|against which [\w ]{1,30} has advantage/i;

/** The conditions of which a target must have one. */
export function needsIn(targetWords: string): { needs?: Condition[] } {
  const words = targetWords.replace(DENIAL, '').replace(RESULT, '');
  const asked = REQUIREMENTS.map((pattern) => pattern.exec(words)?.[0] ?? '').join(' ');
  const needs = conditionsNamedIn(asked.replace(/\bgrappling\b/gi, 'grappled'));
  return needs.length > 0 ? { needs } : {};
}

export function targetsIn(words: string): Pick<HarmEffect, 'targets' | 'spread'> {
  if (ONE_TARGET.test(words) && !/\b(?:each|every|all|other) /i.test(words)) return { targets: 1 };
  const named = NAMED_TARGETS.exec(words.replace(/one or more/gi, 'some'));
  const isMany = MANY.test(words);
  if (named && (named[1] || !isMany || numberFrom(named[2]) > 1)) {
    const targets = Math.max(1, numberFrom(named[2]));
    return named[0].endsWith('cubes') ? { targets, spread: 'area' } : { targets };
  }
  for (const [pattern, shape] of SHAPES) {
    const match = pattern.exec(words);
    if (match) return { targets: caughtIn(shape, Number(match[1] ?? match[2])), spread: 'area' };
  }
  return isMany ? { targets: USUAL_CATCH, spread: 'area' } : { targets: 1 };
}
