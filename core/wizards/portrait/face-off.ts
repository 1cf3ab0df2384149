import { fitted } from '../../chart/fitted-text.js';
import { paint } from '../../chart/palette.js';
import { type Competitor, SIDES } from '../duel/competitor.js';
import { figure } from './portrait.js';
import { INK } from './shapes.js';

const HALF = 130;
const HEIGHT = 128;
const FONT_SIZE = 12;

/** Two wizards who face each other, each on its side's colour and over its label. */
export function drawFaceOff(wizards: readonly Competitor[], labels: string[]): string {
  const halves = SIDES.map((side) => {
    const { colour } = paint(side);
    const transform = side === 0 ? '1 0 0 1 12 4' : `-1 0 0 1 ${2 * HALF - 12} 4`;
    const label = fitted(labels[side], HALF - 10, FONT_SIZE);
    return [
      `<rect x="${side * HALF}" width="${HALF}" height="${HEIGHT}" fill="${colour}"/>`,
      `<g transform="matrix(${transform})">${figure(wizards[side], colour)}</g>`,
      `<rect x="${side * HALF}" y="104" width="${HALF}" height="24" fill="${INK}"/>`,
      `<text x="${(side + 0.5) * HALF}" y="120">${label}</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * HALF} ${HEIGHT}" font-family="DejaVu Sans" font-size="${FONT_SIZE}" text-anchor="middle" fill="#fff">`,
    ...halves,
    `<circle cx="${HALF}" cy="54" r="14" fill="${INK}"/><text x="${HALF}" y="58">vs</text></svg>`,
  ].join('');
}
