import { rollDamage } from '../damage.js';
import type { Dice } from '../dice.js';
import { D20 } from '../party/party.js';
import { type Team, teamsOf } from '../sheet/teams.js';
import { Combatant } from './combatant.js';
import { type Creature, isUp, type Targeting } from './creature.js';
import type { FightEvent } from './events.js';

// A fifth-edition fight. Play and the odds both run this loop, so they cannot disagree.
//
// The order of the rolls is part of what a seed means. Everyone rolls initiative, in file order. Then each turn rolls:
// - the healing, if a teammate is down;
// - the recharge, if the area is spent;
// - for an area: each target, the damage, then each target's save;
// - otherwise, for each attack: the target (unless it is the weakest), the d20, and on a hit the damage.

export const MAX_FIGHT_ROUNDS = 100;

/** Told of each event, with its round from 0. Returning false stops the fight. */
export type FightListener = (event: FightEvent, round: number) => boolean;

/** Creatures, set up once for any number of fights. Without a listener, a fight allocates nothing. */
export class Fight {
  readonly teams: Team[];
  readonly fighters: Combatant[];
  /** Of the last fight: its rounds, about how many steps of work it was, and for each team whether anyone went down. */
  rounds = 0;
  work = 0;
  readonly wentDown: Uint8Array;

  private readonly turnOrder: Combatant[];
  private readonly foes: Combatant[];
  private readonly upInTeam: Int32Array;
  private up = 0;
  private teamsUp = 0;
  private emit: ((event: FightEvent) => void) | undefined;
  private isStopped = false;

  constructor(
    creatures: Creature[],
    private readonly targeting: Targeting,
  ) {
    this.teams = teamsOf(creatures);
    const teamOf = new Map(
      this.teams.flatMap(({ members }, team) => members.map((position) => [position, team])),
    );
    this.fighters = creatures.map(
      (creature, position) => new Combatant(creature, position, teamOf.get(position) ?? 0),
    );
    [this.turnOrder, this.foes] = [[...this.fighters], [...this.fighters]];
    this.upInTeam = new Int32Array(this.teams.length);
    this.wentDown = new Uint8Array(this.teams.length);
  }

  /** The team that won the last fight, if one did. */
  get winner(): number | undefined {
    return this.teamsUp === 1 ? this.upInTeam.findIndex((up) => up > 0) : undefined;
  }

  play(dice: Dice, listener?: FightListener): void {
    const { turnOrder } = this;
    this.emit = listener && ((event) => void (this.isStopped ||= !listener(event, this.rounds - 1)));
    this.lineUp(dice);
    while (this.teamsUp > 1 && this.rounds < MAX_FIGHT_ROUNDS && !this.isStopped) {
      this.rounds++;
      for (let turn = 0; turn < turnOrder.length && this.teamsUp > 1; turn++)
        if (isUp(turnOrder[turn].hp)) this.takeTurn(turnOrder[turn], dice);
    }
  }

  /** The highest initiative goes first, and equals go in file order. */
  private lineUp(dice: Dice): void {
    const { fighters, turnOrder, teams } = this;
    for (let position = 0; position < fighters.length; position++) {
      const fighter = fighters[position];
      fighter.hp = fighter.fullHp;
      fighter.areasLeft = fighter.area === null ? 0 : fighter.area.uses;
      fighter.healsLeft = fighter.heal === null ? 0 : fighter.heal.uses;
      fighter.rolledInitiative = dice.roll(D20) + fighter.initiative;
      let at = position;
      for (; at > 0 && turnOrder[at - 1].rolledInitiative < fighter.rolledInitiative; at--)
        turnOrder[at] = turnOrder[at - 1];
      turnOrder[at] = fighter;
    }
    for (let team = 0; team < teams.length; team++) {
      this.upInTeam[team] = teams[team].members.length;
      this.wentDown[team] = 0;
    }
    this.up = fighters.length;
    this.teamsUp = teams.length;
    this.rounds = 0;
    this.work = fighters.length * (10 + fighters.length);
    this.isStopped = false;
  }

  private takeTurn(fighter: Combatant, dice: Dice): void {
    const { area, strikes, position: actor } = fighter;
    this.work += fighter.workOfTurn;
    if (fighter.regeneration > 0 && fighter.hp < fighter.fullHp) {
      const amount = Math.min(fighter.regeneration, fighter.fullHp - fighter.hp);
      fighter.hp += amount;
      this.emit?.({ kind: 'regenerates', actor, target: actor, targetHp: fighter.hp, amount });
    }
    if (fighter.healsLeft > 0 && this.upInTeam[fighter.team] < this.teams[fighter.team].members.length)
      this.heal(fighter, dice);
    if (area !== null && area.recharge > 0 && fighter.areasLeft === 0 && dice.roll(6) >= area.recharge) {
      fighter.areasLeft = 1;
      this.emit?.({ kind: 'recharges', actor, target: actor, targetHp: fighter.hp });
    }
    if (fighter.areasLeft > 0) return this.useArea(fighter, dice);
    for (let strike = 0; strike < strikes.length && this.teamsUp > 1; strike++)
      this.attack(fighter, strike, dice);
  }

  private heal(healer: Combatant, dice: Dice): void {
    const { fighters } = this;
    const target = fighters.find(({ team, hp }) => team === healer.team && !isUp(hp));
    if (!target || !healer.heal) return;
    healer.healsLeft--;
    target.hp = Math.max(1, Math.min(target.fullHp, rollDamage(healer.heal.dice, dice)));
    this.upInTeam[target.team]++;
    this.up++;
    this.work += fighters.length;
    this.emit?.({ kind: 'heals', actor: healer.position, target: target.position, targetHp: target.hp });
  }

  private useArea(user: Combatant, dice: Dice): void {
    const { foes } = this;
    const { area, position: actor } = user;
    if (!area) return;
    user.areasLeft--;
    let foeCount = 0;
    for (const other of this.fighters)
      if (other.team !== user.team && isUp(other.hp)) foes[foeCount++] = other;
    const targets = Math.min(area.targets, foeCount);
    // Each pick is swapped to the front, so nobody is picked twice.
    for (let picked = 0; picked < targets; picked++) {
      const at = picked + dice.roll(foeCount - picked) - 1;
      const target = foes[at];
      foes[at] = foes[picked];
      foes[picked] = target;
    }
    const full = rollDamage(area.dice, dice);
    this.work += foes.length + 20 * targets;
    this.emit?.({ kind: 'uses area', actor, target: actor, targetHp: user.hp, damage: full });
    for (let picked = 0; picked < targets; picked++) {
      const target = foes[picked];
      const roll = dice.roll(D20) + target.save;
      const isSaved = roll >= area.dc;
      const damage = isSaved ? Math.floor(full / 2) : full;
      this.hurt(target, damage);
      this.emit?.({
        kind: 'save',
        actor,
        target: target.position,
        targetHp: target.hp,
        roll,
        isSaved,
        damage,
      });
    }
  }

  private attack(attacker: Combatant, strike: number, dice: Dice): void {
    const { bonus, dice: damageDice, criticalDice } = attacker.strikes[strike];
    const target =
      this.targeting === 'random' ? this.randomFoe(attacker.team, dice) : this.weakestFoe(attacker.team);
    const natural = dice.roll(D20);
    const roll = natural + bonus;
    const hits = natural === D20 || (natural > 1 && roll >= target.armorClass);
    const damage = hits ? rollDamage(natural === D20 ? criticalDice : damageDice, dice) : 0;
    if (hits) this.hurt(target, damage);
    this.work += 2 * this.fighters.length;
    this.emit?.({
      kind: 'attack',
      actor: attacker.position,
      target: target.position,
      targetHp: target.hp,
      strike,
      roll,
      result: natural === D20 ? 'critical hit' : natural === 1 ? 'natural 1' : hits ? 'hit' : 'miss',
      damage,
    });
  }

  /** Foes are counted in file order. */
  private randomFoe(team: number, dice: Dice): Combatant {
    const { fighters } = this;
    let at = -1;
    for (let pick = dice.roll(this.up - this.upInTeam[team]); pick > 0;) {
      const other = fighters[++at];
      if (other.team !== team && isUp(other.hp)) pick--;
    }
    return fighters[at];
  }

  private weakestFoe(team: number): Combatant {
    const { fighters } = this;
    let [weakest, fewest] = [fighters[0], 2 ** 30];
    for (let at = 0; at < fighters.length; at++) {
      const other = fighters[at];
      if (other.team === team || !isUp(other.hp) || other.hp >= fewest) continue;
      weakest = other;
      fewest = other.hp;
    }
    return weakest;
  }

  private hurt(target: Combatant, damage: number): void {
    target.hp = Math.max(0, target.hp - damage);
    if (isUp(target.hp)) return;
    this.up--;
    this.wentDown[target.team] = 1;
    if (--this.upInTeam[target.team] === 0) this.teamsUp--;
  }
}
