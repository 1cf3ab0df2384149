import { league } from '../../../core/wizards/tournament/formats/league.js';
import { MINUTE_MS } from '../../durations.js';
import { formatFor, type MembersFormat } from './format.js';

/** From the benchmark of live knockouts: a match of fair wizards, a stage's own message, and a face-off. */
const MINUTES = { match: 0.46, stage: 0.12, faceOff: 0.2 };
const MOST_MATCHES_SHOWN = 31;
const MOST_FACE_OFFS = 7;

/** How long a tournament of that many usually takes. */
export function usualMinutes(entrants: number, chosen: MembersFormat | undefined): number {
  if (formatFor(chosen, entrants) === 'league')
    return Math.ceil(MINUTES.match * (league.tableBattles(entrants) + 1) + MINUTES.faceOff);
  return Math.ceil(
    MINUTES.match * Math.min(MOST_MATCHES_SHOWN, entrants - 1) +
      MINUTES.faceOff * Math.min(MOST_FACE_OFFS, entrants - 1) +
      MINUTES.stage * Math.log2(entrants),
  );
}

/** A length that it seldom passes. */
export function longestMs(entrants: number, chosen: MembersFormat | undefined): number {
  return (1.2 * usualMinutes(Math.max(2, entrants), chosen) + 1) * MINUTE_MS;
}
