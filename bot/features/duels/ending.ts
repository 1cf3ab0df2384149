import type { Tournament } from '../../../core/wizards/tournament/tournament.js';
import { md, type MessageLine } from '../../messages/markdown.js';
import type { PostDraft } from '../../messages/post.js';
import { type FinishedDuel, RATED_DUELS_A_DAY } from '../../members/duel-log.js';
import { DUEL_BUTTONS } from './buttons.js';
import { type Challenge, scoreAfter } from './challenge.js';
import { scoreLine } from './messages.js';

function ratingLines(names: string[], { ratings, entrants }: FinishedDuel): MessageLine[] {
  if (entrants.some(({ owner }) => owner === null)) return [];
  if (!ratings)
    return [
      md`-# The ratings do not change: only a pair's first ${RATED_DUELS_A_DAY} duels of a day move them.`,
    ];
  const [before, after] = ratings.map((both) => both.map(Math.round));
  return names.map((name, side) => {
    const moved = after[side] - before[side];
    return md`${moved < 0 ? '📉' : '📈'} ${name}: rating **${after[side]}** (${moved < 0 ? '−' : '+'}${Math.abs(moved)})`;
  });
}

/** It names no winner, since the duel's own message has just done so. */
export function duelEnding(
  challenge: Challenge,
  { competitors }: Tournament,
  recorded: FinishedDuel | undefined,
): PostDraft {
  const names = competitors.map(({ name }) => name);
  return {
    head: [],
    body: [
      ...(challenge.score.some(Boolean) ? [scoreLine(names, scoreAfter(challenge))] : []),
      ...(recorded ? ratingLines(names, recorded) : []),
    ],
    foot: challenge.needsHint ? [md`-# Make your wizard your own with \`/wizard\`.`] : [],
    buttons: [{ label: 'Rematch', id: DUEL_BUTTONS.rematch.write(challenge), look: 'Primary' }],
    overflowName: 'duel.txt',
  };
}
