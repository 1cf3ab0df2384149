// The bracket as a picture for a phone. Each name stands once, and its line runs to the right for as long as it wins.
import { fitted } from '../../chart/fitted-text.js';
import type { Stage } from './bracket.js';

const MAX_STAGES = 4;
const WIDTH = 400;
const TOP = 62;
const ROW = 26;
const NAME_END = 222;
const FONT_SIZE = 17;
const GOLD = '#f0b232';

/** Of a large field, the last 16. `labelOf` is given a position in the roster. */
export function drawBracket(
  allStages: Stage[],
  labelOf: (position: number) => string,
  colours: { text: string; background: string },
): string {
  const stages = allStages.slice(-MAX_STAGES);
  const champion = stages[stages.length - 1].matches[0].winner;
  const entrants = stages[0].seats.filter((seat) => seat !== null);
  const step = (WIDTH - 12 - NAME_END) / (stages.length + 0.5);
  const height = TOP + ROW * entrants.length;

  const words = (x: number, y: number, text: string, look: string): string =>
    `<text x="${x}" y="${y}" ${look}>${text}</text>`;
  const line = (position: number, path: string, goesOn: boolean): string =>
    `<path d="${path}" fill="none" stroke-linejoin="round" stroke="${position === champion ? GOLD : colours.text}" ${goesOn ? `stroke-width="${position === champion ? 3.5 : 2}"` : 'stroke-dasharray="2 3" opacity="0.6"'}/>`;

  const ends = new Map(
    entrants.map((position, row) => [position, { x: NAME_END + 6, y: TOP + ROW * row + 6 }]),
  );
  const parts = [...ends].map(([position, { y }]) =>
    words(
      NAME_END,
      y + 6,
      fitted(labelOf(position), NAME_END - 12, FONT_SIZE),
      `text-anchor="end" fill="${position === champion ? GOLD : colours.text}"`,
    ),
  );
  stages.forEach(({ matches, seats }, index) => {
    const x = NAME_END + step * (index + 1);
    const heading = { 2: 'F', 4: 'SF', 8: 'QF' }[seats.length] ?? String(seats.length);
    parts.push(
      words(x, TOP - 12, heading, `text-anchor="middle" font-size="13" opacity="0.7" fill="${colours.text}"`),
    );
    for (const { a, b, winner } of matches) {
      const [won, lost] = [winner, winner === a ? b : a].map((position) => ({
        position,
        x: 0,
        y: 0,
        ...ends.get(position),
      }));
      const y = (won.y + lost.y) / 2;
      parts.push(
        ...[lost, won].map((from) =>
          line(from.position, `M${from.x} ${from.y}H${x}V${y}${from === won ? 'h6' : ''}`, from === won),
        ),
      );
      ends.set(winner, { x, y });
    }
  });
  const { x, y } = { x: 0, y: 0, ...ends.get(champion) };
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="DejaVu Sans" font-size="${FONT_SIZE}">`,
    `<rect width="${WIDTH}" height="${height}" fill="${colours.background}"/>`,
    words(
      WIDTH / 2,
      26,
      `★ ${fitted(labelOf(champion), WIDTH - 60, FONT_SIZE)}`,
      `text-anchor="middle" fill="${GOLD}"`,
    ),
    ...parts,
    line(champion, `M${x} ${y}H${WIDTH - 16}`, true),
    `<circle cx="${WIDTH - 14}" cy="${y}" r="6" fill="${GOLD}"/></svg>`,
  ].join('');
}
