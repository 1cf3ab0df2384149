// A stat block's attack: its bonus, its damage, and what its hit forces.
import { writeDice } from '../../../sheet/damage.js';
import { diceOf, meanOfParts } from '../../rules/damage-parts.js';
import type { AttackEffect, DamagePart, Outcome } from '../../rules/effects.js';
import { ADDED, type DamagePhrase, damagePhrases, DEPENDS } from './damage-text.js';
import { ATTACK_LABEL } from './entries.js';
import { readOutcome, sentencesIn } from './outcome-text.js';
import { findSave } from './save-text.js';
import { needsIn, UNTRACKED_TARGET } from './target-text.js';

/** What was made of one entry. */
export interface ReadEffect<Effect> {
  /** Undefined if it does nothing that a fight uses. */
  effect: Effect | undefined;
  /** It does harm beyond that. */
  isPartial: boolean;
  mismatches: string[];
}

export interface ReadAttack extends ReadEffect<AttackEffect> {
  isMelee: boolean;
  isRanged: boolean;
}

const DRAINS =
  /regains (?:a number of )?hit points equal to|regains (?:the same|this|that) (?:number|amount) of hit points/i;
/** "Plus 22 (5d8) poison damage, or half as much with a successful DC 12 Constitution saving throw". */
const ADDED_UNLESS_SAVED =
  /,? (?:plus|and) (\d{1,3} ?\([^()]{1,20}\) \w+ damage),? or (?:one-)?half [a-z ]{0,30}(?:with|on) a successful (DC \d{1,2} \w+ sav\w+(?: throw)?)/;
/** A creature never gives up damage for a hold that pays off later, so it gets both. */
const MAY_GRAPPLE = /instead of dealing damage, [^.]{0,40}can grapple/i;
const GRAPPLE: Outcome = { afflictions: [{ conditions: ['grappled'], until: 'released', holdsOne: true }] };
const HALF_WHEN_BLOODIED = /^,? or half (?:that |as much )?damage if [^.]{0,30}(?:bloodied|half)/i;
/** A hit that brings another attack or more foes, or an attack on several at once. */
const BRINGS_MORE =
  /\bcan (?:\w+ ){0,6}make (?:an?|one|another) [\w ]{0,30}attack|\bsubjected to (?!the following)|, up to (?:two|three|four) (?:targets|creatures)/i;
const KILLS_BY_DRAINING = /\bscore (?:is reduced|decreases) by [^.]{0,30}\. [^.]{0,30}\bdies\b/;
const ALTERNATIVE = /^[,—–-]? ?\(?or $/;
const WHEN_BLOODIED =
  /^,? (?:if|when|while) [^.]{0,30}(?:bloodied|half (?:of )?its hit points|half or fewer)/i;

export function isAttackText(text: string): boolean {
  return text.slice(0, 80).search(ATTACK_LABEL) === 0;
}

export function drainsIn(text: string): { drains?: true } {
  return DRAINS.test(text) ? { drains: true } : {};
}

/** What brings the larger of two damages. */
const LARGER_WHEN: [RegExp, Outcome['when']][] = [
  [/^[^.]{0,50}\badvantage\b/i, 'advantage'],
  [/^[^.]{0,60}\b(?:ally|allies)\b/i, 'ally is up'],
  [/^[^.]{0,40}\bmove[ds] (?:at least )?\d/i, 'charging'],
];
/** A larger damage that is the same attack, made another way. */
const OTHER_GRIP = /^[^.]{0,40}(?:two hands|two-handed|both hands|enlarged|\bform\b|shillelagh|range)/i;

/** What must be added to one damage to make the other. Undefined if no dice do that. */
function extraOver(base: DamagePart, larger: DamagePart): DamagePart | undefined {
  const from = diceOf(base.dice);
  const to = diceOf(larger.dice);
  const own = from.groups.at(0);
  const other = to.groups.at(0);
  if (!own || own.sides !== other?.sides || from.plus !== to.plus) return undefined;
  return { ...larger, dice: `${other.count - own.count}d${own.sides}` };
}

interface HitDamage extends Pick<AttackEffect, 'damage' | 'bloodiedDamage'> {
  /** What is added in some cases. */
  extras: Outcome[];
  /** A larger damage was left out. */
  isPartial: boolean;
  used: DamagePhrase[];
  /** The text after it. */
  rest: string;
}

function halved(part: DamagePart): DamagePart {
  const { groups, plus } = diceOf(part.dice);
  const half = groups.map(({ count, sides }) => ({ count: Math.ceil(count / 2), sides }));
  return { ...part, dice: writeDice({ groups: half, plus: Math.trunc(plus / 2) }) || '1' };
}

function readAlternative(found: HitDamage, part: DamagePart, after: string): void {
  if (WHEN_BLOODIED.test(after) && !/^ if the target/i.test(after)) {
    found.bloodiedDamage = [part];
    return;
  }
  const [base] = found.damage;
  if (meanOfParts([part]) <= meanOfParts([base]) || OTHER_GRIP.test(after)) return;
  const when = LARGER_WHEN.find(([pattern]) => pattern.test(after))?.[1];
  const extra = extraOver(base, part);
  if (when && extra) found.extras.push({ damage: [extra], when });
  else found.isPartial = true;
}

/** The damage that a hit starts with, and all that is added to it. Of "X, or Y if…", X is taken, and what is added after Y belongs to both. */
function hitDamageIn(text: string): HitDamage {
  const phrases = damagePhrases(text, true);
  const found: HitDamage = { damage: [], extras: [], isPartial: false, used: [], rest: text };
  if (phrases.at(0)?.start !== 0) return found;
  let end = 0;
  let isInChoice = false;
  for (const phrase of phrases) {
    const between = text.slice(end, phrase.start);
    const after = text.slice(phrase.end);
    const isAdded =
      end === 0 || ADDED.test(between) || (isInChoice && /^[^.]{0,100}[,—–-] ?plus $/.test(between));
    if (ALTERNATIVE.test(between) || /^ in melee,? or $/.test(between)) {
      isInChoice = true;
      readAlternative(found, phrase.part, after);
    } else if (!isAdded || (end > 0 && text.slice(phrase.start, phrase.end).includes('ongoing'))) break;
    else if (/^ if the attack roll had advantage/i.test(after))
      found.extras.push({ damage: [phrase.part], when: 'advantage' });
    else if (end > 0 && DEPENDS.test(after) && !WHEN_BLOODIED.test(after)) break;
    else if (isInChoice && ADDED.test(between) && !/^[,—–-]/.test(between))
      found.bloodiedDamage?.push(phrase.part);
    else {
      found.damage.push(phrase.part);
      found.bloodiedDamage?.push(phrase.part);
      found.used.push(phrase);
    }
    end = phrase.end;
  }
  const rest = text.slice(end);
  if (HALF_WHEN_BLOODIED.test(rest)) found.bloodiedDamage = found.damage.map(halved);
  const endsInPremise = isInChoice || found.extras.length > 0;
  return {
    ...found,
    rest: endsInPremise ? rest.replace(/^ (?:if|when|while|in|with|at) .{0,100}?(?=[.,]|$)/, '') : rest,
  };
}

/** What is certain, and then what a saving throw stands against. */
function ridersIn(rest: string): ReturnType<typeof readOutcome>[] {
  const sentences = sentencesIn(rest.replace(/^[.,;]? ?/, ''));
  const saveAt = sentences.findIndex(
    (sentence, at) =>
      (findSave(`${sentence} ${sentences[at + 1] ?? ''}`)?.start ?? Infinity) < sentence.length,
  );
  if (saveAt === -1) return [readOutcome(sentences.join(' '))];
  const forced = sentences.slice(saveAt).join(' ');
  const certain = sentences.slice(0, saveAt).join(' ');
  const save = findSave(forced)?.save;
  // "A successful save reduces the damage" comes after what it stands against.
  if (/^A (?:successful )?DC[^.]* (?:reduces|halves|negates|prevents)/.test(forced))
    return [readOutcome(certain, save)];
  return [readOutcome(certain), readOutcome(forced, save)];
}

/** Undefined if it lacks a bonus, or has a hit that cannot be read. */
export function readAttack(text: string): ReadAttack | undefined {
  const label = ATTACK_LABEL.exec(text)?.[0] ?? '';
  const body = text.slice(label.length);
  const [, sign = '+', digits] = /^[,:]? ?([+-])? ?(\d{1,3})(?=[,.]| (?!\d)|to)/.exec(body) ?? [];
  // Some web pages leave out the word "Hit".
  const lead =
    /^.{0,300}?\bHit ?[:.,] ?/.exec(body) ??
    /^.{0,150}?\b(?:ft|feet|target|creature)\.? (?=\d+ ?\(|\d+ \w+ damage|[A-Z])/.exec(body);
  if (!digits || !lead) return undefined;
  const hit = body
    .slice(lead[0].length)
    .replace(/^(?:the )?target takes (?=\d)/i, '')
    .replace(
      ADDED_UNLESS_SAVED,
      '. The target must make a $2, taking $1 on a failed save, or half as much damage on a success',
    );
  const { damage, bloodiedDamage, extras, isPartial, used, rest } = hitDamageIn(hit);
  if (damage.length === 0 && !/^\p{L}/u.test(hit)) return undefined;
  // "Plus 7 (2d6) cold damage if it is wet" is no sentence, and depends on what a fight does not know.
  const [conditional = ''] = /^,? (?:plus|and) \d[^.]*/.exec(findSave(rest.split('. ')[0]) ? '' : rest) ?? [];
  const isLasting = /at the (?:start|end)|ongoing/.test(conditional);
  const riders = ridersIn(isLasting ? rest : rest.slice(conditional.length));
  const onHit: Outcome[] = [
    ...extras,
    ...(MAY_GRAPPLE.test(rest) ? [GRAPPLE] : []),
    ...riders.flatMap(({ outcome }) => outcome ?? []),
  ];
  const isMelee = /melee/i.test(label) || (label === '' && /\breach\b/.test(lead[0]));
  const effect: AttackEffect = {
    kind: 'attack',
    bonus: Number(sign + digits) + 0,
    damage,
    ...(bloodiedDamage && { bloodiedDamage }),
    ...(!isMelee && { isRanged: true }),
    ...(/spell|magic/i.test(label) && { isMagical: true }),
    ...needsIn(lead[0].replace(/\([^()]*\)/g, '')),
    ...drainsIn(rest),
    ...(onHit.length > 0 && { onHit }),
  };
  const isUnusable = UNTRACKED_TARGET.test(lead[0]) && !effect.needs;
  return {
    effect: damage.length + onHit.length > 0 && !isUnusable ? effect : undefined,
    isMelee,
    isRanged: /ranged/i.test(label) || /\brange \d+\//.test(lead[0]),
    isPartial:
      isPartial ||
      isUnusable ||
      BRINGS_MORE.test(text) ||
      KILLS_BY_DRAINING.test(text) ||
      (conditional !== '' && !isLasting) ||
      riders.some((one) => one.isPartial),
    mismatches: [
      ...used.flatMap(({ mismatch }) => mismatch ?? []),
      ...riders.flatMap(({ mismatches }) => mismatches),
    ],
  };
}
