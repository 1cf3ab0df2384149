import { expect } from 'vitest';
import { Fight } from '../../../../core/dnd/fifth/rules/fight.js';
import { times } from '../../../support/rosters.js';
import { die, scriptedDice } from '../../../support/scripted-dice.js';

export const d20 = (shows) => die(20, shows);
export const ONLY_FOE = die(1, 1);
/** Turns go in file order. */
export const inOrder = (size) => times(size, () => d20(10));

/** The events of a fight, until the script's dice run out or that many rounds have passed. */
export function playScript(encounter, script, { targets = 'random', rounds = Infinity } = {}) {
  const dice = scriptedDice(...script);
  const events = [];
  const over = new Error('The script is over.');
  const roll = (sides) => {
    if (dice.unused().length === 0) throw over;
    return dice.roll(sides);
  };
  const listener = (event, round) => {
    if (round >= rounds) throw over;
    events.push(event);
  };
  try {
    new Fight(encounter, targets).play({ roll }, { listener });
  } catch (error) {
    if (error !== over) throw error;
  }
  expect(dice.unused()).toEqual([]);
  return events;
}

/** A creature that does nothing, but for what it is given. */
export const creature = (team, own = {}) => ({
  team,
  maxHp: 100,
  armorClass: 10,
  initiative: 0,
  saves: [0, 0, 0, 0, 0, 0],
  actions: [],
  ...own,
});

export const encounterOf = (...creatures) => ({
  characters: creatures.map(({ team, maxHp, hp = maxHp }, kind) => ({
    name: 'ABCDEF'[kind],
    team,
    hp,
    kind,
  })),
  statistics: creatures,
});

export const damage = (dice, type) => [{ dice: String(dice), type }];
export const attackEffect = (own = {}) => ({ kind: 'attack', bonus: 0, damage: damage(8), ...own });
export const attack = (own = {}, more = {}) => ({
  name: 'Strike',
  cost: 'action',
  effects: [attackEffect(own)],
  ...more,
});
export const harm = (own = {}, more = {}) => ({
  name: 'Blast',
  cost: 'action',
  effects: [{ kind: 'harm', targets: 1, ...own }],
  ...more,
});
export const ONCE = { limit: { uses: 1 } };
