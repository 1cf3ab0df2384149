// The entries of a stat block that take no action: traits, reactions, auras and charges.
import type { AttackEffect, HarmEffect } from '../../rules/effects.js';
import type { BlockEntry } from './entries.js';
import { readHarm } from './harm-text.js';
import { limitOf, type MonsterParts } from './monster-parts.js';
import { readOutcome } from './outcome-text.js';
import { findSave } from './save-text.js';
import { isNeverUsed } from './threats.js';
import { readTrait } from './trait-text.js';

export const ON_DEATH = /\bwhen (?:it|the [\w -]{1,30}) (?:dies|is (?:killed|slain|destroyed|reduced to 0))/i;
const AURA = [
  /\b(?:starts?|begins?|ends?) (?:its|their) turns? (?:within|in|adjacent)\b/i,
  /^At the (?:start|end|beginning) of (?:each of )?(?:the [\w'’ -]{1,30}|its) turns?,? (?:each|all|any|the [\w ]{1,30} deals)/i,
];
const CHARGE =
  /moves (?:at least )?\d+ [^,]{0,60}hits (?:it |the target |that creature )?with (?:an?|its) ([\w ]{1,30}?)(?: attack)?(?: on the same turn)?,? (?=the|that|it)/i;
const FOLLOW_UP =
  / If the target is (?:knocked )?prone.*? (?:make (?:one|an?|another) (?:attack with its )?)([\w ]{1,30}?) (?:attack |against).*/;

/** An aura acts on its owner's turn here, so what it does until a foe's next turn must last through that turn. */
function asAura(effect: HarmEffect): HarmEffect {
  const afflictions = effect.afflictions?.map((one) =>
    one.until === 'target starts' ? { ...one, until: 'target ends' as const } : one,
  );
  return { ...effect, ...(afflictions && { afflictions }) };
}

/** The bonus attack on a foe that a charge has knocked down. */
function addFollowUp(parts: MonsterParts, { name, text }: BlockEntry): void {
  const attackName = FOLLOW_UP.exec(text)?.[1];
  const attack = attackName === undefined ? undefined : parts.attacksNamed(attackName).at(0);
  const effect: AttackEffect | undefined = attack && { ...attack, needs: ['prone'] };
  if (effect) parts.add({ name, cost: 'bonus', limit: { uses: 1 }, effects: [effect] });
  else if (/If the target is (?:knocked )?prone/.test(text))
    parts.leaveOut(`the bonus attack of ${name}`, true);
}

function readCharge(parts: MonsterParts, entry: BlockEntry): boolean {
  const match = CHARGE.exec(entry.text);
  if (!match) return false;
  const rest = entry.text
    .slice(match.index + match[0].length)
    .replace(/ If the target is (?:knocked )?prone.*/, '');
  const saveAt = rest.search(/(?<=^|\. )[^.]*\bDC \d/);
  const readings =
    saveAt === -1
      ? [readOutcome(rest)]
      : [readOutcome(rest.slice(0, saveAt)), readOutcome(rest.slice(saveAt), findSave(rest)?.save)];
  const outcomes = readings.flatMap(({ outcome }) =>
    outcome ? { ...outcome, when: 'charging' as const } : [],
  );
  const named = parts.attacksNamed(match[1]);
  const attacks = named.length > 0 ? named : parts.attacksAt(parts.attacks.melee);
  addFollowUp(parts, entry);
  for (const effect of attacks) effect.onHit = [...(effect.onHit ?? []), ...outcomes];
  return attacks.length > 0 && outcomes.length > 0;
}

/** False if it is no trait that a fight uses. */
export function readPassive(parts: MonsterParts, entry: BlockEntry): boolean {
  const { name, text } = entry;
  const readings = readTrait(name, text);
  for (const reading of readings) {
    if (!('kind' in reading)) Object.assign(parts.own, reading);
    else
      parts.traits.push({
        name,
        ...reading,
        ...(reading.limit && { limit: limitOf(entry) ?? reading.limit }),
      });
  }
  const isDeath = ON_DEATH.test(text.slice(0, 120));
  if ((entry.section === 'reactions' && !isDeath) || isNeverUsed(entry)) return readings.length > 0;
  const effects = text
    .replace(ON_DEATH, '')
    .replace(/^(?:At the [^,]{1,60}|If),? | A creature that touches.*/g, '');
  const harm = isDeath || AURA.some((pattern) => pattern.test(text)) ? readHarm(effects) : undefined;
  if (!harm || (!harm.effect && !harm.isPartial && !findSave(text)))
    return readings.length > 0 || readCharge(parts, entry);
  parts.account(entry, harm);
  if (harm.effect)
    parts.add({
      name,
      cost: isDeath ? 'death' : 'free',
      effects: [isDeath ? harm.effect : asAura(harm.effect)],
    });
  return true;
}
