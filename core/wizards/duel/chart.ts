import { type Chart, hitPointChart, type Point } from '../../chart/chart.js';
import { SIDES } from './competitor.js';
import type { BattleReplay } from './events.js';

export function hitPointLines({ pairing, rounds }: BattleReplay): Point[][] {
  return SIDES.map((side): Point[] => [
    [0, pairing[side].hp],
    ...rounds.map(({ number, after }): Point => [number, Math.max(0, after[side].hp)]),
  ]);
}

export function battleChart(replay: BattleReplay): Chart {
  return hitPointChart(hitPointLines(replay), replay.rounds.length);
}
