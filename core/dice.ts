import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import xor128 from 'seedrandom/lib/xor128.js';

/** A whole number from 1 to `sides`. */
export type Dice = (sides: number) => number;

const TWO_TO_32 = 2 ** 32;

/** The dice of one stream of a seed. Streams with different labels are independent. */
export function seededDice(seed: string, ...labels: (string | number)[]): Dice {
  // xor128 mixes its seed linearly, so similar seeds would give related rolls without the hash.
  const next = xor128(bytesToHex(sha256(JSON.stringify([seed, ...labels])))).int32;

  return (sides) => {
    for (;;) {
      const draw = next();
      // Lemire's method: redrawing on the lowest remainders makes every face exactly as likely.
      const remainder = Math.imul(draw, sides) >>> 0;
      if (remainder >= sides || remainder >= TWO_TO_32 % sides) {
        return (((draw >>> 0) * (sides / TWO_TO_32)) | 0) + 1;
      }
    }
  };
}
