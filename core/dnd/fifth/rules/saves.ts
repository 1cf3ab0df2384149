import type { Dice } from '../../../dice.js';
import type { Combatant, Danger } from './combatant.js';
import { Status } from './conditions.js';
import { isUp } from './creature.js';
import { type Battlefield, eventAbout } from './field.js';

export const ABILITY_POSITIONS = { str: 0, dex: 1, con: 2, int: 3, wis: 4, cha: 5 };

/** `edge` is 1 for advantage, and -1 for disadvantage. */
export function rollD20({ dice }: Battlefield, edge: number): number {
  const first = dice.roll(20);
  return edge === 0 ? first : withSecondD20(dice, first, edge);
}

function withSecondD20(dice: Dice, first: number, edge: number): number {
  const second = dice.roll(20);
  return edge > 0 ? Math.max(first, second) : Math.min(first, second);
}

function teamBonus({ protectors }: Battlefield, { team }: Combatant): number {
  let best = 0;
  for (const { team: own, hp, status, profile } of protectors) {
    if (own !== team || !isUp(hp) || status & Status.LosesTurns) continue;
    for (const trait of profile.traits.teamSaveBonus)
      best = Math.max(best, trait.rule.teamSaveBonus?.(trait) ?? 0);
  }
  return best;
}

/** The roll with its bonuses. Undefined if a condition makes it fail without one. */
export function rollSave(field: Battlefield, saver: Combatant, danger: Danger): number | undefined {
  const { ability = 'dex' } = danger.save;
  const { status, profile } = saver;
  if (status & Status.FailsStrengthAndDexterity && (ability === 'str' || ability === 'dex')) return undefined;
  let edge = status & Status.DodgesWorse && ability === 'dex' ? -1 : 0;
  if (profile.hasTraits && profile.traits.helpsSave.some((trait) => trait.rule.helpsSave?.(trait, danger)))
    edge++;
  const roll =
    rollD20(field, edge) +
    profile.saves[ability === 'dex' ? ABILITY_POSITIONS.dex : ABILITY_POSITIONS[ability]];
  field.work += 20 + field.protectors.length;
  return (
    roll +
    (status & Status.AddsD4 ? field.dice.roll(4) : 0) +
    (field.protectors.length > 0 ? teamBonus(field, saver) : 0)
  );
}

/** Whether that roll succeeds, or a trait makes it succeed. */
export function isSaved(
  field: Battlefield,
  saver: Combatant,
  danger: Danger,
  roll: number | undefined,
): boolean {
  if (roll !== undefined && roll >= danger.save.dc) return true;
  return saver.profile.hasTraits && turnsSave(field, saver, danger);
}

function turnsSave(field: Battlefield, saver: Combatant, danger: Danger): boolean {
  for (const trait of saver.profile.traits.turnSave) {
    if (!trait.rule.turnSave?.(trait, saver, danger)) continue;
    field.emit?.({ kind: 'trait', does: 'saves', ...eventAbout(saver, saver, trait.name) });
    return true;
  }
  return false;
}

/** A save that the log does not show by itself. */
export function makesSave(field: Battlefield, saver: Combatant, danger: Danger): boolean {
  return isSaved(field, saver, danger, rollSave(field, saver, danger));
}
