import { seededDice } from '../../dice.js';
import {
  FightTally,
  MAX_SAMPLED_FIGHTS,
  type PartyOdds,
  type SamplingOptions,
  sidesOfFight,
} from '../odds.js';
import { Melee } from './melee.js';
import type { Party } from './party.js';

/** In the melee's units, and so a few seconds. It is counted and not timed, so one file always gets one answer. */
const WORK = 3e9;

/** The odds of a session that rolls itself. */
export function samplePartyOdds(
  { characters }: Party,
  { seed = 'odds', sample }: SamplingOptions,
): PartyOdds {
  const melee = new Melee(characters);
  const tally = new FightTally(melee, characters);
  const dice = seededDice(seed, 'party odds');
  do {
    melee.play(dice);
    tally.add();
  } while (sample ? tally.samples < sample : tally.samples < MAX_SAMPLED_FIGHTS && tally.work < WORK);
  return { rules: 'simple', ...sidesOfFight(characters), samples: tally.samples, ...tally.odds() };
}
