import type { Dice } from '../../../dice.js';
import type { Targeting } from '../../ruleset.js';
import { ownTeamOf, type Team, teamsOf } from '../../sheet/teams.js';
import { Combatant } from './combatant.js';
import type { Encounter } from './creature.js';
import type { FightEvent } from './events.js';
import type { ReadyAffliction, ReadyMove } from './moves.js';
import { profileOf } from './profile.js';

/** An affliction that is on someone. */
export interface ActiveAffliction {
  affliction: ReadyAffliction;
  source: Combatant;
  target: Combatant;
  move: ReadyMove;
  /** What the log calls its cause. */
  name: string;
  /** When it began. */
  turn: number;
  round: number;
}

const NO_DICE: Dice = {
  roll() {
    throw new Error('The fight has not begun.');
  },
};

/** Everything that changes during a fight. The rules are functions over it. */
export class Battlefield {
  readonly teams: Team[];
  readonly fighters: Combatant[];
  /** Up or down, in file order. */
  readonly foesByTeam: Combatant[][];
  /** By team: whether it attacks the weakest foe, in place of a random one. */
  readonly gangsUp: boolean[];
  /** Those whose traits or actions act outside their own turns. */
  readonly legends: Combatant[];
  readonly protectors: Combatant[];
  readonly counterers: Combatant[];
  /** Whether anyone is immune to any damage or spell. */
  readonly hasImmunities: boolean;
  /** Where the targets of one effect are gathered. */
  readonly picked: Combatant[];

  dice = NO_DICE;
  /** Undefined if nobody listens, so that no event is built. */
  emit: ((event: FightEvent) => void) | undefined = undefined;
  afflictions: ActiveAffliction[] = [];
  /** Whether anyone has been no danger in this fight, so that targets must be looked at one by one. */
  hasBystanders = false;
  /** Those who have gone down, and have still to do what they do then. */
  readonly bursting: Combatant[] = [];
  readonly upInTeam: number[];
  up = 0;
  teamsUp = 0;
  round = 0;
  turn = 0;
  /** The position of the one whose turn it is, or -1 between turns. */
  acting = -1;
  /** About how many steps of work the fight has been. */
  work = 0;

  constructor(
    { characters, statistics }: Pick<Encounter, 'characters' | 'statistics'>,
    targeting: Targeting,
  ) {
    const profiles = statistics.map(profileOf);
    this.teams = teamsOf(characters);
    const teamOf = new Map(
      this.teams.flatMap(({ members }, team) => members.map((position) => [position, team])),
    );
    this.fighters = characters.map(
      ({ kind, hp }, position) => new Combatant(profiles[kind], position, teamOf.get(position) ?? 0, hp),
    );
    this.foesByTeam = this.teams.map((_, own) => this.fighters.filter(({ team }) => team !== own));
    const ownTeam = ownTeamOf(this.teams);
    this.gangsUp = this.teams.map(
      (_, team) => targeting === 'weakest' || (targeting === 'usual' && team === ownTeam),
    );
    this.legends = this.fighters.filter(({ profile }) => profile.moves.legendary.length > 0);
    this.protectors = this.fighters.filter(({ profile }) => profile.traits.teamSaveBonus.length > 0);
    this.counterers = this.fighters.filter(({ profile }) => profile.traits.counter.length > 0);
    this.hasImmunities = profiles.some(
      (profile) => profile.mundane.immunity !== 0 || profile.statistics.ignoresSpellsUpTo !== undefined,
    );
    this.picked = [...this.fighters];
    this.upInTeam = this.teams.map(() => 0);
  }

  reset(): void {
    const { teams, fighters } = this;
    for (let at = 0; at < fighters.length; at++) fighters[at].reset();
    for (let team = 0; team < teams.length; team++) this.upInTeam[team] = teams[team].members.length;
    if (this.afflictions.length > 0) this.afflictions = [];
    if (this.bursting.length > 0) this.bursting.length = 0;
    this.hasBystanders = false;
    this.up = fighters.length;
    this.teamsUp = teams.length;
    this.round = 0;
    this.turn = 0;
    this.work = fighters.length * (10 + fighters.length);
  }

  foesOf({ team }: Combatant): number {
    return this.up - this.upInTeam[team];
  }

  countFall({ team }: Combatant): void {
    this.up--;
    this.upInTeam[team]--;
    if (this.upInTeam[team] === 0) this.teamsUp--;
  }

  countRise({ team }: Combatant): void {
    this.up++;
    this.upInTeam[team]++;
    if (this.upInTeam[team] === 1) this.teamsUp++;
  }
}

/** What every event has. */
export function eventAbout(
  actor: Combatant,
  target: Combatant,
  source: string,
): Pick<FightEvent, 'actor' | 'target' | 'targetHp' | 'source'> {
  return { actor: actor.position, target: target.position, targetHp: target.hp, source };
}
