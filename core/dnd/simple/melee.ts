// A session that rolls itself. Play and the odds both run this loop, so they cannot disagree. The order of the rolls is part
// of what a seed means: initiative for everyone, then for each attack the target, the d20, and on a hit the damage dice.
import { type DamageDice, diceIn, rollDamage } from '../sheet/damage.js';
import type { Dice } from '../../dice.js';
import { MAX_ATTACKS, MAX_FILE_BYTES } from '../../limits.js';
import { type Team, teamsOf } from '../sheet/teams.js';
import { type Attack, type Character, D20, isAlive, lands } from './party.js';

/** Why a rolled session ended. `one left` is one team. */
export type Stop = 'one left' | 'nobody can hurt' | 'attack limit' | 'size limit';

const utf8Length = (text: string): number => new TextEncoder().encode(text).length;
/** A sign and seven digits, twice, with the tabs and the line's end. */
const MOST_BYTES_BESIDE_NAMES = 21;

/** A party, set up once for any number of sessions. Unless it is given a log, a session allocates nothing. */
export class Melee {
  readonly teams: Team[];
  /** Of the last session: everyone's hit points, its rounds, and about how many nanoseconds' work it was. */
  readonly hp: Int32Array;
  rounds = 0;
  work = 0;

  private readonly teamOf: Int32Array;
  private readonly armor: Int32Array;
  private readonly bonus: Int32Array;
  private readonly damage: Int32Array;
  private readonly dice: (DamageDice | null)[];
  private readonly workOfAttack: Int32Array;
  /** The living in file order, each one's place among them, and how many of each team they are. */
  private readonly living: Int32Array;
  private readonly place: Int32Array;
  private readonly teamSize: Int32Array;
  private livingCount = 0;
  private teamsLeft = 0;
  /** Initiative and position in one number each, so that they sort as the turn order. */
  private readonly turnOrder: Int32Array;
  /** If so, only a team's last death can end the session. */
  private readonly allCanHurtAll: boolean;
  /** The bytes that each adds to a line of session.txt. Null if no session of theirs can reach the limit on a file. */
  private readonly lineBytes: { asAttacker: number; asTarget: number }[] | null;

  constructor(private readonly characters: Character[]) {
    const column = (of: (character: Character, position: number) => number): Int32Array =>
      Int32Array.from(characters, of);
    this.teams = teamsOf(characters);
    this.hp = new Int32Array(characters.length);
    this.teamOf = new Int32Array(characters.length);
    this.living = new Int32Array(characters.length);
    this.place = new Int32Array(characters.length);
    this.turnOrder = new Int32Array(characters.length);
    for (const [team, { members }] of this.teams.entries())
      for (const position of members) this.teamOf[position] = team;
    this.teamSize = new Int32Array(this.teams.length);
    this.armor = column(({ armorClass }) => armorClass);
    this.bonus = column(({ bonus = 0 }) => bonus);
    this.damage = column(({ signatureMove }) => signatureMove.damage);
    this.dice = characters.map(({ signatureMove }) => signatureMove.dice ?? null);
    this.workOfAttack = column(
      ({ signatureMove: { dice } }, position) =>
        30 + 2 * this.teams[this.teamOf[position]].members.length + (dice ? 5 * diceIn(dice) : 0),
    );
    this.allCanHurtAll =
      Math.min(...this.damage) > 0 && lands(D20 + Math.min(...this.bonus), Math.max(...this.armor));

    const bytes = characters.map(({ name, signatureMove }) => ({
      asAttacker: utf8Length(name + signatureMove.name),
      asTarget: utf8Length(name),
    }));
    const longestLine = 2 * Math.max(...bytes.map(({ asAttacker }) => asAttacker)) + MOST_BYTES_BESIDE_NAMES;
    this.lineBytes = (MAX_ATTACKS + 1) * longestLine > MAX_FILE_BYTES ? bytes : null;
  }

  /** The team that was the last one left in the last session, if one was. */
  get winner(): number | undefined {
    return this.teamsLeft === 1 ? this.teamOf[this.living[0]] : undefined;
  }

  isStanding(position: number): boolean {
    return isAlive(this.hp[position]);
  }

  play(dice: Dice, log?: Attack[]): Stop {
    const { hp, armor, bonus, turnOrder, lineBytes } = this;
    this.lineUp(dice);
    let attacks = 0;
    let bytes = 0;
    let stop = this.whyOver();
    while (!stop) {
      const attacksBefore = attacks;
      for (let turn = 0; turn < turnOrder.length && !stop; turn++) {
        const attacker = turnOrder[turn] & 0xffff;
        if (!isAlive(hp[attacker])) continue;
        if (attacks === MAX_ATTACKS) return 'attack limit';

        const target = this.pickTarget(attacker, dice);
        const roll = dice.roll(D20) + bonus[attacker];
        const hits = lands(roll, armor[target]);
        const damageDice = this.dice[attacker];
        const rolled = hits && damageDice !== null ? rollDamage(damageDice, dice) : -1;
        if (lineBytes !== null) {
          bytes +=
            lineBytes[attacker].asAttacker +
            lineBytes[target].asTarget +
            `\t\t\t${roll}${rolled < 0 ? '' : `\t${rolled}`}\n`.length;
          this.work += 100;
          if (`${attacks + 1}\n`.length + bytes > MAX_FILE_BYTES) return 'size limit';
        }
        if (attacks === attacksBefore) this.rounds++;
        attacks++;
        this.work += this.workOfAttack[attacker];
        log?.push({
          attacker,
          move: this.characters[attacker].signatureMove.name,
          target,
          roll,
          ...(rolled >= 0 && { damage: rolled }),
        });
        if (!hits) continue;
        hp[target] -= rolled < 0 ? this.damage[attacker] : rolled;
        if (!isAlive(hp[target])) stop = this.bury(target);
      }
    }
    return stop;
  }

  /** Brings everyone back to life, and rolls the turn order: highest first, ties in file order. */
  private lineUp(dice: Dice): void {
    const { characters, turnOrder, teams } = this;
    const size = characters.length;
    for (let position = 0; position < size; position++) {
      this.hp[position] = characters[position].hp;
      this.living[position] = position;
      this.place[position] = position;
      const key = ((D20 - dice.roll(D20)) << 16) | position;
      let at = position;
      for (; at > 0 && turnOrder[at - 1] > key; at--) turnOrder[at] = turnOrder[at - 1];
      turnOrder[at] = key;
    }
    for (let team = 0; team < teams.length; team++) this.teamSize[team] = teams[team].members.length;
    this.livingCount = size;
    this.teamsLeft = teams.length;
    this.rounds = 0;
    this.work = size * (20 + size);
  }

  /** One of the living in other teams, counted in file order. */
  private pickTarget(attacker: number, dice: Dice): number {
    const team = this.teamOf[attacker];
    const { members } = this.teams[team];
    let pick = dice.roll(this.livingCount - this.teamSize[team]) - 1;
    // Steps over each teammate at or before the pick. The sign bit saves a branch that cannot be predicted.
    for (let member = 0; member < members.length; member++)
      pick += (this.place[members[member]] - pick - 1) >>> 31;
    return this.living[pick];
  }

  private bury(dead: number): Stop | undefined {
    const { living, place } = this;
    this.livingCount--;
    for (let at = place[dead]; at < this.livingCount; at++) {
      living[at] = living[at + 1];
      place[living[at]] = at;
    }
    // Past every pick, so that the dead are never stepped over.
    place[dead] = living.length;
    this.teamSize[this.teamOf[dead]]--;
    if (this.teamSize[this.teamOf[dead]] === 0) this.teamsLeft--;
    this.work += 4 * this.livingCount;
    return this.whyOver();
  }

  private whyOver(): Stop | undefined {
    if (this.teamsLeft < 2) return 'one left';
    return this.allCanHurtAll || this.anyoneCanHurt() ? undefined : 'nobody can hurt';
  }

  private anyoneCanHurt(): boolean {
    const { armor, teamOf, bonus, damage } = this;
    const living = this.living.subarray(0, this.livingCount);
    // Anyone's easiest target is the easiest of all, or if that is a teammate, the easiest outside that team.
    const easiestOf = (positions: Int32Array): number =>
      positions.reduce((best, next) => (armor[next] < armor[best] ? next : best));
    const easiest = easiestOf(living);
    const outsider = easiestOf(living.filter((position) => teamOf[position] !== teamOf[easiest]));
    this.work += 500 + 40 * living.length;
    return living.some(
      (attacker) =>
        damage[attacker] > 0 &&
        lands(D20 + bonus[attacker], armor[teamOf[attacker] === teamOf[easiest] ? outsider : easiest]),
    );
  }
}
