// The entries of a stat block that take an action of some kind: attacks, routines of attacks, healing and harms.
import type { ActionCost } from '../../rules/creature.js';
import { meanOfParts } from '../../rules/damage-parts.js';
import { readAttack } from './attack-text.js';
import { damagePhrases } from './damage-text.js';
import type { BlockEntry } from './entries.js';
import { readHarm } from './harm-text.js';
import { limitOf, type MonsterParts, paymentOf } from './monster-parts.js';
import { readMultiattack } from './multiattack.js';
import { readOutcome } from './outcome-text.js';
import { findSave } from './save-text.js';
import { withSpellsNamed } from './spell-entries.js';

/** What a routine's text says beside its attacks. */
const REMARKS =
  /[^.]*can['’]t take this action again[^.]*\.?|,? (?:using (?:a spell slot|the same)|requiring no )[^.]*| from (?:its|her|his) [^.,]*| and regains \d[^.]*/g;
const MOVES =
  /(?:can )?(?:moves?|flies|fly|teleports?|swims?) (?:up to |half |its ).{0,110}?(?:,? and (?:then )?|\. (?=[^.]* makes))/i;
const FRENZY = /with Advantage if the target doesn['’]t have all/i;
const HEALING = /^[^.]{0,60}?(touch[^.]*\. [^.]{0,40})?regains \d+ ?\((\d+d\d+(?: ?\+ ?\d+)?)\) hit points/i;
/** "Makes one bite attack against a target it is grappling. If the attack hits, …", as a Swallow has it. */
const ATTACK_ON_HELD =
  /makes (?:one|an?) ([\w ]{1,30}) attack against [^.]*grappl[^.]*\. If (?:the|that) attack hits,? /i;

/** False if it cannot be read. */
export function readAttackEntry(
  parts: MonsterParts,
  entry: BlockEntry,
  cost: ActionCost | undefined,
): boolean {
  const attack = readAttack(entry.text);
  if (!attack) return false;
  if (!cost) parts.leaveOut(entry.name, true);
  else parts.account(entry, attack);
  const { effect } = attack;
  if (FRENZY.test(entry.text)) parts.traits.push({ kind: 'blood frenzy', name: 'Blood Frenzy' });
  const added =
    effect && cost ? [parts.add({ name: entry.name, ...paymentOf(entry, cost), effects: [effect] })] : [];
  if (cost !== 'legendary') parts.vocabulary.add(entry.name, added);
  if (cost !== 'action' || limitOf(entry) || !effect?.damage.length) return true;
  parts.attacks.any.push(...added);
  if (attack.isMelee) parts.attacks.melee.push(...added);
  if (attack.isRanged) parts.attacks.ranged.push(...added);
  return true;
}

/** The routines of a Multiattack, or of an action that only uses others. False if it cannot be read. */
export function readRoutines(parts: MonsterParts, entry: BlockEntry, cost: ActionCost): boolean {
  const text = withSpellsNamed(parts, entry.text).replace(REMARKS, '');
  const meanOf = (action: number): number =>
    (parts.actions[action].effects ?? []).reduce(
      (sum, effect) => sum + ('damage' in effect ? meanOfParts(effect.damage) : 0),
      0,
    );
  const { vocabulary, attacks, heads } = parts;
  const found = readMultiattack(cost === 'action' ? text : text.replace(MOVES, ''), {
    vocabulary,
    attacks,
    meanOf,
    heads,
  });
  if (!found) return false;
  for (const routine of found.routines)
    parts.add({ name: entry.name, ...paymentOf(entry, cost), ...routine });
  if (found.isPartial) parts.leaveOut(`part of ${entry.name}`, true);
  if (found.routines.length === 0) parts.leaveOut(entry.name, false);
  return found.routines.length > 0 || cost !== 'action';
}

function readHealing(parts: MonsterParts, entry: BlockEntry, cost: ActionCost): boolean {
  const [whole = '', touches, dice] = HEALING.exec(entry.text) ?? [];
  if (!dice || findSave(entry.text) || /\bif\b|\btakes\b/i.test(whole)) return false;
  const who = touches ? 'fallen' : 'self';
  parts.add({
    name: entry.name,
    ...paymentOf(entry, cost),
    effects: [{ kind: 'heal', who, dice: dice.replaceAll(' ', '') }],
  });
  return true;
}

function readAttackOnHeld(parts: MonsterParts, entry: BlockEntry, cost: ActionCost): boolean {
  const match = ATTACK_ON_HELD.exec(entry.text);
  const attack = match && parts.attacksNamed(match[1]).at(0);
  if (!attack) return false;
  const { outcome, ...reading } = readOutcome(entry.text.slice(match.index + match[0].length));
  if (!outcome) return false;
  // The text may give the attack's own damage again.
  if (outcome.damage?.[0].dice === attack.damage.at(0)?.dice) delete outcome.damage;
  parts.account(entry, { ...reading, effect: outcome });
  parts.add({
    name: entry.name,
    ...paymentOf(entry, cost),
    effects: [{ ...attack, needs: ['grappled'], onHit: [outcome] }],
  });
  return true;
}

/** Any action but an attack or the Multiattack. False if it is none that a fight uses. */
export function readAction(parts: MonsterParts, entry: BlockEntry, cost: ActionCost): boolean {
  const { name, text } = entry;
  const hasSave = findSave(text) !== undefined;
  if (/one of the following/i.test(text) && !hasSave) return true;
  const mayUseOthers = cost !== 'action' && !hasSave && damagePhrases(text).length === 0;
  if (mayUseOthers && readRoutines(parts, entry, cost)) return true;
  if (readHealing(parts, entry, cost) || readAttackOnHeld(parts, entry, cost)) return true;
  // An action that attacks in a way of its own is more than the save that follows.
  if (/^[^.]*\bmakes? (?:one|an?|two) [\w ]{1,30} attacks?\b/.test(text)) return false;
  const harm = readHarm(text);
  if (!harm.effect && !hasSave) return false;
  parts.account(entry, harm);
  if (harm.effect) parts.add({ name, ...paymentOf(entry, cost), effects: [harm.effect] });
  return true;
}
