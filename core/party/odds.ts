import { seededDice } from '../dice.js';
import { type Interval, wilsonInterval } from '../sampling/interval.js';
import { describeSides, doubtAboutSides } from '../sheet/sides.js';
import { type Copies, copiesIn, hasTeams, type TeamMember } from '../sheet/teams.js';
import { Melee } from './melee.js';
import { isAlive, type Party } from './party.js';

export interface PartyOdds {
  rules: 'simple' | '5e';
  hasTeams: boolean;
  /** Who fights whom, in words, and any doubt about that. */
  sides: string;
  warnings: string[];
  /** The rows that a Count made several of, with their positions in `characters`. */
  copies: Copies[];
  samples: number;
  meanRounds: number;
  /** Each team's chance to be the last one left. A character with no team is one, under its own name. */
  teams: { name: string; win: number; interval: Interval }[];
  /** Each character's chance to be alive at the end. */
  characters: { name: string; survives: number; interval: Interval }[];
}

/** Enough for every 95% interval to be within ±0.45 points. */
const MAX_SAMPLES = 50_000;
/** In the melee's units, and so a few seconds. It is counted and not timed, so one file always gets one answer. */
const WORK = 3e9;

export function sidesOfFight(
  creatures: TeamMember[],
): Pick<PartyOdds, 'hasTeams' | 'sides' | 'warnings' | 'copies'> {
  const doubt = doubtAboutSides(creatures);
  return {
    hasTeams: hasTeams(creatures),
    sides: describeSides(creatures),
    warnings: doubt ? [doubt.warning] : [],
    copies: copiesIn(creatures).filter(({ members }) => members.length > 1),
  };
}

/** The odds of a session that rolls itself. `sample` asks for exactly that many sessions, whatever the work. */
export function samplePartyOdds(
  { characters }: Party,
  { seed = 'odds', sample }: { seed?: string; sample?: number },
): PartyOdds {
  const melee = new Melee(characters);
  const dice = seededDice(seed, 'party odds');
  const [wins, survivals] = [melee.teams, characters].map(({ length }) => new Float64Array(length));
  let [samples, rounds, work] = [0, 0, 0];
  do {
    melee.play(dice);
    const { winner, hp } = melee;
    if (winner !== undefined) wins[winner]++;
    for (let position = 0; position < hp.length; position++)
      survivals[position] += Number(isAlive(hp[position]));
    rounds += melee.rounds;
    work += melee.work;
    samples++;
  } while (sample ? samples < sample : samples < MAX_SAMPLES && work < WORK);

  return {
    rules: 'simple',
    ...sidesOfFight(characters),
    samples,
    meanRounds: rounds / samples,
    teams: melee.teams.map(({ name }, team) => ({
      name,
      win: wins[team] / samples,
      interval: wilsonInterval(wins[team], samples),
    })),
    characters: characters.map(({ name }, position) => ({
      name,
      survives: survivals[position] / samples,
      interval: wilsonInterval(survivals[position], samples),
    })),
  };
}
