import type { Chart, Point } from '../chart/chart.js';
import type { Session } from './session.js';

/** Only changes get points, so the chart grows with the attacks. The line of the dead ends where they fell. */
export function sessionChart({ characters, rounds }: Session): Chart {
  const lines = characters.map(({ hp }): Point[] => [[0, hp]]);
  const fellIn = new Map<number, number>();
  rounds.forEach((round, index) => {
    for (const { target, targetHp, result, kills } of round) {
      if (result !== 'landed' || fellIn.has(target)) continue;
      const line = lines[target];
      const [lastRound, lastHp] = line[line.length - 1];
      if (lastRound === index + 1) line.pop();
      else if (lastRound < index) line.push([index, lastHp]);
      line.push([index + 1, targetHp]);
      if (kills) fellIn.set(target, index);
    }
  });
  lines.forEach(
    (line, position) => fellIn.has(position) || line.push([rounds.length, line[line.length - 1][1]]),
  );
  return { measure: 'Hit points', rounds: rounds.length, lines };
}
