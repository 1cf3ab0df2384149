// A sheet's rows as fifth-edition creatures: standard heroes, and plain rows.
import type { FoundTable } from '../../../table/header.js';
import { cellAt, checkMissing, readTable } from '../../../table/table.js';
import { nearest } from '../../../text/nearest.js';
import type { Findings } from '../../../text/problems.js';
import { numberIn } from '../../../text/values.js';
import { quote } from '../../../text/words.js';
import { sheetColumn } from '../../sheet/columns.js';
import { bareBonus, bareCount, bareHitPoints } from '../../sheet/number-cells.js';
import { bonusFault, readSheetRows, type SheetRow } from '../../sheet/rows.js';
import { PLAIN_MOVE } from '../../simple/party.js';
import { CLASS_NAMES, type ClassName, standardHero } from '../data/heroes.js';
import type { CreatureAction, Statistics } from '../rules/creature.js';
import { diceOf, sumOfParts } from '../rules/damage-parts.js';
import { ABILITIES, type DamagePart } from '../rules/effects.js';
import { plainStatistics, type RowAbilities, withRowAbilities } from '../rules/plain-row.js';
import {
  attacksFault,
  readArea,
  readDamages,
  readHeal,
  regenerationFault,
  yesOrNo,
} from './ability-cells.js';
import { type FifthKey, heroOfRow, PARTY_SHEET } from './columns.js';
import { levelFault } from './named.js';
import type { CreatureSource } from './source.js';

type Cell = (key: FifthKey) => string;

/** Undefined stands for an empty cell. */
interface Abilities extends RowAbilities {
  hero: { className: ClassName; level: number } | undefined;
  initiative: number | undefined;
  save: number | undefined;
  damages: DamagePart[][] | undefined;
  attacks: number | undefined;
  isMagical: boolean | undefined;
  maxHp: number | undefined;
  /** The row's own cells. */
  cell: Cell;
}

/** "31/43" is hit points now and at most. */
const NOW_AND_MOST = /^(\d{1,7}) ?(?:\/|of) ?(\d{1,7})$/;

function heroFault(cell: Cell, hero: Abilities['hero']): string | undefined {
  if (hero) return levelFault(hero.level);
  const hasOwnNumbers = (['hp', 'armorClass', 'damage'] as const).every((key) => cell(key) !== '');
  if (hasOwnNumbers) return undefined;
  const meant = nearest(cell('className'), CLASS_NAMES, 2);
  const isBare = (['hp', 'armorClass', 'damage'] as const).every((key) => cell(key) === '');
  if (cell('level') === '')
    return meant && isBare
      ? `the ${meant.toLowerCase()} has no level. Write one from 1 to 20 in a Level column`
      : undefined;
  if (meant && meant !== cell('className'))
    return `${quote(cell('className'))} is not one of the twelve classes. Write ${meant}, or give the row its own HP, AC and Damage`;
  return `${quote(`${cell('className')} ${cell('level')}`)} is not one of the twelve classes with a level from 1 to 20. Give the row its own HP, AC and Damage`;
}

function readAbilities(cell: Cell): Abilities | string[] {
  const ifFilled = <T>(key: FifthKey, read: (text: string) => T): T | undefined =>
    cell(key) === '' ? undefined : read(cell(key));
  const hero = heroOfRow(cell('className'), cell('level'));
  const badHero = heroFault(cell, hero);
  if (badHero) return [badHero];
  const badAttacks = ifFilled('attacks', attacksFault);
  const attacks = badAttacks ? undefined : ifFilled('attacks', (text) => numberIn(bareCount(text)));
  const damages = hero && cell('damage') === '' ? undefined : readDamages(cell('damage'), attacks);
  const area = ifFilled('area', readArea);
  const heal = ifFilled('heal', readHeal);
  const isMagical = ifFilled('magic', yesOrNo);
  const [, now, most] = NOW_AND_MOST.exec(cell('hp')) ?? [];
  const faults = [
    bonusFault(cell('initiative'), 'the initiative'),
    bonusFault(cell('save'), 'the save'),
    damages,
    badAttacks,
    area,
    heal,
    ifFilled('regeneration', regenerationFault),
    cell('magic') !== '' &&
      isMagical === undefined &&
      `the Magic cell is ${quote(cell('magic'))}. Write yes or no`,
    Number(now) > Number(most) &&
      `the hit points are ${quote(cell('hp'))}. Write those that it has now first, like 31/43`,
  ].filter((one) => typeof one === 'string');
  if (faults.length > 0 || typeof damages === 'string') return faults;
  return {
    hero,
    initiative: ifFilled('initiative', (text) => numberIn(bareBonus(text))),
    save: ifFilled('save', (text) => numberIn(bareBonus(text))),
    ...(typeof area === 'object' && { area }),
    ...(typeof heal === 'object' && { heal }),
    regeneration: numberIn(bareHitPoints(cell('regeneration'))),
    damages,
    attacks,
    isMagical,
    maxHp: most ? Number(most) : undefined,
    cell,
  };
}

/** What the shared reader of rows is given for a cell. A hero's empty cells get any number, since its class fills them in. */
function standIn(key: FifthKey, cell: Cell): string {
  if (key === 'hp' && NOW_AND_MOST.test(cell(key))) return cell(key).split(/\D/)[0];
  const mayBeEmpty = cell('level') !== '' || heroOfRow(cell('className'), '') !== undefined;
  if (cell(key) !== '' || !mayBeEmpty) return cell(key);
  return { name: cell('className'), hp: '1', armorClass: '1' }[key as string] ?? '';
}

/** No creature's bonus is this high, but a rolled initiative often is. */
const ROLLED_INITIATIVE = 15;

function noteDoubts(
  { line, name, initiative = 0, damages = [], attacks, hero, cell }: SheetRow & Abilities,
  findings: Findings,
): void {
  if (initiative >= ROLLED_INITIATIVE)
    findings.note(
      'high initiatives',
      line,
      `${name}'s Init of ${initiative} is added to a d20. If it is a roll, write the bonus instead, like +2.`,
    );
  const [one, other] = damages.map((parts) => diceOf(sumOfParts(parts)));
  const isVersatile =
    damages.length === 2 &&
    one.plus === other.plus &&
    one.groups.length === 1 &&
    other.groups.length === 1 &&
    one.groups[0].count === other.groups[0].count &&
    other.groups[0].sides - one.groups[0].sides === 2;
  if (isVersatile && attacks === undefined)
    findings.note(
      'damages that may be a choice',
      line,
      `${name} makes two attacks a turn, since a / stands between them. If that is one weapon in one hand or two, keep one damage.`,
    );
  if (hero) {
    const warning =
      damages.length > 0 ? " Its class's features, such as Sneak Attack, are added to its Damage." : '';
    const message = `${name} fights as a standard level ${hero.level} ${hero.className.toLowerCase()}, but for the numbers in its row.${warning}`;
    findings.note('rows that are standard heroes', line, message);
  } else if (cell('level') !== '' && cell('className') !== '')
    findings.note(
      'rows of another class',
      line,
      `${name} fights by the numbers in its row alone, since ${quote(cell('className'))} is not one of the twelve classes.`,
    );
}

/** "Bite / Claw" names the attacks of "1d6+4 / 2d6+4". */
function attackNames({ move, damages = [] }: SheetRow & Abilities, usual: string): string[] {
  const names = (damages.length > 1 ? move.split('/') : [move]).map((one) => one.trim() || usual);
  return damages.map((_, at) => names[Math.min(at, names.length - 1)]);
}

function heroStatistics(
  row: SheetRow & Abilities,
  { className, level }: NonNullable<Abilities['hero']>,
): Statistics {
  const { cell, damages, attacks, save } = row;
  const changeStrikes = (strikes: CreatureAction[]): CreatureAction[] => {
    const { name, effects = [] } = strikes[0];
    const [usual] = effects;
    const length = attacks ?? (damages && damages.length > 1 ? damages.length : strikes.length);
    const names = attackNames(row, name);
    if (usual.kind !== 'attack') return strikes;
    return Array.from({ length }, (_, at) => ({
      name: names.at(at) ?? (row.move || name),
      cost: 'part',
      effects: [
        {
          ...usual,
          bonus: cell('bonus') === '' ? usual.bonus : row.bonus,
          damage: damages?.at(at) ?? damages?.[0] ?? usual.damage,
        },
      ],
    }));
  };
  const standard = standardHero(className, level, changeStrikes);
  const own = {
    ...(cell('hp') !== '' && { maxHp: row.maxHp ?? row.hp }),
    ...(cell('armorClass') !== '' && { armorClass: row.armorClass }),
    initiative: row.initiative ?? standard.initiative,
    ...(save !== undefined && { saves: ABILITIES.map(() => save) }),
  };
  return withRowAbilities({ ...standard, ...own }, row);
}

function statisticsOfRow(row: SheetRow & Abilities): Statistics {
  if (row.hero) return heroStatistics(row, row.hero);
  const { damages = [], bonus, initiative = 0, save = 0 } = row;
  const attacks = attackNames(row, PLAIN_MOVE).map((name, at) => ({ name, bonus, damage: damages[at] }));
  return plainStatistics({ ...row, maxHp: row.maxHp ?? row.hp, initiative, save, attacks });
}

export function readSheetCreatures(sheet: FoundTable, findings: Findings): CreatureSource[] {
  const table = readTable(sheet, PARTY_SHEET, findings);
  const hasHeroes = table.rows.some((row) =>
    heroOfRow(cellAt(table, row, 'className'), cellAt(table, row, 'level')),
  );
  const missing = hasHeroes
    ? []
    : (['name', 'hp', 'armorClass', 'damage'] as const).filter((key) => !table.keys.includes(key));
  if (!checkMissing(missing.map(sheetColumn), sheet.header, findings)) return [];

  return readSheetRows<FifthKey, Abilities>(table, { readMore: readAbilities, standIn }, findings).map(
    (row) => {
      noteDoubts(row, findings);
      const { hasMagicWeapons, ...statistics } = statisticsOfRow(row);
      return {
        line: row.line,
        name: row.name,
        ...(row.cell('name') === '' && { isUnnamed: true as const }),
        copies: row.cell('count') === '' ? undefined : row.copies,
        className: row.hero?.className ?? row.className,
        ...(row.cell('hp') !== '' && { hp: row.hp }),
        team: row.team || undefined,
        statistics: {
          ...statistics,
          ...((row.isMagical ?? hasMagicWeapons) && { hasMagicWeapons: true as const }),
        },
      };
    },
  );
}
