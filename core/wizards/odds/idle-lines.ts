import type { Competitor } from '../duel/competitor.js';
import { chanceToHit } from '../duel/rules.js';
import { canHurt } from '../duel/stalemate.js';

/** Something in a competitor's lines that does nothing for it in this roster. */
export interface IdleLine {
  name: string;
  /** What it is: "DEF 3", "Fireball", "HEAL_SPELL line 2". */
  what: string;
  why:
    | 'stops no attack'
    | 'behind a certain spell'
    | 'behind a certain line'
    | 'no chance'
    | 'threshold too low'
    | 'never hits'
    | 'wastes turns'
    | 'hurts nobody';
}

/** Whether removing the line changes no odds. The others are faults that can decide a fight. */
export const neverMatters = ({ why }: IdleLine): boolean => why !== 'wastes turns' && why !== 'hurts nobody';

type Why = IdleLine['why'] | undefined;

/** For lines with a threshold, a certain one hides only those after it whose threshold is no higher. */
function whyThresholdIsIdle(lines: { chance: number; threshold: number }[], index: number, hp: number): Why {
  const { chance, threshold } = lines[index];
  if (chance === 0) return 'no chance';
  if (threshold <= 1) return 'threshold too low';
  const hidden = lines
    .slice(0, index)
    .some((earlier) => earlier.chance === 100 && earlier.threshold >= Math.min(threshold, hp + 1));
  return hidden ? 'behind a certain line' : undefined;
}

function idleLinesOf(competitor: Competitor, foes: Competitor[]): IdleLine[] {
  const { name, pow, def, hp, attacks, heals, environmentals, wimpyChances } = competitor;
  const found: IdleLine[] = [];
  const add = (what: string, why: Why): void => {
    if (why) found.push({ name, what, why });
  };

  add(name, foes.some((foe) => canHurt(competitor, foe)) ? undefined : 'hurts nobody');
  add(
    `DEF ${def}`,
    def > 0 && foes.every((foe) => chanceToHit(foe.pow, def) === 1) ? 'stops no attack' : undefined,
  );

  const neverHits = foes.every((foe) => chanceToHit(pow, foe.def) === 0);
  // An environmental spell needs no hit, and is tried only on a turn that no attack has taken.
  const hasBetterUse = environmentals.some(({ chance }) => chance > 0);
  let behindCertain = heals.some(({ chance, threshold }) => chance === 100 && hp < threshold);
  for (const [index, spell] of [...attacks, ...environmentals].entries()) {
    if (spell.chance === 0) add(spell.name, 'no chance');
    else if (behindCertain) add(spell.name, 'behind a certain spell');
    else if (neverHits && index < attacks.length)
      add(spell.name, hasBetterUse ? 'wastes turns' : 'never hits');
    behindCertain ||= spell.chance === 100;
  }
  heals.forEach((_, index) => add(`HEAL_SPELL line ${index + 1}`, whyThresholdIsIdle(heals, index, hp)));
  wimpyChances.forEach((_, index) =>
    add(`WIMPY_CHANCE line ${index + 1}`, whyThresholdIsIdle(wimpyChances, index, hp)),
  );
  return found;
}

export function idleLines(competitors: Competitor[]): IdleLine[] {
  return competitors.flatMap((competitor) =>
    idleLinesOf(
      competitor,
      competitors.filter((other) => other !== competitor),
    ),
  );
}
