import type { Statistics } from '../rules/creature.js';

/** A creature's row, line or stat block, before its copies are made. */
export interface CreatureSource {
  line: number;
  name: string;
  /** Its name is its class's or its monster's, so others may share it, and all are then numbered. */
  isUnnamed?: true;
  /** Undefined if no count was given. */
  copies: number | undefined;
  className: string;
  /** At the start, if that is not its maximum. */
  hp?: number;
  team: string | undefined;
  statistics: Statistics;
}
