import { SIDES } from '../duel/competitor.js';
import type { WinChances } from '../duel/odds/win-chances.js';
import type { BattleReplay } from '../duel/tournament.js';
import type { Session } from '../party/session.js';

/** A value after a round. Round 0 is the start. */
export type Point = [round: number, value: number];

/** Lines in the palette's order. It holds numbers only, so no user's text can reach a picture. */
export interface Chart {
  measure: 'Hit points' | 'Win chance (%)';
  rounds: number;
  lines: Point[][];
}

export function battleChart({ pairing, rounds }: BattleReplay): Chart {
  const lines = SIDES.map((side): Point[] => [
    [0, pairing[side].hp],
    ...rounds.map(({ number, after }): Point => [number, Math.max(0, after[side].hp)]),
  ]);
  return { measure: 'Hit points', rounds: rounds.length, lines };
}

export function winChanceChart(chances: WinChances): Chart {
  const lines = SIDES.map((side) => chances.map((both, round): Point => [round, 100 * both[side]]));
  return { measure: 'Win chance (%)', rounds: chances.length - 1, lines };
}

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
