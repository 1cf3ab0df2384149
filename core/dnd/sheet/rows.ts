import { MAX_CHARACTERS, MAX_NUMBER } from '../../limits.js';
import { cellAt, checkWidth, type TextTable } from '../../table/table.js';
import { nameKey } from '../../text/name-key.js';
import { Findings } from '../../text/problems.js';
import { lengthFault, numberFault, numberIn } from '../../text/values.js';
import { count, isBlank, quote } from '../../text/words.js';
import type { SheetKey } from './columns.js';
import {
  bareArmorClass,
  bareBonus,
  bareCount,
  bareHitPoints,
  isDash,
  offersOtherNumber,
} from './number-cells.js';

// What both sets of rules read from a sheet's row. Each reads the damage in its own way.

const EXAMPLE = 'Goblin, 7, 15, Scimitar, 1d6+2';
/** A roll is written to session.txt with its d20, and must stay within the limit on numbers. */
const MAX_BONUS = MAX_NUMBER - 20;

export interface SheetRow {
  line: number;
  name: string;
  copies: number;
  className: string;
  hp: number;
  armorClass: number;
  bonus: number;
  move: string;
  /** Empty for none. Every spelling of a team is given the first one. */
  team: string;
}

export function bonusFault(cell: string, label: string): string | undefined {
  const fault = numberFault(bareBonus(cell), { label, least: -MAX_BONUS, most: MAX_BONUS });
  return cell === '' ? undefined : fault?.replace(/, -\d+ to \d+$/, ', like +4 or -1');
}

/** "Goblin 1", "Goblin 2" and so on. A single one keeps its name. */
export function namesOfCopies({ name, copies }: Pick<SheetRow, 'name' | 'copies'>): string[] {
  return copies === 1 ? [name] : Array.from({ length: copies }, (_, index) => `${name} ${index + 1}`);
}

/** Gives every spelling of a name the first one. */
export function speller(known: string[] = []): (name: string) => string {
  const spellings = new Map(known.map((name) => [nameKey(name), name]));
  return (name) => {
    const spelling = spellings.get(nameKey(name)) ?? name;
    spellings.set(nameKey(name), spelling);
    return spelling;
  };
}

function faultsIn(cell: (key: SheetKey) => string): (string | undefined)[] {
  const copies = numberIn(bareCount(cell('count')));
  const name = cell('name');
  return [
    isBlank(name)
      ? 'the name is missing. Add one'
      : lengthFault(copies > 1 ? `${name} ${copies}` : name, 'the name'),
    lengthFault(cell('className'), 'the class'),
    numberFault(bareHitPoints(cell('hp')), { label: 'the hit points cell', least: 0 }),
    numberFault(bareArmorClass(cell('armorClass')), { label: 'the armor class', least: 0 }),
    lengthFault(cell('move'), 'the move'),
    bonusFault(cell('bonus'), 'the bonus'),
    lengthFault(cell('team'), 'the team'),
    cell('count') === ''
      ? undefined
      : numberFault(bareCount(cell('count')), { label: 'the count', least: 1 }),
  ];
}

function noteDoubts(
  cell: (key: SheetKey) => string,
  line: number,
  hasBonus: boolean,
  findings: Findings,
): void {
  for (const [key, bare] of [
    ['hp', bareHitPoints],
    ['armorClass', bareArmorClass],
    ['bonus', bareBonus],
  ] as const)
    if (offersOtherNumber(cell(key)))
      findings.note(
        'cells with two numbers',
        line,
        `${quote(cell(key))} was read as ${bare(cell(key))}. To use the other number, write only that.`,
      );
  if (/^\d+ ?[x×] |[ (][x×] ?\d+\)?$/i.test(cell('name')) && cell('count') === '')
    findings.note(
      'names with a count',
      line,
      `${quote(cell('name'))} is one creature. For several, add a column headed "Count".`,
    );
  if (!hasBonus && /\+ ?\d/.test(cell('move')))
    findings.note(
      'moves with a number in their name',
      line,
      `${quote(cell('move'))} is only a name, and attacks at +0. Put a bonus to hit in a column headed "Bonus".`,
    );
}

/** "Party." beside "Party" is most likely a slip, and would turn allies on each other. */
function noteLikeTeams(rows: SheetRow[], findings: Findings): void {
  const firstOfLetters = new Map<string, string>();
  for (const { team, line } of rows) {
    const letters = nameKey(team).replace(/[\p{P}\s]|s\p{P}*$/gu, '');
    const first = firstOfLetters.get(letters) ?? team;
    firstOfLetters.set(letters, first);
    if (letters !== '' && first !== team)
      findings.note(
        'teams with like names',
        line,
        `${quote(team)} and ${quote(first)} are two teams. If they are one, spell them alike.`,
      );
  }
}

interface RowReader<Key, More> {
  /** Reads what is particular to one set of rules, and returns it, or else its faults. */
  readMore(this: void, cell: (key: Key | SheetKey) => string): More | string[];
  /** What is read in place of a cell that those rules write in a way of their own. */
  standIn?(this: void, key: SheetKey, cell: (key: Key | SheetKey) => string): string;
}

/** The rows that have no problem. */
export function readSheetRows<Key extends string, More extends object>(
  table: TextTable<Key | SheetKey>,
  { readMore, standIn }: RowReader<Key, More>,
  findings: Findings,
): (SheetRow & More)[] {
  const rows: (SheetRow & More)[] = [];
  const teamName = speller();
  let total = 0;
  for (const row of table.rows) {
    const { number: line, text } = row;
    if (!checkWidth(row, table.header, findings)) continue;
    if (row.cells.filter((one) => one.trim() !== '').length < 2) {
      const fix = `Fill its cells as the header has them, like "${EXAMPLE}", or start a comment with #. A team goes in a column headed "Team".`;
      findings.problem(line, () => `${quote(text)} is no character. ${fix}`);
      continue;
    }
    const written = (key: Key | SheetKey): string => {
      const found = cellAt(table, row, key);
      const isWord = ['name', 'className', 'move'].includes(key) || (key === 'team' && /\p{L}/u.test(found));
      return !isWord && isDash(found) ? '' : found;
    };
    const cell = (key: SheetKey): string => (standIn ? standIn(key, written) : written(key));
    const more = readMore(written);
    const faults = [...faultsIn(cell), ...(Array.isArray(more) ? more : [])].filter(
      (fault) => fault !== undefined,
    );
    for (const fault of faults) findings.problem(line, () => `In ${quote(text)}, ${fault}.`);
    if (faults.length > 0 || Array.isArray(more)) continue;

    const copies = numberIn(bareCount(cell('count') || '1'));
    total += copies;
    if (total > MAX_CHARACTERS) {
      findings.problem(
        line,
        `With this row, the file is over the limit of ${count(MAX_CHARACTERS, 'character')}. Lower a count, or remove rows.`,
      );
      break;
    }
    noteDoubts(cell, line, table.keys.includes('bonus'), findings);
    rows.push({
      line,
      name: cell('name'),
      copies,
      className: cell('className'),
      hp: numberIn(bareHitPoints(cell('hp'))),
      armorClass: numberIn(bareArmorClass(cell('armorClass'))),
      bonus: numberIn(bareBonus(cell('bonus'))),
      move: cell('move'),
      team: isBlank(cell('team')) ? '' : teamName(cell('team')),
      ...more,
    });
  }
  noteLikeTeams(rows, findings);
  return rows;
}
