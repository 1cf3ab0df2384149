import type { UseLimit } from './creature.js';
/** Gives each limit its position. Limits with one pool share it. */
export class UsePools {
  readonly limits: (UseLimit & { name: string })[] = [];

  positionOf(name: string, limit: UseLimit | undefined): number {
    if (!limit) return -1;
    const { pool = name, uses, recharge, isPerRound } = limit;
    const known = this.limits.findIndex((other) => other.name === pool);
    return known === -1 ? this.limits.push({ name: pool, uses, recharge, isPerRound }) - 1 : known;
  }
}
