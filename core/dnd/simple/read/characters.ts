import { MAX_CHARACTERS, MAX_MOVES } from '../../../limits.js';
import { ENCOUNTER_KEYS, SHEET } from '../../sheet/columns.js';
import { isDiceSum, readDamage } from '../../sheet/damage-cell.js';
import { findTable, type FoundTable } from '../../../table/header.js';
import { noteTitles, readTable } from '../../../table/table.js';
import { DecodedFile, type Line } from '../../../text/decode.js';
import { nameKey } from '../../../text/name-key.js';
import type { Reading } from '../../../text/problems.js';
import { isNumber, numberIn } from '../../../text/values.js';
import { quote } from '../../../text/words.js';
import type { Party } from '../party.js';
import { CastList } from './cast-list.js';
import { readCells, type Row, type Split, splitBySeparator, wordsOf } from './cells.js';
import { CHARACTER, isHeaderOf, MOVE } from './layouts.js';
import { checkCount, commentedRows, contentOf, countOn, firstOpening, readSection } from './sections.js';
import { addSheetCharacters } from './sheet.js';
import { splitCharacter, splitMove, statPlaces } from './split-words.js';

export interface PartyOptions {
  /** Take only tabs, and need the count lines. */
  strict?: boolean;
  /** The session will be rolled, so doubtful sides, and an armor class that no d20 reaches, get a note. */
  forRolling?: boolean;
}

/** Far enough to pass every move that the limit allows, with their count and headers. */
const MAX_LINES_BEFORE_CHARACTERS = 2 * MAX_MOVES;

export function looksLikeCharacter(line: Line): boolean {
  if (isHeaderOf(line, CHARACTER)) return true;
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
  return start > 0 && start < top.length && isHeaderOf(top[start - 1], CHARACTER) ? start - 1 : start;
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
        const message = `The columns are separated only by spaces, so the class was taken to be one word: ${quote(cells[1])}, after the name ${quote(cells[0])}.`;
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

/** The lines of a characters file that hold rows. */
export function partyLines(lines: Line[]): Line[] {
  return contentOf(lines, [SHEET, MOVE.table]);
}

/** Above a sheet there need be no moves at all, so what does not plainly start a list of them is a title. */
function firstMoveAbove(top: Line[]): number {
  const isMove = (line: Line): boolean =>
    (splitBySeparator(line, MOVE, false)?.cells.slice(1) ?? []).some(
      (cell) => isNumber(cell) || isDiceSum(cell),
    );
  return [firstOpening(top, MOVE), top.findIndex(isMove), top.length].find((index) => index >= 0) ?? 0;
}

/** The sheet, unless its header is only that of the plain list of characters, under a list of moves. */
export function findSheet(content: Line[]): (FoundTable & { countLine?: Line }) | undefined {
  const sheet = findTable(content, SHEET, MAX_LINES_BEFORE_CHARACTERS);
  if (!sheet) return undefined;
  const countLine = [sheet.above.at(-1), sheet.below.at(0)].find(
    (line) => line && countOn(line) !== undefined,
  );
  const [above, below] = [sheet.above, sheet.below].map((lines) =>
    lines.filter((line) => line !== countLine),
  );
  const { headings, line } = sheet.header;
  const keys = SHEET.headings.keysIn(headings);
  const isPlain =
    above.length > 0 && isHeaderOf(line, CHARACTER) && !ENCOUNTER_KEYS.some((key) => keys.has(key));
  return isPlain ? undefined : { ...sheet, above, below, countLine };
}

/** Reads and validates characters.txt. It never throws on bad input. */
export function readParty(
  file: DecodedFile,
  { strict = false, forRolling }: PartyOptions = {},
): Reading<Party> {
  const findings = file.newFindings();
  const { lines } = file;
  if (!lines) return findings.refusal();

  const content = partyLines(lines);
  const sheet = strict ? undefined : findSheet(content);
  const top = sheet?.above ?? content.slice(0, startOfCharacters(content));
  const firstMove = sheet ? firstMoveAbove(top) : Math.max(0, firstOpening(top, MOVE));
  noteTitles(top.slice(0, firstMove), findings);

  const commented = commentedRows(lines);
  const hint =
    commented.length > 0 ? ` Line ${commented[0].number} is a comment: a name cannot start with #.` : '';
  const options = { strict, hint, fallbackLine: lines[0].number, layout: CHARACTER };
  const moveRows = readSection(top.slice(firstMove), { ...options, layout: MOVE }, findings);
  if (!moveRows) return findings.refusal();
  const table = sheet && readTable(sheet, SHEET, findings);
  const rows = table?.rows ?? readSection(content.slice(top.length), options, findings);
  if (!rows || (sheet && !checkCount(sheet.countLine, rows, options, findings))) return findings.refusal();

  const cast = new CastList(findings);
  readMoves(moveRows, strict, cast);
  if (table) addSheetCharacters(table, cast);
  else readCharacters(rows, strict, cast);
  if (forRolling) cast.noteDoubts();
  if (rows.length === 0) {
    const fix = table
      ? 'Add a row for each under the header.'
      : `List the moves, like "${MOVE.example}", then the characters, like "${CHARACTER.example}".`;
    findings.problem(lines[lines.length - 1].number, `The file holds no character. ${fix}`);
  }
  const looksLikeRow = (line: Line): boolean =>
    sheet ? line.text.split(sheet.header.separator, 3).length > 2 : looksLikeCharacter(line);
  for (const line of commented.slice(0, MAX_CHARACTERS).filter(looksLikeRow))
    findings.note(
      'rows that start with #',
      line.number,
      `${quote(line.text)} was skipped as a comment: a name cannot start with #.`,
    );

  const { moves, characters } = cast;
  const isEncounter =
    moves.some(({ dice }) => dice) || ENCOUNTER_KEYS.some((key) => table?.keys.includes(key));
  return findings.conclude({ moves, characters, ...(isEncounter && { isEncounter }) });
}
