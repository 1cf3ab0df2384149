import type { Chart, Point } from '../chart/chart.js';
import { SIDES } from './competitor.js';
import type { BattleReplay } from './events.js';

export function battleChart({ pairing, rounds }: BattleReplay): Chart {
  const lines = SIDES.map((side): Point[] => [
    [0, pairing[side].hp],
    ...rounds.map(({ number, after }): Point => [number, Math.max(0, after[side].hp)]),
  ]);
  return { measure: 'Hit points', rounds: rounds.length, lines };
}
