/** A chance is a whole number from 0 to 100. */
export interface AttackSpell {
  chance: number;
  mostDamage: number;
  name: string;
}

export interface HealSpell {
  chance: number;
  mostHealed: number;
  threshold: number;
}

export interface EnvironmentalSpell {
  chance: number;
  damage: number;
  rounds: number;
  name: string;
}

export interface WimpyChance {
  chance: number;
  threshold: number;
}

export interface Competitor {
  name: string;
  pow: number;
  def: number;
  hp: number;
  attacks: AttackSpell[];
  heals: HealSpell[];
  environmentals: EnvironmentalSpell[];
  wimpyChances: WimpyChance[];
  /** Picks another portrait for the same name, and changes no rule. */
  look?: number;
}

const DEFAULT_HP = 40;

/** A competitor before any of its lines is read. */
export function blankCompetitor(): Competitor {
  return {
    name: '',
    pow: 0,
    def: 0,
    hp: DEFAULT_HP,
    attacks: [],
    heals: [],
    environmentals: [],
    wimpyChances: [],
  };
}

/** A battle's two competitors, in file order. */
export type Pairing = readonly [Competitor, Competitor];

/** A place in a pairing. */
export type Side = 0 | 1;

export const SIDES = [0, 1] as const;

export function otherSide(side: Side): Side {
  return side === 0 ? 1 : 0;
}
