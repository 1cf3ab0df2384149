// How much it matters that an entry, or a part of one, is left out.
import { NUMBER } from '../../../../text/number-words.js';
import { damagePhrases } from './damage-text.js';
import type { BlockEntry } from './entries.js';
import { FORCES_SAVE } from './save-text.js';
import { OUT_OF_A_FIGHT } from './target-text.js';

const ATTACKS = new RegExp(
  [
    `\\bmakes? (?:${NUMBER}|an?) (?:[\\w-]+ ){0,4}attacks?\\b(?! roll| against (?:it|the \\w+)[,.]? )`,
    `\\battacks? (?:once|twice|${NUMBER} times|the attacker|with its)`,
    '\\battack as a bonus action|, it uses ',
    '\\b(?:summons?|animates?|calls \\d\\w*|rises as an?|releases a swarm)\\b',
  ].join('|'),
  'i',
);
/** It hurts only its owner, or needs what a fight here never has. */
const NEVER_USED =
  /^[^(]*(?:vulnerab|weakness)|surpris|sunlight|running water|inside an object|antimagic|gallon|\blair\b|coven only|^variant|unseen|hidden|opportunity|difficult terrain|disguise|nonmagical weapon/i;

/** Its opening says whom it is for, and when. */
export function isNeverUsed({ name, limit, text }: BlockEntry): boolean {
  const [opening] = text.split(/(?<!\bft)\. /);
  return /\bincluded\b/.test(text) || NEVER_USED.test(`${name} (${limit}) ${opening}`);
}

export function isThreat(entry: BlockEntry): boolean {
  const { text } = entry;
  if (isNeverUsed(entry) || OUT_OF_A_FIGHT.test(text.split('. ')[0])) return false;
  return damagePhrases(text).length > 0 || FORCES_SAVE.test(text) || ATTACKS.test(text);
}

/** What an attack or an action may do that no fight here uses, and that is too small to be a threat. */
const SIDE_EFFECTS: [RegExp, string][] = [
  [/hit point maximum|maximum hit points/i, 'the lower hit point maximum'],
  [/exhaustion|fatigue|strife/i, 'the exhaustion'],
  [/\bcursed?\b|lycanthrop/i, 'the curse'],
  [/\bdiseased?\b/i, 'the disease'],
  [/penalty/i, 'the penalty'],
  [
    /(?:strength|dexterity|constitution|intelligence|wisdom|charisma) (?:score|damage|loss)/i,
    'the lower ability score',
  ],
  [/temporary hit points/i, 'the temporary hit points'],
  [/can'?’?t regain hit points/i, 'the block on healing'],
  [
    /\b(?:has|with|gains?) advantage (?:on|against|if the target is)|automatically hits|hits (?:it )?automatically/i,
    'the advantage',
  ],
  [/can'?’?t (?:take|use) (?:a )?reactions?/i, 'the loss of reactions'],
  [/critical hit/i, 'the critical hit'],
  [
    /(?:dies|killed|slain)[^.]{0,60} 0 hit points|0 hit points[^.]{0,60}(?:dies|killed|slain|stable)/i,
    'what happens at 0 hit points',
  ],
  [/\bif (?:both|two)\b/i, 'what two hits do'],
  [/\bignores?\b[^.]{0,30}(?:resistance|armor)|armor has no effect/i, 'what it ignores'],
];

export function sideEffectsIn({ name, text }: BlockEntry): string[] {
  return SIDE_EFFECTS.flatMap(([pattern, effect]) => (pattern.test(text) ? `${effect} in ${name}` : []));
}
