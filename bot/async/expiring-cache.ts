import { LRUCache } from 'lru-cache';

/** A map whose entries are deleted after `lifeMs`. Past `maxSize`, those used longest ago go first. */
export function expiringCache<Value extends {}>(
  lifeMs: number,
  maxSize: number,
  sizeOf: (value: Value) => number = () => 1,
): LRUCache<string, Value> {
  return new LRUCache({ ttl: lifeMs, ttlAutopurge: true, maxSize, sizeCalculation: sizeOf });
}
