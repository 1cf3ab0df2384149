import type { Dice } from '../../dice.js';
import { Arena } from '../duel/battle.js';
import type { Pairing } from '../duel/competitor.js';
import { type Interval, wilsonInterval } from '../../sampling/interval.js';
import type { Chances } from './solver/solve.js';

export interface Sample extends Chances {
  samples: number;
  interval: Record<'winA' | 'winB' | 'draw', Interval>;
}

/** Plays battles silently, one after another on the same dice, for as long as `goOn` says. At least one. */
export function samplePairing(
  pairing: Pairing,
  dice: Dice,
  goOn: (battles: number, rounds: number) => boolean,
): Sample {
  const WIN_A = 0;
  const WIN_B = 1;
  const DRAW = 2;
  const arena = new Arena(pairing);
  const tally = [0, 0, 0];
  let samples = 0;
  let rounds = 0;
  do {
    const outcome = arena.play(dice);
    tally[outcome.winner ?? DRAW]++;
    rounds += outcome.rounds;
    samples++;
  } while (goOn(samples, rounds));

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

function spellLinesIn(pairing: Pairing): number {
  return pairing.reduce(
    (lines, { attacks, heals, environmentals, wimpyChances }) =>
      lines + attacks.length + heals.length + environmentals.length + wimpyChances.length,
    0,
  );
}

/** The work of one played round, in the solver's units: each line may cost a roll. */
export function workPerRound(pairing: Pairing): number {
  return 10 + 1.5 * spellLinesIn(pairing);
}

/** The work before a pairing's first battle: its actions are listed again below each threshold of healing. */
export function workToSetUpSampling(pairing: Pairing): number {
  return 3 * spellLinesIn(pairing) ** 2;
}
