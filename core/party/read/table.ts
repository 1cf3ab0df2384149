// An encounter's rows: a character each, or with a Count several.
import { MAX_CHARACTERS, MAX_NUMBER } from '../../limits.js';
import { cleanCell, withoutEmptyEnd } from '../../text/cells.js';
import type { Line } from '../../text/decode.js';
import { Findings } from '../../text/problems.js';
import { noteSplitInRow } from '../../text/thousands.js';
import { lengthFault, numberFault, type NumberRule, plainNumber } from '../../text/values.js';
import { count, isBlank, quote } from '../../text/words.js';
import { D20, type Move, nameKey } from '../party.js';
import { CastList } from './cast-list.js';
import { readDamage } from './damage-cell.js';
import { numberIn } from './numbers.js';
import { noteSkippedColumns } from './sections.js';
import type { TableColumn, TableHeader } from './table-header.js';

const EXAMPLE = 'Goblin, 7, 15, Scimitar, 1d6+2';
/** For a table that gives damage and names no move. */
const PLAIN_MOVE = 'Attack';
/** A roll is written to session.txt with its bonus, and must stay within the limit on numbers. */
const MAX_BONUS = MAX_NUMBER - D20;

type Cells = Record<TableColumn, string>;

function cellsOf(line: Line, { split, columns }: TableHeader, findings: Findings): Cells | undefined {
  const raw = withoutEmptyEnd(split(line.text));
  if (raw.length > columns.length) {
    const fix = 'Put quotes around a cell that holds the separator, or add the missing heading.';
    return findings.problem(line.number, () => `${quote(line.text)} has more cells than the header. ${fix}`);
  }
  if (raw.filter((cell) => cell.trim() !== '').length < 2)
    return findings.problem(
      line.number,
      () =>
        `${quote(line.text)} is no character. Fill its cells as the header has them, like "${EXAMPLE}", or start a comment with #.`,
    );
  noteSplitInRow(raw, (column) => !columns[column], line.number, findings);
  const cells: Cells = {
    name: '',
    className: '',
    hp: '',
    armorClass: '',
    move: '',
    damage: '',
    bonus: '',
    team: '',
    count: '',
  };
  columns.forEach((column, at) => column && (cells[column] = cleanCell(raw[at] ?? '')));
  return cells;
}

function faultsIn(cells: Cells): string[] {
  const number = (column: TableColumn, rule: NumberRule): string | undefined =>
    numberFault(plainNumber(cells[column]), rule);
  const damage = cells.damage === '' ? undefined : readDamage(cells.damage);
  const longestName = numberIn(cells.count) > 1 ? `${cells.name} ${numberIn(cells.count)}` : cells.name;
  return [
    isBlank(cells.name) ? 'the name is missing. Add one' : lengthFault(longestName, 'the name'),
    lengthFault(cells.className, 'the class'),
    number('hp', { label: 'the hit points cell', least: 0 }),
    number('armorClass', { label: 'the armor class', least: 0 }),
    cells.move === '' && !damage
      ? 'the move is missing. Add one, or its damage'
      : lengthFault(cells.move, 'the move'),
    typeof damage === 'string' ? damage : undefined,
    cells.bonus === ''
      ? undefined
      : number('bonus', { label: 'the bonus', least: -MAX_BONUS, most: MAX_BONUS })?.replace(
          /, -\d+ to \d+$/,
          ', like +4 or -1',
        ),
    lengthFault(cells.team, 'the team'),
    cells.count === '' ? undefined : number('count', { label: 'the count', least: 1 }),
  ].filter((fault) => fault !== undefined);
}

/** Gives every spelling of a name the first one. */
function speller(known: string[] = []): (name: string) => string {
  const spellings = new Map(known.map((name) => [nameKey(name), name]));
  return (name) => spellings.get(nameKey(name)) ?? (spellings.set(nameKey(name), name), name);
}

/** "Party." beside "Party" is most likely a slip, and would turn allies on each other. */
function teamWatcher(findings: Findings): (team: string, row: Line) => void {
  const firstOfLetters = new Map<string, string>();
  return (team, { number }) => {
    const letters = nameKey(team).replace(/[\p{P}\s]|s\p{P}*$/gu, '');
    const first = firstOfLetters.get(letters) ?? team;
    firstOfLetters.set(letters, first);
    if (letters !== '' && nameKey(first) !== nameKey(team))
      findings.note(
        'teams with like names',
        number,
        `${quote(team)} and ${quote(first)} are two teams. If they are one, spell them alike.`,
      );
  };
}

export function checkTableHeader(
  { columns, headings }: TableHeader,
  line: Line,
  findings: Findings,
): boolean {
  noteSkippedColumns(
    headings.filter((heading, at) => !columns[at] && heading.trim() !== ''),
    line,
    findings,
  );
  const missing = [
    !columns.includes('name') && 'Name',
    !columns.includes('armorClass') && 'AC',
    !columns.includes('move') && !columns.includes('damage') && 'Damage',
  ].filter((name) => name !== false);
  for (const name of missing)
    findings.problem(line.number, `The header ${quote(line.text)} has no ${name}. Head a column "${name}".`);
  return missing.length === 0;
}

export function readTableRows(rows: Line[], header: TableHeader, cast: CastList): void {
  const { findings } = cast;
  const [moveName, teamName] = [speller(cast.moves.map(({ name }) => name)), speller()];
  const ownMoves = new Map<string, Move>();
  const noteLikeTeam = teamWatcher(findings);
  let total = 0;
  for (const row of rows) {
    const cells = cellsOf(row, header, findings);
    const faults = cells ? faultsIn(cells) : [];
    for (const fault of faults) findings.problem(row.number, () => `In ${quote(row.text)}, ${fault}.`);
    if (!cells || faults.length > 0) continue;

    const copies = numberIn(cells.count || '1');
    total += copies;
    if (total > MAX_CHARACTERS)
      return findings.problem(
        row.number,
        `With this row's count, the file is over the limit of ${count(MAX_CHARACTERS, 'character')}. Lower a count.`,
      );
    const damage = cells.damage === '' ? undefined : readDamage(cells.damage);
    const own =
      typeof damage === 'object' ? { name: moveName(cells.move || PLAIN_MOVE), ...damage } : undefined;
    if (own && cast.moveIndex.find(own.name) === undefined && !ownMoves.has(own.name))
      ownMoves.set(own.name, own);
    noteLikeTeam(cells.team, row);
    const bonus = numberIn(cells.bonus);
    const character = {
      className: cells.className,
      hp: numberIn(cells.hp),
      armorClass: numberIn(cells.armorClass),
      ...(bonus !== 0 && { bonus }),
      ...(!isBlank(cells.team) && { team: teamName(cells.team) }),
      signatureMove:
        own ?? cast.listedMove(cells.move, row.number, 'Give its damage in a Damage column, like 2d6+3.'),
    };
    for (let copy = 1; copy <= copies; copy++)
      cast.addCharacter(
        { name: copies === 1 ? cells.name : `${cells.name} ${copy}`, ...character },
        row.number,
      );
  }
  // So that a session file knows these moves too.
  cast.moves.push(...ownMoves.values());
}
