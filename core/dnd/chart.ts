import { type Chart, hitPointChart, type Point } from '../chart/chart.js';
import { PALETTE } from '../chart/palette.js';
import type { HitPointHistory } from './replay.js';

/** Each character's place in the palette. Its colours go to those who last longest, in file order, and the rest are grey. */
export function sessionPaints({ rounds, hp }: HitPointHistory): number[] {
  const fallen = rounds.flat().flatMap(({ kills, target }) => (kills ? [target] : []));
  const isFallen = new Set(fallen);
  const standing = [...hp.keys()].filter((position) => !isFallen.has(position)).sort((x, y) => hp[y] - hp[x]);
  const coloured = [...standing, ...fallen.reverse()].slice(0, PALETTE.length).sort((x, y) => x - y);
  return hp.map((_, position) => (coloured.includes(position) ? coloured.indexOf(position) : PALETTE.length));
}

/** Only changes get points, so the chart grows with the attacks. The line of the dead ends where they fell. */
export function sessionChart(session: HitPointHistory): Chart {
  const { characters, rounds } = session;
  const lines = characters.map(({ hp }): Point[] => [[0, hp]]);
  const fellIn = new Map<number, number>();
  rounds.forEach((round, index) => {
    for (const { target, targetHp, falls, kills } of round) {
      const line = lines[target];
      const [lastRound, lastHp] = line[line.length - 1];
      if (targetHp === lastHp || fellIn.has(target)) continue;
      if (lastRound === index + 1) line.pop();
      else if (lastRound < index) line.push([index, lastHp]);
      // Someone who gets up again in the same round would otherwise never be seen at 0.
      if (falls && !kills) line.push([index + 0.5, targetHp]);
      line.push([index + 1, targetHp]);
      if (kills) fellIn.set(target, index);
    }
  });
  lines.forEach(
    (line, position) => fellIn.has(position) || line.push([rounds.length, line[line.length - 1][1]]),
  );
  return { ...hitPointChart(lines, rounds.length), paints: sessionPaints(session) };
}
