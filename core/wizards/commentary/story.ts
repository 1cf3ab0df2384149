// A match in one line, for those that are not shown round by round.
import { count } from '../../text/words.js';
import { otherSide } from '../duel/competitor.js';
import type { Match } from '../tournament/bracket.js';
import { narrateHowMatchEnded } from '../tournament/narrate.js';
import { replayBattle, type Tournament } from '../tournament/tournament.js';

/** As shares of full hit points. */
const FAR_BEHIND = 0.3;
const NEARLY_DOWN = 0.15;

/** It follows "Ann beat Bo". `fit` shortens a spell's name. */
export function narrateStory(tournament: Tournament, match: Match, fit: (spell: string) => string): string {
  const draws = narrateHowMatchEnded(tournament, match);
  const { pairing, rounds, outcome } = replayBattle(tournament, match.battles[match.battles.length - 1]);
  const { winner } = outcome;
  const last = rounds.at(-1);
  if (winner === null || !last) return draws;
  const blow = last.events[last.events.length - 1];
  if (!('damage' in blow)) return `, who fled in round ${last.number}${draws === '' ? '' : `,${draws}`}`;

  const loser = otherSide(winner);
  const left = last.after[winner].hp;
  const wasBehind = rounds.some(
    ({ after }) => after[loser].hp / pairing[loser].hp - after[winner].hp / pairing[winner].hp >= FAR_BEHIND,
  );
  const how = `${draws}: ${fit(blow.spell)} for ${blow.damage} in round ${last.number}`;
  if (wasBehind) return `${how}, from far behind`;
  if (left === pairing[winner].hp) return `${how}, unhurt`;
  return `${how}, with ${left <= NEARLY_DOWN * pairing[winner].hp ? 'only ' : ''}${count(left, 'HP', 'HP')} left`;
}
