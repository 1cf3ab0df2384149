// What the odds of a fight hold under any ruleset.
import { type Interval, wilsonInterval } from '../sampling/interval.js';
import { describeSides, doubtAboutSides } from './sheet/sides.js';
import { type Copies, copiesIn, hasTeams, type Team, type TeamMember } from './sheet/teams.js';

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
  /** Each character's chance to be standing at the end. */
  characters: { name: string; survives: number; interval: Interval }[];
}

export interface SamplingOptions {
  seed?: string;
  /** Asks for exactly that many fights, whatever the work. */
  sample?: number;
}

/** Enough for every 95% interval to be within ±0.45 points. */
export const MAX_SAMPLED_FIGHTS = 50_000;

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

/** A ruleset's loop, as it stands after a fight. */
export interface FinishedFight {
  readonly teams: Team[];
  readonly winner: number | undefined;
  readonly rounds: number;
  /** About how many steps of work it was. */
  readonly work: number;
  isStanding(position: number): boolean;
}

/** The fights that one loop plays, added up. */
export class FightTally {
  samples = 0;
  work = 0;
  private rounds = 0;
  private readonly wins: Float64Array;
  private readonly standing: Float64Array;

  constructor(
    private readonly fight: FinishedFight,
    private readonly creatures: TeamMember[],
  ) {
    this.wins = new Float64Array(fight.teams.length);
    this.standing = new Float64Array(creatures.length);
  }

  /** Counts the fight that the loop has just played. */
  add(): void {
    const { fight, standing } = this;
    const { winner } = fight;
    if (winner !== undefined) this.wins[winner]++;
    for (let position = 0; position < standing.length; position++)
      standing[position] += Number(fight.isStanding(position));
    this.rounds += fight.rounds;
    this.work += fight.work;
    this.samples++;
  }

  winsOf(team: number): number {
    return this.wins[team];
  }

  odds(): Pick<PartyOdds, 'meanRounds' | 'teams' | 'characters'> {
    const { samples, wins, standing } = this;
    return {
      meanRounds: this.rounds / samples,
      teams: this.fight.teams.map(({ name }, team) => ({
        name,
        win: wins[team] / samples,
        interval: wilsonInterval(wins[team], samples),
      })),
      characters: this.creatures.map(({ name }, position) => ({
        name,
        survives: standing[position] / samples,
        interval: wilsonInterval(standing[position], samples),
      })),
    };
  }
}
