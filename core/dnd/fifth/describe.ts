// A creature's numbers, in words and as data.
import { count, listInWords } from '../../text/words.js';
import type { CreatureData } from '../ruleset.js';
import { folded, signed, writeAction, writeTrait } from './describe-action.js';
import { type Creature, type CreatureAction, isPlainRow, type Statistics } from './rules/creature.js';
import { diceOf, meanOfDice, meanOfParts, sumOfParts } from './rules/damage-parts.js';
import { ABILITIES, type AttackEffect } from './rules/effects.js';

type NamedAttack = CreatureAction & { effects: [AttackEffect] };

function isEverydayAttack(action: CreatureAction): action is NamedAttack {
  const [effect, second] = action.effects ?? [];
  return effect?.kind === 'attack' && !second && effect.damage.length > 0 && !action.limit && !action.spell;
}

function meanOfAttack({ effects: [{ damage, onHit = [] }] }: NamedAttack): number {
  return (
    meanOfParts(damage) + onHit.reduce((sum, one) => sum + (one.when ? 0 : meanOfParts(one.damage) / 2), 0)
  );
}

/** The turn of attacks with the most mean damage, and the first of equals. */
function bestTurn({ actions }: Statistics): NamedAttack[] {
  const strongest = <T>(choices: T[], mean: (one: T) => number): T[] =>
    choices.toSorted((x, y) => mean(y) - mean(x)).slice(0, 1);
  const turns = actions.flatMap((action, at) => {
    if (action.cost !== 'action' || action.limit) return [];
    const { steps = [[at]], stepDice } = action;
    const taken = stepDice ? steps.slice(0, Math.round(meanOfDice(diceOf(stepDice)))) : steps;
    return [
      taken.flatMap((step) =>
        strongest(step.map((other) => actions[other]).filter(isEverydayAttack), meanOfAttack),
      ),
    ];
  });
  return strongest(turns, (turn) => turn.reduce((sum, attack) => sum + meanOfAttack(attack), 0)).flat();
}

export function creatureData({ name, team, hp, armorClass }: Creature, statistics: Statistics): CreatureData {
  const areas = statistics.actions
    .filter(({ isAlwaysUsed, limit, spell }) => isAlwaysUsed ?? (limit?.recharge && !spell))
    .flatMap(({ effects = [] }) => effects.filter((effect) => effect.kind === 'harm'))
    .flatMap(({ save, damage, targets }) => (save && damage ? { damage, dc: save.dc, targets } : []));
  const area = areas.sort((x, y) => meanOfParts(y.damage) - meanOfParts(x.damage)).at(0);
  return {
    name,
    team: team ?? null,
    hp,
    ac: armorClass,
    attacks: bestTurn(statistics).map(({ effects: [{ bonus, damage }] }) => ({
      bonus,
      damage: sumOfParts(damage),
    })),
    area: area ? { ...area, damage: sumOfParts(area.damage) } : null,
  };
}

function writeChallenge(challenge: number): string {
  return `challenge ${challenge > 0 && challenge < 1 ? `1/${1 / challenge}` : challenge}`;
}

function opening(
  { className, hp, armorClass }: Creature,
  { level, challenge, source, maxHp }: Statistics,
  withHp: boolean,
): unknown[] {
  return [
    level === undefined ? className : `level ${level} ${className.toLowerCase()}`,
    source && `SRD ${source}`,
    challenge !== undefined && writeChallenge(challenge),
    withHp && `HP ${hp}${hp < maxHp ? `/${maxHp}` : ''}`,
    `AC ${armorClass}`,
  ];
}

/** Every number that a fight uses. */
export function describeFully(creature: Creature, statistics: Statistics, withHp = true): string {
  const {
    initiative,
    saves,
    defences = [],
    conditionImmunities,
    traits = [],
    actions,
    slots,
    legendaryUses,
    leftOut = [],
  } = statistics;
  const isAlike = saves.every((save) => save === saves[0]);
  const own = isPlainRow(statistics)
    ? actions.filter(({ cost, steps }) => cost !== 'part' && !steps)
    : actions;
  const parts = [
    ...opening(creature, statistics, withHp),
    `initiative ${signed(initiative)}`,
    `saves ${isAlike ? signed(saves[0]) : saves.map((save, at) => `${ABILITIES[at].toUpperCase()} ${signed(save)}`).join(' ')}`,
    ...defences.map(
      ({ kind, types, isMundaneOnly }) =>
        `${kind} to ${listInWords(types)}${isMundaneOnly ? ' that is not magical' : ''}`,
    ),
    conditionImmunities && `never ${conditionImmunities.join(' or ')}`,
    statistics.ignoresSpellsUpTo && `ignores spells up to level ${statistics.ignoresSpellsUpTo}`,
    statistics.hasMagicWeapons && 'magic weapons',
    isPlainRow(statistics) && folded(bestTurn(statistics).map((attack) => writeAction(attack, actions))),
    ...new Set(own.map((action) => writeAction(action, actions))),
    ...traits.map(writeTrait),
    slots && `spell slots ${slots.join('/')}`,
    legendaryUses && count(legendaryUses, 'legendary use'),
    creature.team && `team ${creature.team}`,
  ];
  const omitted =
    leftOut.length > 0 && !statistics.isMonster
      ? `. Left out: ${listInWords(leftOut.map(({ name }) => name))}`
      : '';
  return parts.filter(Boolean).join(', ') + omitted;
}

/** Short enough for a list on a phone. A plain row has no more to tell. */
export function describeBriefly(creature: Creature, statistics: Statistics, withHp = true): string {
  if (isPlainRow(statistics)) return describeFully(creature, statistics, withHp);
  const { actions, legendaryUses } = statistics;
  const spells = new Set(actions.filter(({ spell }) => spell).map(({ name }) => name)).size;
  const special = actions
    .filter(({ cost, limit, spell }) => limit && !spell && cost !== 'legendary')
    .map(({ name }) => name);
  const parts = [
    ...opening(creature, statistics, withHp),
    folded(bestTurn(statistics).map(({ name }) => name)),
    ...new Set(special),
    spells > 0 && count(spells, 'spell'),
    legendaryUses && 'legendary actions',
  ];
  return parts.filter(Boolean).join(', ');
}
