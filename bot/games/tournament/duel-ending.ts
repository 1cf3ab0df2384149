import type { Tournament } from '../../../core/tournament/tournament.js';
import { md, type MessageLine, owned } from '../../format/markdown.js';
import type { Draft } from '../../format/post.js';
import type { Cast } from '../cast.js';

/** "Zed leads 2–1". */
export function scoreLine(names: string[], score: number[]): MessageLine {
  const [high, low] = [Math.max(...score), Math.min(...score)];
  return high === low
    ? md`Level at ${high}–${low}.`
    : md`${names[score.indexOf(high)]} leads ${high}–${low}.`;
}

/** A duel between members ends in a few lines, since its own message has just told how it went. */
export function duelEnding(
  { competitors, battles: [{ winner }] }: Tournament,
  cast: Cast & { kind: 'duel' },
): Draft {
  const names = competitors.map(({ name }) => name);
  const score = cast.score.map((wins, side) => wins + Number(side === winner));
  const isRun = cast.score.some((wins) => wins > 0);
  return {
    head: [
      winner === null
        ? md`🤝 **The duel is a draw.**`
        : md`🏆 ${owned(names[winner], cast.owners[winner])} wins the duel.`,
    ],
    body: isRun ? [scoreLine(names, score)] : [],
    foot: [md`-# Make your wizard your own with \`/wizard\`.`],
    buttons: [{ label: 'Rematch', id: cast.rematch, look: 'Primary' }],
    overflowName: 'duel.txt',
  };
}
