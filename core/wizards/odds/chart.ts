import type { Chart, Point } from '../../chart/chart.js';
import { SIDES } from '../duel/competitor.js';
import type { WinChances } from './win-chances.js';

export function winChanceChart(chances: WinChances): Chart {
  const lines = SIDES.map((side) => chances.map((both, round): Point => [round, 100 * both[side]]));
  return { measure: 'Win chance (%)', rounds: chances.length - 1, lines };
}
