import { DecodedFile, type Line } from '../../text/decode.js';
import { Findings, type Reading } from '../../text/problems.js';
import { quote } from '../../text/words.js';
import { type Character, D20, type Move, nameKey, type Party } from '../party.js';
import { isNumber, numberIn, readCells, type Row, type Split, splitBySeparator, wordsOf } from './cells.js';
import { asHeader } from './header.js';
import { CHARACTER, type Layout, MOVE } from './layouts.js';
import { NameIndex } from './name-index.js';
import { commentedRows, contentOf, countOn, firstOpening, readSection, skipTitle } from './sections.js';
import { splitCharacter, splitMove, statPlaces } from './split-words.js';

export interface PartyOptions {
  /** Take only tabs, and need the count lines. */
  strict?: boolean;
  /** The session will be rolled, so an armor class that no d20 reaches gets a note. */
  forRolling?: boolean;
}

/** Far enough to pass every move that the limit allows, with their count and headers. */
const MAX_LINES_BEFORE_CHARACTERS = 2 * MOVE.limit;

export function looksLikeCharacter(line: Line): boolean {
  if (asHeader(line.text, CHARACTER) || splitBySeparator(line, CHARACTER, false)?.right) return true;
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

function checkName(
  name: string,
  row: Row,
  layout: Layout,
  earlier: Map<string, number>,
  findings: Findings,
): void {
  const twin = earlier.get(nameKey(name));
  if (name.startsWith('#')) {
    findings.problem(
      row.number,
      `The name ${quote(name)} starts with #, which marks a comment. Remove the #.`,
    );
  } else if (twin !== undefined && name !== '') {
    findings.problem(
      row.number,
      `A ${layout.noun} on line ${twin} is already called ${quote(name)}. Rename one of them.`,
    );
  }
  earlier.set(nameKey(name), twin ?? row.number);
}

function readMoves(rows: Row[], strict: boolean, findings: Findings): Move[] {
  const lineOf = new Map<string, number>();
  return rows.flatMap((row) => {
    const cells = readCells(row, { layout: MOVE, strict, splitWords: splitMove }, findings);
    if (!cells) return [];
    checkName(cells[0], row, MOVE, lineOf, findings);
    return { name: cells[0], damage: numberIn(cells[1]) };
  });
}

function readCharacters(rows: Row[], moves: Move[], options: PartyOptions, findings: Findings): Character[] {
  const moveIndex = new NameIndex(moves.map(({ name }) => name.slice(0, 1000)));
  const lineOf = new Map<string, number>();
  return rows.flatMap((row) => {
    const splitWords = (words: string[]): Split | undefined => {
      const cells = splitCharacter(words, moveIndex);
      if (Array.isArray(cells)) {
        const message = `Only spaces part the columns, so the class was taken to be one word: ${quote(cells[1])}, after the name ${quote(cells[0])}.`;
        findings.note('characters split at spaces', row.number, message);
      }
      return cells;
    };
    const cells = readCells(
      row,
      { layout: CHARACTER, strict: options.strict ?? false, splitWords },
      findings,
    );
    if (!cells) return [];

    const [name, className, hp, armorClass, move] = cells;
    checkName(name, row, CHARACTER, lineOf, findings);
    const position = moveIndex.find(move);
    if (position === undefined) {
      const found = `The signature move ${quote(move)} is not in the move list.`;
      findings.problem(
        row.number,
        () => `${found}${moveIndex.suggest(move)} Add it to the moves, or use one of them.`,
      );
      return [];
    }
    if (options.forRolling && numberIn(armorClass) > D20) {
      findings.note(
        'armor classes above 20',
        row.number,
        `No d20 reaches ${name}'s armor class of ${armorClass}.`,
      );
    }
    return {
      name,
      className,
      hp: numberIn(hp),
      armorClass: numberIn(armorClass),
      signatureMove: moves[position],
    };
  });
}

/** Reads and validates characters.txt. It never throws on bad input. */
export function readParty(file: DecodedFile, options: PartyOptions = {}): Reading<Party> {
  const findings = file.newFindings();
  const { lines } = file;
  if (!lines) return findings.refusal();

  const content = contentOf(lines);
  const start = startOfCharacters(content);
  const top = content.slice(0, start);
  const moveLines = skipTitle(top, Math.max(0, firstOpening(top, MOVE)), findings);

  const strict = options.strict ?? false;
  const [commented] = commentedRows(lines);
  const hint = commented ? ` Line ${commented.number} is a comment: a name cannot start with #.` : '';
  const rules = { strict, hint, fallbackLine: lines[0].number };
  const moveRows = readSection(moveLines, { ...rules, layout: MOVE }, findings);
  const characterRows =
    moveRows && readSection(content.slice(start), { ...rules, layout: CHARACTER }, findings);
  if (!moveRows || !characterRows) return findings.refusal();

  const moves = readMoves(moveRows, strict, findings);
  const characters = readCharacters(characterRows, moves, options, findings);
  if (characterRows.length === 0) {
    const mend = `List the moves, like "${MOVE.example}", then the characters, like "${CHARACTER.example}".`;
    findings.problem(lines[lines.length - 1].number, `The file holds no character. ${mend}`);
  }
  for (const line of commentedRows(lines).slice(0, CHARACTER.limit).filter(looksLikeCharacter)) {
    findings.note(
      'rows that start with #',
      line.number,
      `${quote(line.text)} was skipped as a comment: a name cannot start with #.`,
    );
  }
  return findings.conclude({ moves, characters });
}
