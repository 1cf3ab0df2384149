import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import xor128 from 'seedrandom/lib/xor128.js';

export interface Dice {
  /** A whole number from 1 to `sides`. */
  roll(sides: number): number;
}

/** Seeded by seedrandom's xor128 and stepped here: a call through its closure slows sampling. */
class SeededDice implements Dice {
  private x = 0;
  private y = 0;
  private z = 0;
  private w = 0;

  constructor(key: string) {
    Object.assign(this, xor128(key, { state: true }).state());
    // The generator runs one draw ahead, so that a roll need not wait for its own step.
    this.roll(1);
  }

  roll(sides: number): number {
    const { x, w } = this;
    const t = x ^ (x << 11);
    this.x = this.y;
    this.y = this.z;
    this.z = w;
    this.w = w ^ (w >>> 19) ^ t ^ (t >>> 8);
    if (Math.imul(w, sides) >>> 0 < sides && this.isSurplus(w, sides)) return this.roll(sides);
    return (((w >>> 0) * (sides * 2 ** -32)) | 0) + 1;
  }

  /** Lemire's test: drawing again after the few lowest remainders makes every face exactly as likely. */
  private isSurplus(draw: number, sides: number): boolean {
    return Math.imul(draw, sides) >>> 0 < 2 ** 32 % sides;
  }
}

/** The dice of one stream of a seed. Streams with different labels are independent. */
export function seededDice(seed: string, ...labels: (string | number)[]): Dice {
  // xor128 mixes its seed linearly, so similar seeds would give related rolls without the hash.
  return new SeededDice(bytesToHex(sha256(JSON.stringify([seed, ...labels]))));
}
