import { asDice, type Damage } from '../../damage.js';
import { PLAIN_MOVE } from '../../party/party.js';
import { SHEET, sheetColumn, type SheetKey } from '../../sheet/columns.js';
import { bareBonus, bareCount, bareHitPoints } from '../../sheet/number-cells.js';
import { bonusFault, readSheetRows, type SheetRow } from '../../sheet/rows.js';
import type { FoundTable, TableKind } from '../../table/header.js';
import { type Column, Headings } from '../../table/headings.js';
import { cellAt, checkMissing, readTable } from '../../table/table.js';
import { Findings, type Note } from '../../text/problems.js';
import { isNumber, numberIn } from '../../text/values.js';
import { cleanText } from '../../text/words.js';
import type { Creature } from '../creature.js';
import {
  AREA_EXAMPLE,
  attacksFault,
  HEAL_EXAMPLE,
  listsAttacks,
  readArea,
  readDamages,
  readHeal,
  regenerationFault,
} from './ability-cells.js';

// A sheet's rows as fifth-edition creatures.

type AbilityKey = 'attacks' | 'area' | 'heal' | 'regeneration';
type Key = SheetKey | AbilityKey | 'initiative' | 'save';

/** A creature's row or stat block, before its copies are made. */
export interface CreatureSource {
  line: number;
  name: string;
  /** Undefined if no count was given. */
  copies: number | undefined;
  stats: Omit<Creature, 'name' | 'signatureMove' | 'bonus'>;
}

const hasDice = (cell: string): boolean => /\dd\d|\bd\d/i.test(cell);

/** A readable cell in one of these columns makes the rules 5e. `isAttempt` says that a cell was meant to be one. */
const ABILITIES: (Column<AbilityKey> & {
  example: string;
  isReadable(cell: string): boolean;
  isAttempt(cell: string): boolean;
})[] = [
  {
    key: 'attacks',
    heading: 'Attacks',
    names: ['attacks', 'number|no|num of attacks, attacks per turn|round', 'multiattack'],
    example: '2',
    isReadable: (cell) => !attacksFault(cell),
    isAttempt: isNumber,
  },
  {
    key: 'area',
    heading: 'Area',
    names: ['area, area attack|damage|spell', 'aoe'],
    example: AREA_EXAMPLE,
    isReadable: (cell) => typeof readArea(cell) === 'object',
    isAttempt: hasDice,
  },
  {
    key: 'heal',
    heading: 'Heal',
    names: ['heal|heals|healing'],
    example: HEAL_EXAMPLE,
    isReadable: (cell) => typeof readHeal(cell) === 'object',
    isAttempt: hasDice,
  },
  {
    key: 'regeneration',
    heading: 'Regen',
    names: ['regen|regeneration'],
    example: '10',
    isReadable: (cell) => !regenerationFault(cell),
    isAttempt: (cell) => /\d/.test(cell),
  },
];

const FIFTH_EDITION_SHEET: TableKind<Key> = {
  ...SHEET,
  isHeader: () => true,
  headings: new Headings<Key>([
    ...SHEET.headings.columns,
    {
      key: 'initiative',
      heading: 'Init',
      names: ['init|initiative bonus|mod|modifier', 'init|initiative'],
      resembles: /init/,
    },
    {
      key: 'save',
      heading: 'Save',
      names: ['save|saves, save bonus, saving throw|throws', 'dex|dexterity save'],
      resembles: /^sav(?!edc)/,
      isUsed: (cells) => cells.some((cell) => !bonusFault(cell, '')),
    },
    ...ABILITIES.map((column) => ({
      ...column,
      isUsed: (cells: string[]) => cells.some((cell) => column.isReadable(cell) || column.isAttempt(cell)),
    })),
  ]),
};

/** Whether a sheet has a cell that only the fifth-edition rules can read, and a note for each of their columns that has none. */
export function abilitiesIn(sheet: FoundTable, file: string): { hasAny: boolean; notes: Note[] } {
  const table = readTable(sheet, FIFTH_EDITION_SHEET, new Findings(file));
  const cellsIn = (key: Key): string[] =>
    table.rows.map((row) => cellAt(table, row, key)).filter((cell) => cell !== '');
  const notes = ABILITIES.filter(({ key }) => table.keys.includes(key)).map(({ heading, example }) => ({
    file: cleanText(file),
    line: sheet.header.line.number,
    message: `No cell under ${heading} could be read, so the simple rules apply. For fifth-edition rules, write one like "${example}".`,
  }));
  const hasAny =
    cellsIn('damage').some(listsAttacks) ||
    ABILITIES.some((column) => cellsIn(column.key).some((cell) => column.isReadable(cell)));
  return { hasAny, notes };
}

interface Abilities extends Pick<Creature, 'initiative' | 'save' | 'area' | 'heal' | 'regeneration'> {
  damages: Damage[];
  hasCount: boolean;
  hasAttackCount: boolean;
}

function readAbilities(cell: (key: Key) => string): Abilities | string[] {
  const ifFilled = <T>(key: Key, read: (text: string) => T): T | undefined =>
    cell(key) === '' ? undefined : read(cell(key));
  const badAttacks = ifFilled('attacks', attacksFault);
  const damages = readDamages(
    cell('damage'),
    badAttacks ? undefined : ifFilled('attacks', (text) => numberIn(bareCount(text))),
  );
  const [area, heal] = [ifFilled('area', readArea), ifFilled('heal', readHeal)];
  const faults = [
    bonusFault(cell('initiative'), 'the initiative'),
    bonusFault(cell('save'), 'the save'),
    damages,
    badAttacks,
    area,
    heal,
    ifFilled('regeneration', regenerationFault),
  ].filter((one) => typeof one === 'string');
  if (faults.length > 0 || typeof damages === 'string') return faults;
  return {
    initiative: numberIn(bareBonus(cell('initiative'))),
    save: numberIn(bareBonus(cell('save'))),
    ...(typeof area === 'object' && { area }),
    ...(typeof heal === 'object' && { heal }),
    regeneration: numberIn(bareHitPoints(cell('regeneration'))),
    damages,
    hasCount: cell('count') !== '',
    hasAttackCount: cell('attacks') !== '',
  };
}

/** No creature's bonus is this high, but a rolled initiative often is. */
const ROLLED_INITIATIVE = 15;

function noteDoubts(
  { line, name, initiative, damages, hasAttackCount }: SheetRow & Abilities,
  findings: Findings,
): void {
  if (initiative >= ROLLED_INITIATIVE)
    findings.note(
      'high initiatives',
      line,
      `${name}'s Init of ${initiative} is added to a d20. If it is a roll, write the bonus instead, like +2.`,
    );
  const [one, other] = damages.map(asDice);
  const isVersatile =
    damages.length === 2 &&
    one.plus === other.plus &&
    one.groups.length === 1 &&
    other.groups.length === 1 &&
    one.groups[0].count === other.groups[0].count &&
    other.groups[0].sides - one.groups[0].sides === 2;
  if (isVersatile && !hasAttackCount)
    findings.note(
      'damages that may be a choice',
      line,
      `${name} makes two attacks a turn, since a / stands between them. If that is one weapon in one hand or two, keep one damage.`,
    );
}

export function readSheetCreatures(sheet: FoundTable, findings: Findings): CreatureSource[] {
  const table = readTable(sheet, FIFTH_EDITION_SHEET, findings);
  const missing = (['name', 'hp', 'armorClass', 'damage'] as const).filter(
    (key) => !table.keys.includes(key),
  );
  if (!checkMissing(missing.map(sheetColumn), sheet.header, findings)) return [];

  return readSheetRows<Key, Abilities>(table, readAbilities, findings).map((row) => {
    noteDoubts(row, findings);
    const { line, name, copies, move, bonus, team, damages, hasCount, hasAttackCount: _, ...stats } = row;
    // "Bite / Claw" names the attacks of "1d6+4 / 2d6+4".
    const names = (damages.length > 1 ? move.split('/') : [move]).map((one) => one.trim() || PLAIN_MOVE);
    const attacks = damages.map((damage, at) => ({
      name: names[Math.min(at, names.length - 1)],
      bonus,
      ...damage,
    }));
    return {
      line,
      name,
      copies: hasCount ? copies : undefined,
      stats: { ...stats, attacks, ...(team !== '' && { team }) },
    };
  });
}
