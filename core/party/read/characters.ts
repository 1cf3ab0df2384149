import { DecodedFile, type Line } from '../../text/decode.js';
import { Findings, type Reading } from '../../text/problems.js';
import { quote } from '../../text/words.js';
import { nameKey, type Party } from '../party.js';
import { CastList } from './cast-list.js';
import { readCells, type Row, type Split, splitBySeparator, wordsOf } from './cells.js';
import { isDiceSum, readDamage } from './damage-cell.js';
import { asHeader } from './header.js';
import { CHARACTER, MOVE } from './layouts.js';
import { isNumber, numberIn } from './numbers.js';
import { commentedRows, contentOf, countOn, firstOpening, readSection, skipTitle } from './sections.js';
import { splitCharacter, splitMove, statPlaces } from './split-words.js';
import { checkTableHeader, readTableRows } from './table.js';
import { asTableHeader, ENCOUNTER_COLUMNS, type TableHeader } from './table-header.js';

export interface PartyOptions {
  /** Take only tabs, and need the count lines. */
  strict?: boolean;
  /** The session will be rolled, so an armor class that no d20 reaches gets a note. */
  forRolling?: boolean;
}

/** Far enough to pass every move that the limit allows, with their count and headers. */
const MAX_LINES_BEFORE_CHARACTERS = 2 * MOVE.limit;

export function looksLikeCharacter(line: Line): boolean {
  if (asHeader(line.text, CHARACTER)) return true;
  const split = splitBySeparator(line, CHARACTER, false);
  // An attack with its damage has five cells too, but ends in two numbers.
  if (split?.right) return isNumber(split.cells[2]) || !split.cells.slice(3).every(isNumber);
  const words = wordsOf(line.text);
  return statPlaces(words).length > 0 && !isNumber(words[words.length - 1]);
}

/** A signature move may end in a number, so that its row looks like a move's. Then the moves above it tell. */
function firstCharacter(lines: Line[]): number {
  const moves = new Set<string>();
  return lines.findIndex((line) => {
    const words = wordsOf(line.text);
    const endsInMove = statPlaces(words).some((at) => moves.has(nameKey(words.slice(at + 2).join(' '))));
    moves.add(nameKey(words.slice(0, -1).join(' ')));
    return endsInMove || looksLikeCharacter(line);
  });
}

/** The characters start at their count or header, or else at the first row that looks like one. */
function startOfCharacters(lines: Line[]): number {
  const top = lines.slice(0, MAX_LINES_BEFORE_CHARACTERS);
  const counts = [...top.keys()].filter((index) => countOn(top[index]) !== undefined);
  const afterOpening = counts.length === 2 ? counts[1] + 1 : firstCharacter(top);
  let start = afterOpening === -1 ? (counts.findLast((index) => index > 1) ?? lines.length) : afterOpening;
  if (afterOpening > 0 && countOn(top[start - 1]) !== undefined) start--;
  return start > 0 && start < top.length && asHeader(top[start - 1].text, CHARACTER) ? start - 1 : start;
}

function readMoves(rows: Row[], strict: boolean, cast: CastList): void {
  for (const row of rows) {
    const cells = readCells(row, { layout: MOVE, strict, splitWords: splitMove }, cast.findings);
    const damage = cells && readDamage(cells[1]);
    if (typeof damage !== 'object') cast.addUnreadMove(row.text);
    if (cells)
      cast.addMove({ name: cells[0], ...(typeof damage === 'object' ? damage : { damage: 0 }) }, row.number);
  }
}

function readCharacters(rows: Row[], strict: boolean, cast: CastList): void {
  const { findings } = cast;
  for (const row of rows) {
    const splitWords = (words: string[]): Split | undefined => {
      const cells = splitCharacter(words, cast.moveIndex);
      if (Array.isArray(cells)) {
        const message = `Only spaces part the columns, so the class was taken to be one word: ${quote(cells[1])}, after the name ${quote(cells[0])}.`;
        findings.note('characters split at spaces', row.number, message);
      }
      return cells;
    };
    const cells = readCells(row, { layout: CHARACTER, strict, splitWords }, findings);
    if (!cells) continue;
    const [name, className, hp, armorClass, move] = cells;
    cast.addCharacter(
      {
        name,
        className,
        hp: numberIn(hp),
        armorClass: numberIn(armorClass),
        signatureMove: cast.listedMove(move, row.number),
      },
      row.number,
    );
  }
}

/** An encounter's header row, and its place among the lines. */
export function findTable(content: Line[]): { index: number; header: TableHeader } | undefined {
  for (const [index, { text }] of content.slice(0, MAX_LINES_BEFORE_CHARACTERS).entries()) {
    const header = asTableHeader(text);
    if (header) return { index, header };
  }
  return undefined;
}

/** The lines of the moves and of the characters, without any title, or an encounter's header. */
function divide(content: Line[], tableIndex: number | undefined, findings: Findings): [Line[], Line[]] {
  if (tableIndex === undefined) {
    const start = startOfCharacters(content);
    const top = content.slice(0, start);
    return [skipTitle(top, Math.max(0, firstOpening(top, MOVE)), findings), content.slice(start)];
  }
  const start =
    tableIndex > 0 && countOn(content[tableIndex - 1]) !== undefined ? tableIndex - 1 : tableIndex;
  const top = content.slice(0, start);
  // Above a table there need be no moves at all, so what does not plainly start a list of them is a title.
  const firstMove = [
    firstOpening(top, MOVE),
    top.findIndex((line) =>
      splitBySeparator(line, MOVE, false)
        ?.cells.slice(1)
        .some((cell) => isNumber(cell) || isDiceSum(cell)),
    ),
    top.length,
  ].find((index) => index >= 0);
  return [
    skipTitle(top, firstMove ?? 0, findings),
    content.slice(start).filter(({ text }) => text !== content[tableIndex].text),
  ];
}

/** Reads and validates characters.txt. It never throws on bad input. */
export function readParty(
  file: DecodedFile,
  { strict = false, forRolling }: PartyOptions = {},
): Reading<Party> {
  const findings = file.newFindings();
  const { lines } = file;
  if (!lines) return findings.refusal();

  const content = contentOf(lines);
  const table = strict ? undefined : findTable(content);
  if (table && !checkTableHeader(table.header, content[table.index], findings)) return findings.refusal();
  const [moveLines, characterLines] = divide(content, table?.index, findings);

  const commented = commentedRows(lines);
  const hint =
    commented.length > 0 ? ` Line ${commented[0].number} is a comment: a name cannot start with #.` : '';
  const rules = { strict, hint, fallbackLine: lines[0].number };
  const moveRows = readSection(moveLines, { ...rules, layout: MOVE }, findings);
  const characterRows = moveRows && readSection(characterLines, { ...rules, layout: CHARACTER }, findings);
  if (!moveRows || !characterRows) return findings.refusal();

  const cast = new CastList(findings);
  readMoves(moveRows, strict, cast);
  if (table) readTableRows(characterRows, table.header, cast);
  else readCharacters(characterRows, strict, cast);
  if (forRolling) cast.noteUnreachableArmor();
  if (characterRows.length === 0) {
    const fix = table
      ? 'Add a row for each under the header.'
      : `List the moves, like "${MOVE.example}", then the characters, like "${CHARACTER.example}".`;
    findings.problem(lines[lines.length - 1].number, `The file holds no character. ${fix}`);
  }
  const looksLikeRow = (line: Line): boolean =>
    table ? table.header.split(line.text).length > 2 : looksLikeCharacter(line);
  for (const line of commented.slice(0, CHARACTER.limit).filter(looksLikeRow))
    findings.note(
      'rows that start with #',
      line.number,
      `${quote(line.text)} was skipped as a comment: a name cannot start with #.`,
    );

  const { moves, characters } = cast;
  const isEncounter =
    moves.some(({ dice }) => dice) ||
    ENCOUNTER_COLUMNS.some((column) => table?.header.columns.includes(column));
  return findings.conclude({ moves, characters, ...(isEncounter && { isEncounter }) });
}
