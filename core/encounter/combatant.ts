import { asDice, type DamageDice, diceIn } from '../damage.js';
import type { Area, Creature } from './creature.js';

/** A turn's attack, in the shape that the loop reads fastest. */
interface ReadyStrike {
  bonus: number;
  dice: DamageDice;
  criticalDice: DamageDice;
}

/** A creature, with what changes during a fight. */
export class Combatant {
  readonly fullHp: number;
  readonly armorClass: number;
  readonly initiative: number;
  readonly save: number;
  readonly regeneration: number;
  readonly strikes: ReadyStrike[];
  readonly area: (Pick<Area, 'dc' | 'targets' | 'uses'> & { recharge: number; dice: DamageDice }) | null;
  readonly heal: { uses: number; dice: DamageDice } | null;
  /** About how many steps of work one of its turns takes, apart from picking targets. */
  readonly workOfTurn: number;
  hp = 0;
  rolledInitiative = 0;
  areasLeft = 0;
  healsLeft = 0;

  constructor(
    { hp, armorClass, initiative, save, regeneration, attacks, area, heal }: Creature,
    readonly position: number,
    readonly team: number,
  ) {
    [this.fullHp, this.armorClass, this.initiative, this.save, this.regeneration] = [
      hp,
      armorClass,
      initiative,
      save,
      regeneration,
    ];
    this.strikes = attacks.map((strike) => {
      const dice = asDice(strike);
      const groups = dice.groups.map(({ count, sides }) => ({ count: 2 * count, sides }));
      return { bonus: strike.bonus, dice, criticalDice: { groups, plus: dice.plus } };
    });
    this.area = area
      ? {
          dc: area.dc,
          targets: area.targets,
          uses: area.uses,
          recharge: area.recharge ?? 0,
          dice: asDice(area),
        }
      : null;
    this.heal = heal ? { uses: heal.uses, dice: asDice(heal.amount) } : null;
    const rolled = [...this.strikes, this.area, this.heal].map((one) =>
      one ? 10 + 3 * diceIn(one.dice) : 0,
    );
    this.workOfTurn = rolled.reduce((sum, work) => sum + work, 10);
  }
}
