import type { ChanceBar } from '../text/report.js';
import { paint } from './palette.js';

const WIDTH = 480;
const MARGIN = 20;
const ROW_HEIGHT = 58;
const COLOURS = { good: paint(2).colour, bad: paint(4).colour };

const escaped = (text: string): string => text.replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Chances as bars. Their words are drawn, so they must be our own. */
export function drawBars(bars: ChanceBar[], colours: { text: string; background: string }): string {
  const height = MARGIN + ROW_HEIGHT * bars.length;
  const full = WIDTH - 2 * MARGIN;
  const rows = bars.map(({ label, text, chance, isGood }, row) => {
    const top = MARGIN + ROW_HEIGHT * row;
    const bar = (width: number, look: string): string =>
      `<rect x="${MARGIN}" y="${top + 24}" width="${width.toFixed(1)}" height="14" rx="3" ${look}/>`;
    return [
      `<text x="${MARGIN}" y="${top + 15}">${escaped(label)}</text>`,
      `<text x="${WIDTH - MARGIN}" y="${top + 15}" text-anchor="end">${escaped(text)}</text>`,
      bar(full, 'opacity="0.15"'),
      bar(Math.max(2, full * chance), `fill="${isGood ? COLOURS.good : COLOURS.bad}"`),
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="DejaVu Sans" font-size="18" fill="${colours.text}">`,
    `<rect width="${WIDTH}" height="${height}" fill="${colours.background}"/>`,
    ...rows,
    '</svg>',
  ].join('');
}
