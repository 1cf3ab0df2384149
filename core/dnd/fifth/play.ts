import { seededDice } from '../../dice.js';
import { MAX_ATTACKS } from '../../limits.js';
import type { Targeting } from '../ruleset.js';
import { type Encounter, isPlainRow } from './rules/creature.js';
import type { FightEvent } from './rules/events.js';
import { Fight } from './rules/fight.js';

export interface PlayedFight {
  rounds: FightEvent[][];
  /** Everyone's hit points at the end. */
  hp: number[];
}

export function isAllPlainRows({ statistics }: Encounter): boolean {
  return statistics.every(isPlainRow);
}

export function defaultTargeting(encounter: Encounter): Targeting {
  return isAllPlainRows(encounter) ? 'random' : 'usual';
}

/** The fight that a seed gives. Undefined if it is past the limit on events. */
export function playFight(encounter: Encounter, targeting: Targeting, seed: string): PlayedFight | undefined {
  const fight = new Fight(encounter, targeting);
  const rounds: FightEvent[][] = [];
  let events = 0;
  const listener = (event: FightEvent, round: number): 'stop' | undefined => {
    while (rounds.length <= round) rounds.push([]);
    rounds[round].push(event);
    events++;
    return events > MAX_ATTACKS ? 'stop' : undefined;
  };
  fight.play(seededDice(seed, 'fight'), { listener });
  return events > MAX_ATTACKS ? undefined : { rounds, hp: fight.fighters.map(({ hp }) => hp) };
}
