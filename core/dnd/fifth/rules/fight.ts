// A fifth-edition fight. Play and the odds both run this loop, so they cannot disagree.
//
// The order of the rolls is part of what a seed means. Everyone rolls initiative, in file order. Then a plain row's turn rolls:
// - the healing, if a teammate is down;
// - the recharge, if the area is spent;
// - for an area: each target, the damage, then each target's save;
// - otherwise, for each attack: the target (unless it is the weakest), the d20, and on a hit the damage.
// Any other rule rolls only for a creature that has it.
import type { Dice } from '../../../dice.js';
import type { FinishedFight } from '../../odds.js';
import type { Targeting } from '../../ruleset.js';
import type { Team } from '../../sheet/teams.js';
import { rankMoves } from './choose.js';
import type { Combatant } from './combatant.js';
import { type Encounter, isUp } from './creature.js';
import type { FightEvent } from './events.js';
import { Battlefield } from './field.js';
import { playTurn } from './turn.js';

export const MAX_FIGHT_ROUNDS = 100;

/** Told of each event, with its round from 0. */
export type FightListener = (event: FightEvent, round: number) => 'stop' | undefined;

/** Creatures, set up once for any number of fights. */
export class Fight implements FinishedFight {
  readonly teams: Team[];
  readonly fighters: Combatant[];
  private readonly field: Battlefield;
  private readonly turnOrder: Combatant[];
  private isStopped = false;

  constructor(encounter: Pick<Encounter, 'characters' | 'statistics'>, targeting: Targeting) {
    this.field = new Battlefield(encounter, targeting);
    this.teams = this.field.teams;
    this.fighters = this.field.fighters;
    this.turnOrder = [...this.fighters];
    rankMoves(this.field);
  }

  /** The team that won the last fight, if one did. */
  get winner(): number | undefined {
    return this.field.teamsUp === 1 ? this.field.upInTeam.findIndex((up) => up > 0) : undefined;
  }

  get rounds(): number {
    return this.field.round;
  }

  get work(): number {
    return this.field.work;
  }

  isStanding(position: number): boolean {
    return isUp(this.fighters[position].hp);
  }

  /** A fight that passes `maxWork` is stopped at the end of that round. */
  play(
    dice: Dice,
    { listener, maxWork = Infinity }: { listener?: FightListener; maxWork?: number } = {},
  ): void {
    const { field, turnOrder } = this;
    field.dice = dice;
    field.emit = listener && ((event) => this.tell(listener, event));
    field.reset();
    this.isStopped = false;
    this.rollInitiative(dice);
    while (field.teamsUp > 1 && field.round < MAX_FIGHT_ROUNDS && field.work < maxWork) {
      field.round++;
      for (let turn = 0; turn < turnOrder.length && field.teamsUp > 1; turn++) {
        if (this.isStopped) return;
        playTurn(field, turnOrder[turn]);
      }
    }
  }

  private tell(listener: FightListener, event: FightEvent): void {
    if (listener(event, this.field.round - 1) === 'stop') this.isStopped = true;
  }

  /** The highest goes first, and equals go in file order. */
  private rollInitiative(dice: Dice): void {
    const { fighters, turnOrder } = this;
    for (let position = 0; position < fighters.length; position++) {
      const fighter = fighters[position];
      fighter.rolledInitiative = dice.roll(20) + fighter.profile.initiative;
      let at = position;
      for (; at > 0 && turnOrder[at - 1].rolledInitiative < fighter.rolledInitiative; at--)
        turnOrder[at] = turnOrder[at - 1];
      turnOrder[at] = fighter;
    }
  }
}
