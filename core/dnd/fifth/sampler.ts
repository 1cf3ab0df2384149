import type { Dice } from '../../dice.js';
import { FightTally, type PartyOdds } from '../odds.js';
import type { Targeting } from '../ruleset.js';
import type { Encounter } from './rules/creature.js';
import { Fight } from './rules/fight.js';

export interface FightOdds {
  meanRounds: number;
  /**
   * `anyDown` is the chance that a member goes down at some time, and `anyDead` that one dies or the team is wiped out. `hpLeft`
   * is the mean share of its hit points at the end.
   */
  teams: (PartyOdds['teams'][number] & { anyDown: number; anyDead: number; hpLeft: number })[];
  /** `survives` is the chance to be up at the end, and `goesDown` the chance to go down at some time. */
  characters: (PartyOdds['characters'][number] & { goesDown: number })[];
}

/** Plays fights, and counts what they cost each team as well as how they end. */
export class FightSampler {
  readonly tally: FightTally;
  private readonly fight: Fight;
  /** By team. */
  private readonly anyDown: Float64Array;
  private readonly anyDead: Float64Array;
  private readonly hpAtEnd: Float64Array;
  /** By creature. */
  private readonly wentDown: Float64Array;

  constructor(
    encounter: Pick<Encounter, 'characters' | 'statistics'>,
    targeting: Targeting,
    private readonly dice: Dice,
  ) {
    this.fight = new Fight(encounter, targeting);
    this.tally = new FightTally(this.fight, encounter.characters);
    this.anyDown = new Float64Array(this.fight.teams.length);
    this.anyDead = new Float64Array(this.fight.teams.length);
    this.hpAtEnd = new Float64Array(this.fight.teams.length);
    this.wentDown = new Float64Array(encounter.characters.length);
  }

  playOne(maxWork: number): void {
    const { teams, fighters } = this.fight;
    this.fight.play(this.dice, { maxWork });
    this.tally.add();
    for (let team = 0; team < teams.length; team++) {
      let hp = 0;
      // These are counted, since a test of each would be a branch that the processor cannot predict.
      let down = 0;
      let dead = 0;
      const { members } = teams[team];
      for (let at = 0; at < members.length; at++) {
        const position = members[at];
        const fighter = fighters[position];
        hp += fighter.hp;
        down += fighter.falls;
        dead += Number(fighter.isDead);
        this.wentDown[position] += Math.min(1, fighter.falls);
      }
      this.hpAtEnd[team] += hp;
      this.anyDown[team] += Math.min(1, down);
      this.anyDead[team] += Math.min(1, dead + Number(hp === 0));
    }
  }

  /** How far any of its chances may be from the true one, with 95% confidence. */
  widestMargin(): number {
    const { teams, characters } = this.odds();
    const chances = [
      ...teams.flatMap(({ win, anyDown, anyDead }) => [win, anyDown, anyDead]),
      ...characters.flatMap(({ survives, goesDown }) => [survives, goesDown]),
    ];
    const variance = Math.max(...chances.map((chance) => chance * (1 - chance)));
    return 1.96 * Math.sqrt(variance / this.tally.samples);
  }

  odds(): FightOdds {
    const { samples } = this.tally;
    const { meanRounds, teams, characters } = this.tally.odds();
    const fullHp = this.fight.teams.map(({ members }) =>
      members.reduce((sum, at) => sum + this.fight.fighters[at].maxHp, 0),
    );
    return {
      meanRounds,
      teams: teams.map((figures, team) => ({
        ...figures,
        anyDown: this.anyDown[team] / samples,
        anyDead: this.anyDead[team] / samples,
        hpLeft: this.hpAtEnd[team] / samples / fullHp[team],
      })),
      characters: characters.map((figures, at) => ({ ...figures, goesDown: this.wentDown[at] / samples })),
    };
  }
}
