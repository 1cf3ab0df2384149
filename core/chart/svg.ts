import { withCommas } from '../text/words.js';
import type { Chart, Point } from './chart.js';
import { DASHES, paint, PALETTE } from './palette.js';
import { Scale } from './scale.js';

export interface Canvas {
  width: number;
  height: number;
  /** A picture needs its own colours. On a page, the chart takes those around it. */
  colours?: { text: string; background: string };
}

export interface Drawing {
  svg: string;
  /** Where a round is across the drawing, and the reverse. */
  xOf: (round: number) => number;
  roundAt: (x: number) => number;
}

const MARGIN = { top: 30, right: 16, bottom: 42 };
const DIGIT_WIDTH = 8;

/** Keeps the lowest and highest point of each pixel's width, which is all that can be seen. */
function thin(points: Point[], pixels: number): Point[] {
  const perPixel = Math.ceil(points.length / pixels);
  if (perPixel <= 2) return points;
  const kept = [points[0]];
  for (let start = 0; start < points.length; start += perPixel) {
    const byValue = points.slice(start, start + perPixel).sort((p, q) => p[1] - q[1]);
    kept.push(...[byValue[0], byValue[byValue.length - 1]].sort((p, q) => p[0] - q[0]));
  }
  return [...kept, points[points.length - 1]];
}

export function drawChart(
  { measure, rounds, lines, paints = [...lines.keys()], dashes }: Chart,
  { width, height, colours }: Canvas,
): Drawing {
  const values = lines.flatMap((points) => points.map(([, value]) => value));
  const lowest = values.reduce((least, value) => Math.min(least, value), 0);
  const highest = values.reduce((most, value) => Math.max(most, value), measure === 'Hit points' ? 1 : 100);
  const y = new Scale([lowest, highest], [height - MARGIN.bottom, MARGIN.top]);
  const yTicks = y.ticks(Math.round(height / 60));
  const roundLabelWidth = DIGIT_WIDTH * withCommas(rounds).length;
  const left = 16 + DIGIT_WIDTH * Math.max(3, ...yTicks.map((tick) => withCommas(tick).length));
  // Room for half of the last round's label.
  const right = width - Math.max(MARGIN.right, roundLabelWidth / 2 + 2);
  const x = new Scale([0, Math.max(1, rounds)], [left, right]);

  const text = (atX: number, atY: number, anchor: string, words: string): string =>
    `<text x="${atX.toFixed(1)}" y="${atY.toFixed(1)}" text-anchor="${anchor}" fill="currentColor">${words}</text>`;
  const rule = (tick: number): string =>
    `<path d="M${left} ${y.pixelOf(tick).toFixed(1)}H${right}" stroke="currentColor" opacity="${tick === 0 ? 0.6 : 0.15}"/>`;
  const shape = (points: Point[]): string =>
    `M${points.map(([round, value]) => [x.pixelOf(round), y.pixelOf(value)].map((pixel) => Number(pixel.toFixed(1))).join()).join('L')}`;
  const stroke = (line: number, isOnTop: boolean): string => {
    const points = lines[line];
    const position = paints[line];
    const dash = dashes?.[line] ? ` stroke-dasharray="${DASHES[dashes[line]]}"` : '';
    // Of two lines, the one underneath is the wider, so that both show where they are equal.
    const thickness = lines.length === 2 ? (isOnTop ? 2 : 5) : 2.5;
    const look = position < PALETTE.length ? `stroke-width="${thickness}"` : 'stroke-width="1" opacity="0.5"';
    const [lastRound, lastValue] = points[points.length - 1];
    const { colour } = paint(position);
    const end = `<circle cx="${x.pixelOf(lastRound).toFixed(1)}" cy="${y.pixelOf(lastValue).toFixed(1)}" r="3.5" fill="${colour}"/>`;
    return `<path d="${shape(thin(points, width))}" fill="none" stroke="${colour}" stroke-linejoin="round" ${look}${dash}/>${position < PALETTE.length ? end : ''}`;
  };

  const own = colours ? ` color="${colours.text}" font-family="DejaVu Sans"` : '';
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-size="13"${own}>`,
    colours ? `<rect width="${width}" height="${height}" fill="${colours.background}"/>` : '',
    text(8, 17, 'start', measure),
    ...yTicks.map((tick) => rule(tick) + text(left - 8, y.pixelOf(tick) + 4, 'end', withCommas(tick))),
    ...x
      .ticks(Math.floor((right - left) / Math.max(60, 2 * roundLabelWidth)))

      .map((tick) => text(x.pixelOf(tick), height - 24, 'middle', withCommas(tick))),
    text((left + right) / 2, height - 6, 'middle', 'Round'),
    // The last in the palette first, so that the coloured lines lie over the grey ones.
    ...[...lines.keys()]
      .sort((p, q) => paints[q] - paints[p])
      .map((line, layer) => stroke(line, layer === lines.length - 1)),
    '</svg>',
  ];
  return {
    svg: parts.join(''),
    xOf: (round) => x.pixelOf(round),
    roundAt: (at) => Math.round(x.valueAt(at)),
  };
}
