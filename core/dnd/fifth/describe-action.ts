// An action's or a trait's numbers, in words.
import { count, listInWords, ordinal } from '../../text/words.js';
import type { CreatureAction, Trait, UseLimit } from './rules/creature.js';
import type { Affliction, AttackEffect, DamagePart, Effect, HarmEffect, Outcome } from './rules/effects.js';

export const signed = (bonus: number): string => (bonus < 0 ? String(bonus) : `+${bonus}`);

/** "2 × Claw and Bite". */
export function folded(texts: string[], separator = ' and '): string {
  const times = (text: string): number => texts.filter((other) => other === text).length;
  return [...new Set(texts)]
    .map((text) => (times(text) > 1 ? `${times(text)} × ${text}` : text))
    .join(separator);
}

function writeParts(parts: DamagePart[]): string {
  return parts.map(({ dice, type }) => `${dice} ${type ?? 'damage'}`).join(' plus ');
}

function writeLimit({ uses, recharge, isPerRound }: UseLimit): string {
  if (recharge) return `recharge ${recharge}${recharge < 6 ? '-6' : ''}`;
  return isPerRound ? 'once a round' : `${uses}/day`;
}

function writeAffliction({ conditions, damage, hitDamage, worsens }: Affliction): string {
  const more = [
    damage && `${writeParts(damage)} a turn`,
    hitDamage && `${writeParts([hitDamage])} more on each hit`,
  ];
  const then = worsens ? `, then ${writeAffliction(worsens)}` : '';
  return `${listInWords([...conditions, ...more.filter((one) => one !== undefined)])}${then}`;
}

const OCCASION_WORDS = {
  charging: 'on its first turn',
  advantage: 'with advantage',
  'ally is up': 'beside an ally',
  'target is held': 'if the target is grappled',
};

function writeAim({ needs, onlyHumanoids, drains }: AttackEffect | HarmEffect): string[] {
  return [
    ...(needs ? [`only if the target is ${needs.join(' or ')}`] : []),
    ...(onlyHumanoids ? ['only humanoids'] : []),
    ...(drains ? ['heals its user'] : []),
  ];
}

function writeOutcome({ save, damage = [], afflictions = [], drops, hpAtMost, when }: Outcome): string[] {
  const ability = save?.ability ? ` ${save.ability.toUpperCase()}${save.halves ? ' for half' : ''}` : '';
  return [
    when && OCCASION_WORDS[when],
    damage.length > 0 && writeParts(damage),
    hpAtMost !== undefined && `at ${hpAtMost} HP or fewer`,
    drops,
    ...afflictions.map(writeAffliction),
    save && `DC ${save.dc}${ability}`,
  ].filter((one) => typeof one === 'string');
}

function writeEffect(effect: Effect): string {
  switch (effect.kind) {
    case 'attack': {
      const own = [
        `${signed(effect.bonus)} to hit`,
        ...(effect.damage.length > 0 ? [writeParts(effect.damage)] : []),
      ];
      const bloodied = effect.bloodiedDamage ? [`${writeParts(effect.bloodiedDamage)} when bloodied`] : [];
      const critical = effect.critsFrom ? [`critical from ${effect.critsFrom}`] : [];
      return [
        [...own, ...bloodied, ...critical, ...writeAim(effect)].join(', '),
        ...(effect.onHit ?? []).map((outcome) => writeOutcome(outcome).join(', ')),
      ].join('; ');
    }
    case 'harm': {
      const targets = `${effect.spread === 'area' ? 'up to ' : ''}${count(effect.targets, 'target')}`;
      return [...writeOutcome(effect), targets, ...writeAim(effect)].join(', ');
    }
    case 'heal':
      return `heals ${effect.dice}`;
    case 'boon':
      return writeAffliction(effect.affliction);
  }
}

export function writeAction(
  { name, cost, legendaryCost = 1, limit, effects = [], steps, spell, repeat, needsBloodied }: CreatureAction,
  all: CreatureAction[],
): string {
  const choices = steps?.map((step) => [...new Set(step.map((at) => all[at].name))].join(' or '));
  const costs: Partial<Record<typeof cost, string>> = {
    bonus: 'bonus action',
    legendary: legendaryCost > 1 ? `${legendaryCost} legendary uses` : 'legendary',
    death: 'when it goes down',
    free: effects.at(0)?.kind === 'harm' ? 'each turn, with no action' : undefined,
    part: spell && 'only within another action',
  };
  const details = [
    choices ? folded(choices, ', ') : folded(effects.map(writeEffect)),
    spell?.level ? `${ordinal(spell.level)} level` : undefined,
    repeat && 'again on later turns',
    costs[cost],
    needsBloodied && 'only when bloodied',
    limit && writeLimit(limit),
    limit?.pool && !limit.pool.startsWith('(') && limit.pool !== name && `shared as ${limit.pool}`,
  ];
  return `${name} (${details.filter(Boolean).join(', ')})`;
}

export function writeTrait({ kind, name, amount, types, outcome, limit }: Trait): string {
  if (kind === 'regeneration')
    return `regenerates ${amount}${types ? ` (not after ${types.join(' or ')})` : ''}`;
  const bonus =
    amount && ['parry', 'shield', 'aura of protection'].includes(kind) ? signed(amount) : undefined;
  const details = [bonus, ...(outcome ? writeOutcome(outcome) : []), limit && writeLimit(limit)].filter(
    Boolean,
  );
  return details.length > 0 ? `${name} (${details.join(', ')})` : name;
}
