import { type Dice, seededDice } from '../dice.js';
import { MAX_CHARACTERS } from '../limits.js';
import { type PartyOdds, sidesOfFight } from '../party/odds.js';
import { type Interval, wilsonInterval } from '../sampling/interval.js';
import { teamsOf } from '../sheet/teams.js';
import { type Creature, type Encounter, isUp, type Targeting } from './creature.js';
import { Fight } from './fight.js';

export interface FightOdds {
  meanRounds: number;
  /** `anyDown` is the chance that a member goes down at some time, and `hpLeft` the mean share of its hit points at the end. */
  teams: (PartyOdds['teams'][number] & { anyDown: number; hpLeft: number })[];
  /** `survives` is the chance to be up at the end. */
  characters: PartyOdds['characters'];
}

/** The figures at the top are for attacks on random targets. */
export interface EncounterOdds extends FightOdds, Omit<PartyOdds, keyof FightOdds | 'rules'> {
  rules: '5e';
  /** The first team's positions in `characters`. */
  ownTeam: number[];
  weakest: FightOdds;
  /** The first team's chance if a row of its foes had this count instead. */
  variations: { name: string; count: number; win: number; interval: Interval }[];
  leftOut: string[];
}

const MAX_SAMPLES = 50_000;
/** In a fight's steps, for each way of picking targets, and once more for all variations. It is counted and not timed. */
const WORK = 8e8;
/** A variation from fewer fights than this would say nothing. */
const MIN_VARIATION_SAMPLES = 100;
const MAX_VARIED_ROWS = 20;

/** Fights, added up. */
class Tally {
  samples = 0;
  work = 0;
  private rounds = 0;
  private readonly fight: Fight;
  private readonly wins: Float64Array;
  private readonly wentDown: Float64Array;
  private readonly upAtEnd: Float64Array;
  private readonly hpAtEnd: Float64Array;

  constructor(
    private readonly creatures: Creature[],
    targeting: Targeting,
    private readonly dice: Dice,
  ) {
    this.fight = new Fight(creatures, targeting);
    [this.wins, this.wentDown] = [0, 1].map(() => new Float64Array(this.fight.teams.length));
    [this.upAtEnd, this.hpAtEnd] = [0, 1].map(() => new Float64Array(creatures.length));
  }

  playOne(): void {
    const { fight, wentDown, upAtEnd, hpAtEnd } = this;
    fight.play(this.dice);
    const { winner, fighters } = fight;
    if (winner !== undefined) this.wins[winner]++;
    for (let team = 0; team < wentDown.length; team++) wentDown[team] += fight.wentDown[team];
    for (let position = 0; position < fighters.length; position++) {
      upAtEnd[position] += Number(isUp(fighters[position].hp));
      hpAtEnd[position] += fighters[position].hp;
    }
    this.rounds += fight.rounds;
    this.work += fight.work;
    this.samples++;
  }

  odds(): FightOdds {
    const { samples, creatures } = this;
    const sum = (members: number[], of: (position: number) => number): number =>
      members.reduce((total, at) => total + of(at), 0);
    return {
      meanRounds: this.rounds / samples,
      teams: this.fight.teams.map(({ name, members }, team) => ({
        name,
        win: this.wins[team] / samples,
        interval: wilsonInterval(this.wins[team], samples),
        anyDown: this.wentDown[team] / samples,
        hpLeft: sum(members, (at) => this.hpAtEnd[at]) / samples / sum(members, (at) => creatures[at].hp),
      })),
      characters: creatures.map(({ name }, at) => ({
        name,
        survives: this.upAtEnd[at] / samples,
        interval: wilsonInterval(this.upAtEnd[at], samples),
      })),
    };
  }
}

/** Each row of the first team's foes that has a count, with one fewer and one more. */
function variedEncounters({
  characters,
  counted,
}: Encounter): { name: string; count: number; creatures: Creature[] }[] {
  const [first] = teamsOf(characters);
  return counted
    .filter(({ members }) => !first.members.includes(members[0]))
    .slice(0, MAX_VARIED_ROWS)
    .flatMap(({ name, members: [at, ...others] }) => [
      { name, count: others.length, creatures: characters.toSpliced(at, 1) },
      { name, count: others.length + 2, creatures: characters.toSpliced(at, 0, characters[at]) },
    ])
    .filter(({ creatures }) => creatures.length > first.members.length && creatures.length <= MAX_CHARACTERS);
}

/** `sample` asks for exactly that many fights of each kind, whatever the work. */
export function sampleEncounterOdds(
  encounter: Encounter,
  { seed = 'odds', sample }: { seed?: string; sample?: number },
): EncounterOdds {
  const { characters, leftOut } = encounter;
  const [random, weakest] = (['random', 'weakest'] as const).map(
    (targeting) => new Tally(characters, targeting, seededDice(seed, 'encounter odds', targeting)),
  );
  do {
    random.playOne();
    weakest.playOne();
  } while (
    sample ? random.samples < sample : random.samples < MAX_SAMPLES && random.work + weakest.work < 2 * WORK
  );

  const varied = variedEncounters(encounter);
  const share = WORK / varied.length;
  const canVary = sample !== undefined || (MIN_VARIATION_SAMPLES * random.work) / random.samples < share;
  const variations = (canVary ? varied : []).map(({ name, count, creatures }) => {
    const tally = new Tally(creatures, 'random', seededDice(seed, 'encounter odds', name, count));
    do tally.playOne();
    while (tally.samples < random.samples && (sample !== undefined || tally.work < share));
    const [{ win, interval }] = tally.odds().teams;
    return { name, count, win, interval };
  });
  return {
    rules: '5e',
    ...sidesOfFight(characters),
    samples: random.samples,
    ...random.odds(),
    ownTeam: teamsOf(characters)[0].members,
    weakest: weakest.odds(),
    variations,
    leftOut,
  };
}
