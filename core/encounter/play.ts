import { seededDice } from '../dice.js';
import { MAX_ATTACKS } from '../limits.js';
import type { Creature, Targeting } from './creature.js';
import type { FightEvent } from './events.js';
import { Fight } from './fight.js';

export interface PlayedFight {
  rounds: FightEvent[][];
  /** Everyone's hit points at the end. */
  hp: number[];
}

/** The fight that a seed gives. Undefined if it is past the limit on events. */
export function playFight(
  creatures: Creature[],
  targeting: Targeting,
  seed: string,
): PlayedFight | undefined {
  const fight = new Fight(creatures, targeting);
  const rounds: FightEvent[][] = [];
  let events = 0;
  fight.play(seededDice(seed, 'fight'), (event, round) => {
    (rounds[round] ??= []).push(event);
    return ++events <= MAX_ATTACKS;
  });
  return events > MAX_ATTACKS ? undefined : { rounds, hp: fight.fighters.map(({ hp }) => hp) };
}
