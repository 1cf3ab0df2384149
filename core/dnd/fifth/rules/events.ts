import type { Condition } from './conditions.js';
import type { Ability } from './effects.js';

export type AttackResult = 'natural 1' | 'miss' | 'hit' | 'critical hit';
export type DeathSaveResult = 'success' | 'failure' | 'stable' | 'dies' | 'gets up';

/** Damage as it was taken, and the defence that changed it. */
export interface Taken {
  damage: number;
  defence?: 'resisted' | 'immune' | 'vulnerable';
}

/**
 * What happened in a fight. `source` names the action, spell or trait. `target` is whose hit points it is about, and `targetHp`
 * is what they are afterwards. A `roll` includes its bonus.
 */
export type FightEvent = { actor: number; target: number; targetHp: number; source: string } & (
  | {
      kind: 'uses';
      how: 'spell' | 'legendary' | 'area' | 'feature' | 'lasting spell';
      /** Set if a spell is cast above its own level. */
      slot?: number;
      damage?: number;
      dc?: number;
    }
  | ({
      kind: 'attack';
      roll: number;
      armorClass: number;
      result: AttackResult;
      edge?: 'advantage' | 'disadvantage';
      /** The traits that added to the damage. */
      extras?: string[];
      /** The target's reaction, which turned it aside or softened it. */
      answer?: string;
    } & Taken)
  /** It has no roll if a condition made it fail. */
  | ({ kind: 'save'; ability?: Ability; roll?: number; dc: number; isSaved: boolean } & Partial<Taken>)
  | ({ kind: 'damage' } & Taken)
  | { kind: 'drops' }
  | { kind: 'heals'; amount: number; getsUp: boolean }
  | { kind: 'regenerates'; amount: number }
  | { kind: 'recharges' }
  | { kind: 'condition'; conditions: Condition[] }
  | { kind: 'condition ends'; conditions: Condition[] }
  | { kind: 'loses turn'; condition: Condition }
  | {
      kind: 'trait';
      does: 'saves' | 'stays up' | 'counters' | 'fails to counter';
    }
  | { kind: 'loses concentration' }
  | { kind: 'death save'; roll: number; result: DeathSaveResult }
  | { kind: 'killed' }
);
