import { playTournament } from '../../core/api/play.js';
import { labelsOf } from '../discord/audience.js';
import { file } from '../support/files.js';
import { valueOf } from '../support/rosters.js';

/** Three battles of 3 to 6 rounds: a missile always hits, for 2 or 3. */
export const ROSTER = file(
  'Name: Ann\nPOW: 8\nDEF: 1\nHP: 9\nName: Bo\nPOW: 8\nDEF: 1\nHP: 10\nName: Cy\nPOW: 8\nDEF: 1\nHP: 11\n',
  'roster.txt',
);
export const SEED = 'harness';
export const TOURNAMENT = valueOf(playTournament(ROSTER, { seed: SEED }));
export const ALL_ROUNDS = labelsOf(TOURNAMENT);
