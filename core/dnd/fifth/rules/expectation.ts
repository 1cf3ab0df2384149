// What an effect can be expected to do to a foe. It reads armor, saves and defences, and not the conditions of the moment.
import type { Combatant, Profile } from './combatant.js';
import { conditionBits, CONDITIONS, Status } from './conditions.js';
import { damageFactor, type ReadyPart } from './damage-parts.js';
import type { SavingThrow } from './effects.js';
import type { Expectation, ReadyAffliction, ReadyEffect, ReadyOutcome } from './moves.js';
import { ABILITY_POSITIONS } from './saves.js';

/** A fight is taken to go on for about this many turns. */
export const TURNS_AHEAD = 3;
/** A condition that damage ends is soon ended. */
const TURNS_UNTIL_WOKEN = 1.5;
/** What a condition is worth against a foe who can still choose to save. */
const SHARE_AGAINST_CERTAIN_SAVE = 0.1;

const NOTHING: Expectation = { damage: 0, control: 0, chanceToDrop: 0 };

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

function chanceToFail(
  save: SavingThrow,
  foe: Profile,
  danger: { isSpell: boolean; conditionBits: number },
): number {
  const bonus = foe.statistics.saves[ABILITY_POSITIONS[save.ability ?? 'dex']];
  const chance = clamp((save.dc - bonus - 1) / 20, 0, 1);
  const isHelped = foe.traits.helpsSave.some((trait) =>
    trait.rule.helpsSave?.(trait, { ...danger, save, isSerious: true }),
  );
  return isHelped ? chance ** 2 : chance;
}

/** Damage past a foe's hit points is worth nothing. Damage that stops its regeneration is worth that much more. */
function meanAgainst(parts: ReadyPart[], foe: Profile): number {
  const felt = parts.map(
    (part) => part.mean * damageFactor(part, part.isMagical ? foe.magical : foe.mundane),
  );
  const stopped = foe.traits.regain.filter(({ typeBits }) => parts.some((part) => part.typeBits & typeBits));
  const mean = [...felt, ...stopped.map(({ amount }) => amount)].reduce((sum, one) => sum + one, 0);
  return Math.min(mean, foe.statistics.maxHp);
}

function turnsOf({ stored }: ReadyAffliction, chanceToStay: number): number {
  if (stored.until?.includes(' ')) return 1;
  if (stored.endsOnDamage) return TURNS_UNTIL_WOKEN;
  return stored.repeatSave ? Math.min(TURNS_AHEAD, 1 / (1 - chanceToStay)) : TURNS_AHEAD;
}

function controlOf(affliction: ReadyAffliction, foe: Profile, isSpell: boolean): number {
  if (affliction.firstBit & foe.immuneBits) return 0;
  const { conditions, repeatSave } = affliction.stored;
  const felt = conditions.filter((name) => !(conditionBits([name]) & foe.immuneBits));
  const share = Math.max(...felt.map((name) => CONDITIONS[name].worth));
  const eachTurn = share * foe.usualDamage + meanAgainst(affliction.damage, foe);
  const stays = repeatSave
    ? chanceToFail(repeatSave, foe, { isSpell, conditionBits: affliction.conditionBits })
    : 1;
  return affliction.worsens
    ? eachTurn + stays * controlOf(affliction.worsens, foe, isSpell)
    : eachTurn * turnsOf(affliction, stays);
}

function expectOutcome(outcome: ReadyOutcome, foe: Profile, isSpell: boolean): Expectation {
  if (outcome.when) return NOTHING;
  const { save } = outcome;
  const fails = save ? chanceToFail(save, foe, { isSpell, conditionBits: outcome.conditionBits }) : 1;
  const share = save?.halves ? (1 + fails) / 2 : fails;
  const evades = save?.halves && foe.status & Status.Evades && (save.ability ?? 'dex') === 'dex';
  return {
    damage: (evades ? fails / 2 : share) * meanAgainst(outcome.damage, foe),
    control:
      fails * outcome.afflictions.reduce((sum, affliction) => sum + controlOf(affliction, foe, isSpell), 0),
    chanceToDrop: outcome.drops ? fails : 0,
  };
}

export function isUnaffected({ spellLevel, onlyHumanoids }: ReadyEffect, { statistics }: Profile): boolean {
  return (
    (onlyHumanoids && !statistics.isHumanoid) ||
    (spellLevel >= 0 && spellLevel <= (statistics.ignoresSpellsUpTo ?? -1))
  );
}

function expect(effect: ReadyEffect, foe: Profile): Expectation {
  if (isUnaffected(effect, foe)) return NOTHING;
  const outcomes = effect.outcomes.map((outcome) => expectOutcome(outcome, foe, effect.spellLevel >= 0));
  if (effect.kind !== 'attack') return outcomes[0];
  const hits = clamp((21 + effect.bonus - foe.statistics.armorClass) / 20, 0.05, 0.95);
  const sum = (key: keyof Expectation): number =>
    outcomes.reduce((total, outcome) => total + outcome[key], 0);
  return {
    damage: hits * (meanAgainst(effect.damage, foe) + sum('damage')),
    control: hits * sum('control'),
    chanceToDrop: 0,
  };
}

export function expectationOf(effect: ReadyEffect, foe: Profile): Expectation {
  effect.expectations[foe.index] ??= expect(effect, foe);
  return effect.expectations[foe.index] ?? NOTHING;
}

function canChooseToSave({ profile, usesLeft }: Combatant): boolean {
  const { turnSave } = profile.traits;
  for (let at = 0; at < turnSave.length; at++) if (usesLeft[turnSave[at].pool] > 0) return true;
  return false;
}

/** A foe who is put down loses its hit points, and its turns. */
export function worthOfDrop(hp: number, foe: Profile): number {
  return hp + TURNS_AHEAD * foe.usualDamage;
}

/** What an effect is worth against one foe as it is now, in hit points. `foes` is how many are up. */
export function worthAgainst(effect: ReadyEffect, foe: Combatant, foes: number): number {
  const usual = expectationOf(effect, foe.profile).damage;
  const isResisted = effect.isAllOrNothing && canChooseToSave(foe);
  const damage = isResisted ? usual / 2 : usual;
  return effect.isSituational ? worthNow(effect, foe, foes, damage) : damage;
}

/** For an effect whose worth depends on the foe's conditions or hit points. */
function worthNow(effect: ReadyEffect, foe: Combatant, foes: number, damage: number): number {
  const { control, chanceToDrop } = expectationOf(effect, foe.profile);
  if (effect.needsBits !== 0 && !(foe.conditionBits & effect.needsBits)) return 0;
  if (effect.outcomes.length === 0) return damage;
  const outcome = effect.outcomes[effect.outcomes.length - 1];
  const { save, hpAtMost, afflictions } = outcome;
  const isAttack = effect.kind === 'attack';
  if (save?.grantsImmunity && foe.immuneTo.includes(save)) return isAttack ? damage : 0;
  if (foe.hp > hpAtMost) return damage;

  const isAfflicted = foe.status & Status.LosesTurns || (outcome.conditionBits & ~foe.conditionBits) === 0;
  // The foe who is being attacked is woken by that, so only the others stay under.
  const undisturbed = afflictions.length > 0 && afflictions[0].endsOnDamage ? (foes - 1) / foes : 1;
  const gain = (isAfflicted ? 0 : control * undisturbed) + chanceToDrop * worthOfDrop(foe.hp, foe.profile);
  const certainty = save && canChooseToSave(foe) ? SHARE_AGAINST_CERTAIN_SAVE : 1;
  return gain * certainty + (isAttack || hpAtMost === Infinity ? damage : 0);
}
