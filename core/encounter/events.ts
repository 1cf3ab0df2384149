/** What happened in a fight. `target` is whose hit points it is about, and `targetHp` is what they are afterwards. */
export type FightEvent = { actor: number; target: number; targetHp: number } & (
  | { kind: 'regenerates'; amount: number }
  | { kind: 'heals' }
  | { kind: 'recharges' }
  | { kind: 'uses area'; damage: number }
  /** `roll` includes the bonus, here and in an attack. */
  | { kind: 'save'; roll: number; isSaved: boolean; damage: number }
  | { kind: 'attack'; strike: number; roll: number; result: AttackResult; damage: number }
);

export type AttackResult = 'natural 1' | 'miss' | 'hit' | 'critical hit';

export function knocksDown(event: FightEvent): boolean {
  return (event.kind === 'attack' || event.kind === 'save') && event.targetHp === 0;
}
