import type { Dice } from '../../dice.js';
import { Arena } from '../battle.js';
import type { Pairing } from '../competitor.js';
import type { Chances } from './solve.js';

/** A 95% interval, low then high. */
export type Interval = [number, number];

export interface Sample extends Chances {
  samples: number;
  interval: Record<'winA' | 'winB' | 'draw', Interval>;
}

const Z_95 = 1.959964;
const INTERVAL_PRECISION = 1e6;

/** Wilson's interval, which stays honest for a few battles and for chances near 0 or 1. */
export function wilsonInterval(successes: number, trials: number): Interval {
  const centre = (successes + Z_95 ** 2 / 2) / (trials + Z_95 ** 2);
  const half =
    (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + Z_95 ** 2 / 4)) / (trials + Z_95 ** 2);
  return [
    Math.max(0, Math.floor((centre - half) * INTERVAL_PRECISION) / INTERVAL_PRECISION),
    Math.min(1, Math.ceil((centre + half) * INTERVAL_PRECISION) / INTERVAL_PRECISION),
  ];
}

/** Plays battles silently, one after another on the same dice, for as long as `goOn` says. At least one. */
export function samplePairing(
  pairing: Pairing,
  dice: Dice,
  goOn: (battles: number, rounds: number) => boolean,
): Sample {
  const [WIN_A, WIN_B, DRAW] = [0, 1, 2];
  const arena = new Arena(pairing);
  const tally = [0, 0, 0];
  let samples = 0;
  let rounds = 0;
  do {
    const outcome = arena.play(dice);
    tally[outcome.winner ?? DRAW]++;
    rounds += outcome.rounds;
  } while (goOn(++samples, rounds));

  const interval = (result: number): Interval => wilsonInterval(tally[result], samples);
  return {
    winA: tally[WIN_A] / samples,
    winB: tally[WIN_B] / samples,
    draw: tally[DRAW] / samples,
    meanRounds: rounds / samples,
    samples,
    interval: { winA: interval(WIN_A), winB: interval(WIN_B), draw: interval(DRAW) },
  };
}

/** The work of one played round, in the solver's units: each line may cost a roll. */
export function workPerRound(pairing: Pairing): number {
  return pairing.reduce(
    (work, { attacks, heals, environmentals, wimpyChances }) =>
      work + 1.5 * (attacks.length + heals.length + environmentals.length + wimpyChances.length),
    10,
  );
}
