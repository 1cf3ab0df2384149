// A row's own numbers as statistics. The reader of sheets uses this, and so does a record of version 3.
import { type Damage, writeDamage } from '../../sheet/damage.js';
import type { CreatureAction, Statistics } from './creature.js';
import { ABILITIES, type DamagePart } from './effects.js';

export interface RowArea extends Damage {
  name: string;
  dc: number;
  targets: number;
  /** In a fight. It is 1 for one that recharges. */
  uses: number;
  recharge?: number;
}

export interface RowHeal {
  name: string;
  amount: Damage;
  uses: number;
}

export interface RowAbilities {
  area?: RowArea;
  heal?: RowHeal;
  regeneration: number;
}

export interface PlainRow extends RowAbilities {
  maxHp: number;
  armorClass: number;
  initiative: number;
  save: number;
  /** One turn's, in order. */
  attacks: { name: string; bonus: number; damage: DamagePart[] }[];
}

/** One turn's attacks as actions: each different one, and then the action that makes them all. */
export function attackActions(strikes: CreatureAction[]): CreatureAction[] {
  const texts = strikes.map((strike) => JSON.stringify(strike));
  const different = [...new Set(texts)];
  const steps = texts.map((text) => [different.indexOf(text)]);
  return [
    ...different.map((text) => strikes[texts.indexOf(text)]),
    { name: 'Attack', cost: 'action', steps },
  ];
}

function areaAction({ name, dc, targets, uses, recharge, ...damage }: RowArea): CreatureAction {
  return {
    name,
    cost: 'action',
    isAlwaysUsed: true,
    limit: { uses, ...(recharge && { recharge }) },
    effects: [
      {
        kind: 'harm',
        targets,
        spread: 'random',
        save: { dc, halves: true },
        damage: [{ dice: writeDamage(damage) }],
      },
    ],
  };
}

function healAction({ name, amount, uses }: RowHeal): CreatureAction {
  // Its pool has a name that no Area can have.
  return {
    name,
    cost: 'free',
    limit: { uses, pool: '(Heal)' },
    effects: [{ kind: 'heal', who: 'fallen', dice: writeDamage(amount) }],
  };
}

export function withRowAbilities(
  statistics: Statistics,
  { area, heal, regeneration }: RowAbilities,
): Statistics {
  const { actions, traits = [] } = statistics;
  return {
    ...statistics,
    actions: [...actions, ...(area ? [areaAction(area)] : []), ...(heal ? [healAction(heal)] : [])],
    ...(regeneration > 0 && {
      traits: [...traits, { kind: 'regeneration', name: 'Regeneration', amount: regeneration }],
    }),
  };
}

export function plainStatistics(row: PlainRow): Statistics {
  const { maxHp, armorClass, initiative, save } = row;
  const strikes = row.attacks.map(({ name, bonus, damage }): CreatureAction => ({
    name,
    cost: 'part',
    effects: [{ kind: 'attack', bonus, damage }],
  }));
  return withRowAbilities(
    { maxHp, armorClass, initiative, saves: ABILITIES.map(() => save), actions: attackActions(strikes) },
    row,
  );
}

/** Gives each different set of statistics one position, so that copies share it. */
export class StatisticsList {
  readonly all: Statistics[] = [];
  private readonly positions = new Map<string, number>();

  positionOf(statistics: Statistics): number {
    const key = JSON.stringify(statistics);
    const position = this.positions.get(key) ?? this.all.push(statistics) - 1;
    this.positions.set(key, position);
    return position;
  }
}
