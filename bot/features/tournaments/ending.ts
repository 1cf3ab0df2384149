// What a members' tournament adds to its last message.
import { count, ordinal, shorten } from '../../../core/text/words.js';
import { seasonPoints } from '../../../core/wizards/tournament/season-points.js';
import { SHORT_NAME_LENGTH } from '../../games/live-steps.js';
import type { Button } from '../../messages/buttons.js';
import { BLANK, md, type MessageLine } from '../../messages/markdown.js';
import { finishedGameOf } from '../../members/game-setup.js';
import { seasonTable } from '../../members/season.js';
import { type FinishedTournament, type Server, withTournament } from '../../members/server.js';
import { SIGN_UP_BUTTONS } from './buttons.js';
import { rightPicks } from './picks.js';
import type { SignUp } from './sign-up.js';

const NAMED = 8;
/** Play again enters everyone without asking, and they are pinged for their matches. That suits only a group of friends. */
const MAX_TO_PLAY_AGAIN = 8;

/** Undefined if it has no result. */
export function finishedTournamentOf(
  signUp: SignUp,
  at: number,
): Omit<FinishedTournament, 'season'> | undefined {
  const game = finishedGameOf(signUp, at);
  const matches = signUp.setup?.result?.matches ?? [];
  return (
    game && {
      ...game,
      name: signUp.name,
      counts: signUp.counts === true,
      entrants: game.entrants.map((one) => ({
        ...one,
        points: seasonPoints(one.place, game.entrants.length),
      })),
      matches,
      picks: rightPicks(signUp.picks, matches),
    }
  );
}

function movement(before: number | undefined, after: number): string {
  if (before === undefined) return ', a newcomer';
  return before === after ? '' : `, ${before > after ? 'up' : 'down'} ${Math.abs(before - after)}`;
}

/** The points that each gained, and where that leaves them. Past the first few, they are told by place. */
export function pointsLines(finished: Omit<FinishedTournament, 'season'>, server: Server): MessageLine[] {
  const earlier = { ...server, tournaments: server.tournaments.filter(({ id }) => id !== finished.id) };
  const before = seasonTable(earlier);
  const after = seasonTable(withTournament(earlier, finished));
  const ranked = finished.entrants.toSorted((x, y) => x.place - y.place);
  const named = ranked.slice(0, NAMED).flatMap(({ owner, wizard, points }) => {
    const row = after.find((one) => one.owner === owner);
    if (!row) return [];
    const moved =
      before.length > 0 ? movement(before.find((one) => one.owner === owner)?.place, row.place) : '';
    return md`**+${points}** ${shorten(wizard, SHORT_NAME_LENGTH)}: now ${ordinal(row.place)}, with ${count(row.points, 'point')}${moved}`;
  });
  const rest = new Set(ranked.slice(NAMED).map(({ place, points }) => `+${points} for ${ordinal(place)}`));
  return [
    md`📈 **The table of season ${server.season}**`,
    ...named,
    ...(rest.size > 0 ? [md`-# The others: ${[...rest].join(', ')}. \`/standings\` has your place.`] : []),
    BLANK,
  ];
}

export function playAgainButtons({ id, setup, chosenFormat }: SignUp): Button[] {
  const button: Button = {
    label: 'Play again',
    id: SIGN_UP_BUTTONS.again.write({ id, format: chosenFormat ?? '' }),
    look: 'Primary',
  };
  return (setup?.players.length ?? Infinity) <= MAX_TO_PLAY_AGAIN ? [button] : [];
}
