/** What a condition does. The loop asks only for these, and names no condition. */
export enum Status {
  LosesTurns = 1 << 0,
  AttacksWorse = 1 << 1,
  AttacksBetter = 1 << 2,
  EasierToHit = 1 << 3,
  HarderToHit = 1 << 4,
  /** Easier to hit in melee, and harder at range. */
  LiesDown = 1 << 5,
  FailsStrengthAndDexterity = 1 << 6,
  DodgesWorse = 1 << 7,
  TakesMeleeCriticals = 1 << 8,
  ResistsEverything = 1 << 9,
  ResistsWeapons = 1 << 10,
  MakesOneAttack = 1 << 11,
  AddsD4 = 1 << 12,
  Evades = 1 << 13,
  /** Nobody attacks it while there is anyone else. */
  IsNoDanger = 1 << 14,
  IsOutOfReach = 1 << 15,
}

interface ConditionRule {
  status: number;
  /** For choosing: the share of a creature's usual damage that a turn of it takes away, or for a boon is worth. */
  worth: number;
}

const HELPLESS = Status.LosesTurns | Status.EasierToHit | Status.FailsStrengthAndDexterity;

export const CONDITIONS = {
  paralyzed: { status: HELPLESS | Status.TakesMeleeCriticals, worth: 1.3 },
  unconscious: { status: HELPLESS | Status.TakesMeleeCriticals, worth: 1.2 },
  stunned: { status: HELPLESS, worth: 1.1 },
  petrified: { status: HELPLESS | Status.ResistsEverything | Status.IsNoDanger, worth: 1 },
  banished: { status: Status.LosesTurns | Status.IsNoDanger | Status.IsOutOfReach, worth: 1 },
  incapacitated: { status: Status.LosesTurns, worth: 1 },
  charmed: { status: Status.LosesTurns, worth: 1 },
  fleeing: { status: Status.LosesTurns, worth: 1 },
  restrained: { status: Status.AttacksWorse | Status.EasierToHit | Status.DodgesWorse, worth: 0.4 },
  blinded: { status: Status.AttacksWorse | Status.EasierToHit, worth: 0.4 },
  slowed: { status: Status.MakesOneAttack, worth: 0.3 },
  frightened: { status: Status.AttacksWorse, worth: 0.2 },
  poisoned: { status: Status.AttacksWorse, worth: 0.2 },
  hindered: { status: Status.AttacksWorse, worth: 0.2 },
  exposed: { status: Status.EasierToHit, worth: 0.15 },
  prone: { status: Status.LiesDown | Status.AttacksWorse, worth: 0.1 },
  // These four change no roll. They carry damage, or make their target open to another action.
  grappled: { status: 0, worth: 0.05 },
  swallowed: { status: 0, worth: 0 },
  burning: { status: 0, worth: 0 },
  wounded: { status: 0, worth: 0 },

  blessed: { status: Status.AddsD4, worth: 0.15 },
  raging: { status: Status.ResistsWeapons, worth: 0.5 },
  hunting: { status: 0, worth: 0.2 },
  invisible: { status: Status.AttacksBetter | Status.HarderToHit, worth: 0.4 },
  blurred: { status: Status.HarderToHit, worth: 0.15 },
  reckless: { status: Status.AttacksBetter | Status.EasierToHit, worth: 0 },
} satisfies Record<string, ConditionRule>;

export type Condition = keyof typeof CONDITIONS;

export const CONDITION_NAMES = Object.keys(CONDITIONS) as Condition[];

/** One bit for each condition. */
export function conditionBits(conditions: Condition[] = []): number {
  return conditions.reduce((bits, name) => bits | (1 << CONDITION_NAMES.indexOf(name)), 0);
}

export function statusOf(conditions: Condition[] = []): number {
  return conditions.reduce((status, name) => status | CONDITIONS[name].status, 0);
}
